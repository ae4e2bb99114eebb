"""A blitz that keeps its time (C36 to C38)."""

from collections.abc import Iterable
from dataclasses import replace

from engine_service.rules.championship.state import Game, Step
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import seats
from shared.model.betting import Move, PlayedMove
from shared.model.game import RetireReason
from shared.model.notices import SecondChance
from shared.model.units import PlayerId, Seconds, TableId, Time, is_robot
from shared.model.views import FineCost

_A_SHOWDOWN, _EACH_BETTOR, _A_FULL_TABLE = 60, 6, 9
_LAST_PART = 1 / 5
_STRETCH = 1.5
"""A table may last so many times its length, rather than leave a scrap of a day."""
_FOR_WANT_OF_CHIPS = (RetireReason.SHORT, RetireReason.BROKE, RetireReason.RUINED)


def start(step: Step) -> None:
    if step.game.blitz and (length := step.game.settings.game_time):
        step.put(replace(step.game, ends_at=step.now + length))


def last_hand(game: Game) -> Seconds:
    """The bell rings so long before the end, since the last round of betting and its showdown take that."""
    return _A_SHOWDOWN + _EACH_BETTOR * min(game.entrants, _A_FULL_TABLE)


def bell_at(game: Game) -> Time | None:
    return None if game.ends_at is None or game.time_is_up else game.ends_at - last_hand(game)


def shift(step: Step, by: Seconds) -> None:
    if step.game.ends_at is not None:
        step.put(replace(step.game, ends_at=step.game.ends_at + by))


def table_length(step: Step) -> Seconds:
    """The last table is ended by the bell, before its own time."""
    usual, end = step.game.settings.gm_table_length, step.game.ends_at
    return (
        usual
        if end is None or end - last_hand(step.game) - step.now > usual * _STRETCH
        else max(end - step.now, 0)
    )


def forced_check(step: Step, table: TableId, _: Position) -> PlayedMove | None:
    play = step.play(table)
    is_late = play.last_street is not None and play.hand.street > play.last_street
    return PlayedMove(Move.CHECK, 0) if is_late else None


def only_computers(step: Step, among: Iterable[PlayerId]) -> bool:
    """A game that they began by themselves is there to be watched."""
    return (
        step.game.ends_at is not None and all(map(is_robot, among)) and not all(map(is_robot, step.players))
    )


def spares(step: Step, player: PlayerId, reason: RetireReason) -> bool:
    return reason in _FOR_WANT_OF_CHIPS and _has_a_second_chance(step, player)


def give_second_chances(step: Step) -> None:
    game = step.game
    for player in step.entrants if game.is_early and game.left == 2 else ():
        has, stack = step.bankroll(step.player(player)), game.settings.start_chips // 2
        if has < min(game.min_bet, stack) and _has_a_second_chance(step, player):
            step.transfer(HOUSE, bankroll_of(player), stack - has, TransferReason.REBUY)
            step.put(replace(step.player(player), short_since=None))
            step.announce(SecondChance(player, stack), also_to=step.entrants)


def note_deal(step: Step) -> None:
    """What a player is told of their stakes must hold for the whole hand."""
    game, length = step.game, step.game.settings.game_time or 0
    if game.ends_at is not None:
        step.put(replace(game, is_early=game.ends_at - step.now > length * _LAST_PART))


def cost_to(step: Step, player: PlayerId, cost: FineCost) -> FineCost:
    return replace(cost, ruin=False) if _has_a_second_chance(step, player) else cost


def _has_a_second_chance(step: Step, player: PlayerId) -> bool:
    game = step.game
    return game.is_early and game.left == 2 and not is_robot(player) and not seats.is_away(step, player)
