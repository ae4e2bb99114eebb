"""The clock of playing time, and the levels that it or the hands bring (H1, F1)."""

from dataclasses import replace

from engine_service.rules.calendar import shifted
from engine_service.rules.exceptions import Refused
from engine_service.rules.tournament.places import standings
from engine_service.rules.tournament.state import Game, PlayingClock, RunningHand, Step
from shared.model.answers import Answer, Confirm, Consequence, Done, Effect
from shared.model.commands import NextLevel
from shared.model.notices import GmActed, GmAction, LevelBegan
from shared.model.refusals import Code
from shared.model.units import PlayerId, Seconds, TableId, Time


def start_clock(step: Step) -> None:
    if step.game.clock.since is None:
        step.put(replace(step.game, clock=PlayingClock(step.game.clock.elapsed, step.now)))


def stop_clock(step: Step, reading: Seconds | None = None) -> None:
    step.put(replace(step.game, clock=PlayingClock(reading_now(step) if reading is None else reading)))


def reading_now(step: Step) -> Seconds:
    """During a pause the clock has not been given its time back yet."""
    game = step.game
    return game.clock.reading(game.stop.since if game.stop else step.now)


def give_back_time(step: Step, lost: Seconds) -> None:
    game = step.game
    since, due_at = shifted(game.clock.since, lost), shifted(game.due_at, lost)
    step.put(replace(game, clock=replace(game.clock, since=since), due_at=due_at))


def ends_at_reading(game: Game) -> Seconds | None:
    time = game.settings.level_time
    return None if time is None else game.level_since + time


def deadline(game: Game) -> Time | None:
    return None if (reading := ends_at_reading(game)) is None else game.clock.reaches(reading)


def on_deadline(step: Step) -> None:
    """The next level is counted from when this one was due to end, so that levels fit a half."""
    due, now = ends_at_reading(step.game) or 0, reading_now(step)
    overdue = now - due >= (step.game.settings.level_time or 0)  # the GM has shortened the levels
    _advance(step, now if overdue else due)


def count_hand(step: Step, table_id: TableId, play: RunningHand) -> None:
    table, game = step.table(table_id), step.game
    level, hands = table.level_hands
    hands = hands + 1 if level == play.level else 1
    step.put(replace(table, level_hands=(play.level, hands)))
    most = game.settings.level_hands
    if play.level == game.level and most is not None and hands >= most and game.left > 1:
        _advance(step, reading_now(step))


def end_early(step: Step, gm: PlayerId, order: NextLevel) -> Answer:
    if order.level not in (None, step.game.level):
        raise Refused(Code.OUT_OF_DATE)
    if not order.confirmed:
        rise = Consequence(Effect.RAISES_BLINDS, chips=step.game.big_blind_at(step.game.level + 1))
        return Confirm(NextLevel(step.game.level, confirmed=True), consequences=(rise,))
    step.announce(GmActed(gm, GmAction.ENDED_LEVEL))
    _advance(step, reading_now(step))
    return Done()


def _advance(step: Step, reading: Seconds) -> None:
    step.put(replace(step.game, level=step.game.level + 1, level_since=reading))
    left = tuple(each for each in standings(step) if not each.retired)
    step.announce(LevelBegan(step.game.level, step.game.min_bet, left))
    for table in step.game.open_tables:
        step.redraw(table)
