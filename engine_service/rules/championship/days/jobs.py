"""The four daily jobs. Each is due by the game's state alone, so running one twice does nothing."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from engine_service.rules.calendar import SIGN_UP, min_bet_on
from engine_service.rules.championship import dues, game_time
from engine_service.rules.championship.days import closing, reminders, timetable
from engine_service.rules.championship.duels import challenges, showdown
from engine_service.rules.championship.standings import note_everyones_falls, ranked
from engine_service.rules.championship.state import Day, DayStatus, Game, Step
from engine_service.rules.championship.tables import gm_tables
from engine_service.rules.room import lobby
from shared.model.game import Job, Status
from shared.model.units import Time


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
    if day.status is DayStatus.CLOSED:
        if game.starts_at is not None:
            yield Job.START_DAY, game.starts_at
        elif day.next_at is not None and day.leaders_choice is None:
            yield Job.START_DAY, day.next_at
        return
    unannounced = day.status is DayStatus.BEGUN and not day.hurried
    if unannounced:
        yield Job.SCHEDULE_TABLES, day.announce_at
    for plan in day.plans:
        if not plan.signing_up:
            yield Job.SCHEDULE_TABLES, plan.at - SIGN_UP
    if (last_call := reminders.last_call_at(game)) is not None:
        yield Job.SCHEDULE_TABLES, last_call
    if game.gm_table is None:
        if day.plans:
            yield Job.OPEN_TABLES, day.plans[0].at
        elif not (unannounced or game.private_hands or (day.ends_with_duels and game.duels)):
            yield Job.CLOSE_DAY, day.began_at


def start(step: Step) -> None:
    for player in ranked(step):
        step.put(replace(player, closed_with=step.bankroll(player)))
    game_time.start(step)
    _start_day(step)


def _start_day(step: Step) -> None:
    """C22, C23."""
    if step.game.status is Status.LOBBY:
        lobby.start_as_set(step)
        return
    last = step.game.day
    step.redraw_game()
    game, number = step.game, last.number + 1
    # After an outage the day keeps the start that it should have had, so its tables keep their times.
    began_at = step.now if number == 1 or last.next_at is None else last.next_at
    at_once = number == 1 or last.hurried or game.blitz
    day = Day(
        number=number,
        min_bet=min_bet_on(number, game.settings.min_bets),
        status=DayStatus.BEGUN,
        began_at=began_at,
        announce_at=step.now if at_once else timetable.announce_time(game, began_at),
        hurried=game.time_is_up,
        has_final=timetable.has_final(game, number),
        has_duels=timetable.has_duels(game),
    )
    step.put(day)
    note_everyones_falls(step)
    for table in step.tables if game.settings.time_bank else ():  # Every time bank is full again.
        step.redraw(table)


def _schedule_tables(step: Step) -> None:
    """Announces the day with its GM tables, and later the sign-up and the last call for each (C19)."""
    is_morning = step.game.day.status is DayStatus.BEGUN and step.game.day.announce_at <= step.now
    if is_morning:
        timetable.plan_day(step)
        step.put(replace(step.game.day, status=DayStatus.ANNOUNCED, dues=dues.as_set(step.game)))
    timetable.put_off(step, timetable.held_up(step.game, step.now), tell_new_time=not is_morning)
    if is_morning:
        reminders.announce_day(step)
        challenges.pair_everyone(step)
    reminders.open_sign_ups(step)
    reminders.make_last_call(step)


def _open_tables(step: Step) -> None:
    if late := timetable.held_up(step.game, step.now):
        timetable.put_off(step, late)
    elif step.game.day.plans[0].final and (step.game.duels or step.game.challenges):
        showdown.cut_all_short(step)
    else:
        plan, *later = step.game.day.plans
        step.put(replace(step.game.day, plans=tuple(later), opened_at=step.now))
        gm_tables.begin(step, plan)


_JOBS: dict[Job, Callable[[Step], None]] = {
    Job.START_DAY: _start_day,
    Job.SCHEDULE_TABLES: _schedule_tables,
    Job.OPEN_TABLES: _open_tables,
    Job.CLOSE_DAY: closing.close_day,
}
