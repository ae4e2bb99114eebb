"""The four daily jobs. Each is due by the game's state alone, so running one twice does nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from engine_service.rules.championship import closing, lobby, pauses, reminders, timetable
from engine_service.rules.championship.calendar import HIGHEST_MIN_BET, SIGN_UP, min_bet_on
from engine_service.rules.championship.sittings import open_sitting
from engine_service.rules.championship.standings import note_falls, ranked
from engine_service.rules.championship.state import Day, Game, Stage
from engine_service.rules.championship.step import Step
from shared.model.game import Job, Status
from shared.model.notices import StartPutOff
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
    if (last_call := reminders.last_call_at(game)) is not None:
        yield Job.SCHEDULE_TABLES, last_call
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
            lobby.keep_open(step)
            step.announce(StartPutOff())
            return
        for player in ranked(step):
            lobby.give_start_chips(step, player.id)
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
        has_final=timetable.has_final(game, number),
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
    """Announces the day with its GM tables, and later the sign-up and the last call for each (C19)."""
    if step.game.day.stage is Stage.BEGUN and step.game.day.announce_at <= step.now:
        timetable.plan_day(step)
        step.put(replace(step.game.day, stage=Stage.ANNOUNCED))
        reminders.announce_day(step)
    timetable.move_if_late(step)

    day = step.game.day
    opening = [plan for plan in day.plans if not plan.signing_up and plan.at - SIGN_UP <= step.now]
    step.put(replace(day, plans=tuple(replace(p, signing_up=True) if p in opening else p for p in day.plans)))
    for plan in opening:
        if plan.at > step.now:
            reminders.announce_sign_up(step, plan)
    reminders.make_last_call(step)


def _open_tables(step: Step) -> None:
    if not timetable.move_if_late(step):
        plan, *later = step.game.day.plans
        step.put(replace(step.game.day, plans=tuple(later)))
        open_sitting(step, plan)


_JOBS: dict[Job, Callable[[Step], None]] = {
    Job.START_DAY: start_day,
    Job.SCHEDULE_TABLES: _schedule_tables,
    Job.OPEN_TABLES: _open_tables,
    Job.CLOSE_DAY: closing.close_day,
}
