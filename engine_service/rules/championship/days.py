"""The four daily jobs. Each is due by the game's state alone, so running one twice does nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from engine_service.rules.championship import pauses, pick, seats, timetable
from engine_service.rules.championship.calendar import HIGHEST_MIN_BET, SIGN_UP, min_bet_on
from engine_service.rules.championship.lobby import give_start_chips
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.sittings import open_sitting
from engine_service.rules.championship.standings import note_falls, ranked, standings
from engine_service.rules.championship.state import Day, Game, Player, Stage
from engine_service.rules.championship.step import Step
from shared.model.game import Job, RetireReason, Status
from shared.model.notices import DayAnnounced, DayClosed, Retirement, SignUpOpened, StartPutOff
from shared.model.units import Chips, Time


def next_job(game: Game) -> tuple[Job, Time] | None:
    if game.stop or game.status.is_over:
        return None
    return min(_jobs_ahead(game), key=lambda job: job[1], default=None)


def run(step: Step, job: Job) -> None:
    due = next_job(step.game)
    if due and due[0] is job and due[1] <= step.now:
        _JOBS[job](step)


def _jobs_ahead(game: Game) -> Iterator[tuple[Job, Time]]:
    day = game.day
    if day.stage is Stage.CLOSED:
        if day.next_at is not None and day.pick is None:
            yield Job.START_DAY, day.next_at
        return
    unannounced = day.stage is Stage.BEGUN and not day.hurried
    if unannounced:
        yield Job.SCHEDULE_TABLES, day.announce_at
    for plan in day.plans:
        if not plan.signing_up:
            yield Job.SCHEDULE_TABLES, plan.at - SIGN_UP
    if game.sitting is None:
        if day.plans:
            yield Job.OPEN_TABLES, day.plans[0].at
        elif not unannounced and not game.private_hands:
            yield Job.CLOSE_DAY, day.began_at


def start_day(step: Step) -> None:
    """C22, C23."""
    last = step.game.day
    step.redraw_game()
    if step.game.status is Status.LOBBY:
        if step.game.entrants < 2:
            step.put(replace(last, next_at=None))
            step.announce(StartPutOff())
            return
        for player in ranked(step):
            give_start_chips(step, player.id)
        step.put(replace(step.game, status=Status.RUNNING))
        pauses.plan_quiet_hours(step)

    game, number = step.game, last.number + 1
    # After an outage the day keeps the start that it should have had, so its tables keep their times.
    began_at = step.now if number == 1 or last.next_at is None else last.next_at
    at_once = number == 1 or last.hurried or game.blitz
    day = Day(
        number=number,
        min_bet=min_bet_on(number, game.settings.min_bets),
        stage=Stage.BEGUN,
        began_at=began_at,
        announce_at=step.now if at_once else timetable.announce_time(game, began_at),
        has_final=number >= game.settings.last_day or (number > 1 and game.left == 2),
    )
    step.put(day)
    _note_everyones_falls(step)


def follow_min_bets(step: Step, before: Sequence[Chips]) -> None:
    """New `min_bets` apply from the next hand (P11). A final keeps the doublings that it has had."""
    day = step.game.day
    if day.stage is not Stage.CLOSED:
        doubled = max(day.min_bet // min_bet_on(day.number, before), 1)
        min_bet = min_bet_on(day.number, step.game.settings.min_bets) * doubled
        step.put(replace(day, min_bet=min(min_bet, HIGHEST_MIN_BET)))
        _note_everyones_falls(step)


def _note_everyones_falls(step: Step) -> None:
    note_falls(step, [player.id for player in reversed(ranked(step))])


def _schedule_tables(step: Step) -> None:
    """Announces the day with its GM tables, and later the sign-up for each (C19)."""
    settings = step.game.settings
    if step.game.day.stage is Stage.BEGUN and step.game.day.announce_at <= step.now:
        timetable.plan_day(step)
        day = replace(step.game.day, stage=Stage.ANNOUNCED)
        step.put(day)
        times = () if step.game.blitz else tuple(plan.at for plan in day.plans)
        cull = _is_cull_day(step.game) and step.game.left > 2 and not day.has_final
        variants = timetable.variants(step.game, day.plans)
        step.announce(
            DayAnnounced(day.number, day.min_bet, times, variants, settings.timezone, day.has_final, cull)
        )
    timetable.move_if_late(step)

    day = step.game.day
    opening = [plan for plan in day.plans if not plan.signing_up and plan.at - SIGN_UP <= step.now]
    step.put(replace(day, plans=tuple(replace(p, signing_up=True) if p in opening else p for p in day.plans)))
    for plan in opening:
        if plan.at > step.now:
            step.announce(
                SignUpOpened(plan.at, settings.timezone, settings.bonus.chips(day.min_bet), plan.final)
            )


def _open_tables(step: Step) -> None:
    if not timetable.move_if_late(step):
        plan, *later = step.game.day.plans
        step.put(replace(step.game.day, plans=tuple(later)))
        open_sitting(step, plan)


def _close_day(step: Step) -> None:
    """C24 to C26."""
    game, day = step.game, step.game.day
    next_at = step.now if day.hurried or game.blitz else timetable.next_day_start(game, step.now)
    step.put(replace(day, stage=Stage.CLOSED, next_at=next_at))

    short = [player for player in reversed(ranked(step)) if player.chips < day.min_bet]
    short.sort(key=lambda player: game.falls if player.short_since is None else player.short_since)
    retirements = retire(step, [(player.id, RetireReason.SHORT) for player in short])
    if _is_cull_day(game):
        retirements += _cull(step)
        pick.offer(step)
    closed = DayClosed(day.number, retirements, standings(step)[: step.game.left])
    step.announce(
        closed, also_to=[each.player for each in closed.standings] + [each.player for each in retirements]
    )
    step.redraw_game()
    seats.release_held(step)
    crown(step)


def _is_cull_day(game: Game) -> bool:
    return game.day.number % game.settings.cull_every == 0


def _cull(step: Step) -> tuple[Retirement, ...]:
    settings, left = step.game.settings, step.game.left
    lowest_first = ranked(step)[::-1]
    count = 0 if left <= 2 else 2 if left >= settings.large_field else 1
    last = {player.id for player in lowest_first[:count]}
    if settings.cull_absent:
        lowest_first.sort(key=lambda player: player.dealt_since_cull)
    for player in lowest_first:
        step.put(replace(player, dealt_since_cull=False))

    def reason(player: Player) -> RetireReason:
        """Being absent is the reason only for someone whom the standings alone would have spared."""
        return RetireReason.CULLED if player.id in last else RetireReason.ABSENT

    return retire(step, [(player.id, reason(player)) for player in lowest_first[:count]])


_JOBS: dict[Job, Callable[[Step], None]] = {
    Job.START_DAY: start_day,
    Job.SCHEDULE_TABLES: _schedule_tables,
    Job.OPEN_TABLES: _open_tables,
    Job.CLOSE_DAY: _close_day,
}
