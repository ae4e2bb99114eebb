"""What happens by itself in a championship, its daily jobs aside."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine_service.rules.calendar import shifted, still_past
from engine_service.rules.championship import game_time, gm_commands
from engine_service.rules.championship.days import leaders_choice, timetable
from engine_service.rules.championship.duels import clocks, playing
from engine_service.rules.championship.hand import accusing, dealing, streets
from engine_service.rules.championship.hand.settlement import settle
from engine_service.rules.championship.state import Game, GmTable, Step
from engine_service.rules.championship.tables import gm_tables
from engine_service.rules.room import turns
from engine_service.rules.room.deadlines import has_come
from shared.model.notices import BlitzTimeUp
from shared.model.units import Seconds, TableId, Time
from shared.model.views import Phase

_WHEN_TIME_IS_UP: dict[Phase, Callable[[Step, TableId], None]] = {
    Phase.BETTING: turns.time_out,
    Phase.EXCHANGING: streets.finish,
    Phase.TURNING_UP: streets.finish,
    Phase.SHOWING: accusing.begin,
    Phase.ACCUSING: settle,
}


def game_deadline(game: Game) -> Time | None:
    times = (
        game_time.bell_at(game),
        gm_tables.deadline(game.gm_table) if game.gm_table else None,
        game.day.leaders_choice.due if game.day.leaders_choice else None,
    )
    return min((at for at in times if at is not None), default=None)


def on_game_deadline(step: Step) -> None:
    game = step.game
    if has_come(step, game_time.bell_at(game)):
        _ring_the_bell(step)
    elif game.gm_table and has_come(step, gm_tables.deadline(game.gm_table)):
        gm_tables.on_deadline(step)
    elif game.day.leaders_choice and game.day.leaders_choice.is_over(step.now):
        leaders_choice.lapse(step)


def _ring_the_bell(step: Step) -> None:
    """C36."""
    step.put(replace(step.game, time_is_up=True))
    step.announce(BlitzTimeUp(), also_to=step.entrants)
    for table in list(step.tables.values()):
        if play := table.play:
            step.put_play(table.id, replace(play, last_street=play.hand.street))
    gm_commands.hurry(step)


def on_table_deadline(step: Step, table_id: TableId) -> None:
    if step.table(table_id).duel:
        playing.on_deadline(step, table_id)
        return
    play = step.table(table_id).play
    (_WHEN_TIME_IS_UP[play.phase] if play else dealing.between_hands)(step, table_id)


def give_back_time(step: Step, lost: Seconds) -> None:
    for table in list(step.tables.values()):
        if table.private:
            step.put(replace(table, private=replace(table.private, idle_since=step.now)))
    if wait := step.game.day.leaders_choice:
        step.put(replace(step.game.day, leaders_choice=wait.resumed(step.now, lost)))
    if gm_table := step.game.gm_table:
        step.put(replace(_shifted(gm_table, lost), lonely_since=gm_table.lonely_since and step.now))
    game_time.shift(step, lost)
    clocks.give_back_time(step, lost)
    timetable.ask_again(step, lost)


def turn_back(step: Step, by: Seconds) -> None:
    game_time.shift(step, by)
    clocks.give_back_time(step, by)
    for table in list(step.tables.values()):
        if private := table.private:
            step.put(replace(table, private=replace(private, idle_since=private.idle_since + by)))
    if gm_table := step.game.gm_table:
        step.put(_shifted(gm_table, by))
    day, past = step.game.day, partial(still_past, now=step.now, stepped=by)
    step.put(
        replace(
            day,
            leaders_choice=day.leaders_choice and day.leaders_choice.shifted(by),
            free_since=day.free_since and day.free_since + by,
            began_at=past(day.began_at),
            announce_at=past(day.announce_at),
            next_at=day.next_at and past(day.next_at),
        )
    )
    if day.plans and (step.game.blitz or (day.plans[0].signing_up and not step.game.stop)):
        timetable.revise(step, {day.plans[0].at: replace(day.plans[0], at=past(day.plans[0].at))})


def _shifted(gm_table: GmTable, by: Seconds) -> GmTable:
    return replace(
        gm_table,
        ends_at=shifted(gm_table.ends_at, by),
        seating_ends_at=shifted(gm_table.seating_ends_at, by),
        level_at=shifted(gm_table.level_at, by),
        lonely_since=shifted(gm_table.lonely_since, by),
    )
