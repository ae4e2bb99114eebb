"""Starting a hand, once its positions and its cards are known."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engine_service.rules.events import HandDealt
from engine_service.rules.poker import hand
from engine_service.rules.poker.hand import Deal
from engine_service.rules.poker.limits import Limit, RaiseRule
from engine_service.rules.poker.variants import HOLDEM
from engine_service.rules.room import turns
from engine_service.rules.tournament.positions import Positions
from engine_service.rules.tournament.state import RunningHand, Step, Table
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId, TableId


def all_away(table: Table, players: Iterable[PlayerId]) -> bool:
    """Such a table deals nothing (P7)."""
    return all(table.seat_of(player).away for player in players)


def next_number(step: Step) -> int:
    """A hand has the number of its deck."""
    step.put(replace(step.game, hands=step.game.hands + 1))
    return step.game.hands


def deal(
    step: Step,
    table_id: TableId,
    number: int,
    positions: Positions,
    cards: Deal,
    *,
    picks: PickedNumbers | None = None,
    min_pot_percent: int = 0,
    new_play: Callable[..., RunningHand] = RunningHand,
) -> None:
    game, table = step.game, step.table(table_id)
    players = tuple(map(table.player_at, positions.order))
    stacks = tuple(table.seat_of(player).chips for player in players)
    cards = replace(cards, own=tuple(map(game.with_fixed_cards, players, cards.own)))
    stakes = positions.stakes(game.min_bet)
    limit = Limit(game.min_bet, RaiseRule.LAST_RAISE, min_pot_percent=min_pot_percent)
    play = new_play(
        number=number,
        players=players,
        hand=hand.start(HOLDEM, cards, stacks, stakes, limit),
        deeds=(None,) * len(players),
        dealt_at=step.now,
        bet_at=step.now,
        level=game.level,
        settings=game.settings,
        picks=picks,
    )
    table = replace(table, play=play, positions=positions, button=positions.button)
    step.put(replace(table, wait=None, deal_at=None, held=None))
    dealt = HandDealt(
        number, table_id, HOLDEM.name, game.dice.salt, players, stacks, stakes, cards, limit, game.level
    )
    step.record(replace(dealt, seats=positions.order, picks=picks, at=step.now))
    for player in map(step.player, players):
        step.put(replace(player, hands=player.hands + 1))
    turns.book_bets(step, table_id)
    turns.proceed(step, table_id)
