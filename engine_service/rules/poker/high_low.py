"""Declarations, and dividing a pot between high and low (C10, C11)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.lows import ordinary_low
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.pots import Pot, split_evenly
from engine_service.rules.poker.ranking import Strength, category
from shared.model.cards import Cards, Category, Side
from shared.model.units import Chips

NO_LOW = 0


class DeclaredHand(NamedTuple):
    """A hand as it competes for a pot. On either side, the greater number wins."""

    high: Strength
    low: int = NO_LOW
    side: Side = Side.HIGH


def low_value(high: Strength, ranks: str | None) -> int:
    """Four of a kind or better beats every ordinary low, and compares there as it does for high."""
    if always_both(high):
        return high
    return NO_LOW if ranks is None else ordinary_low(ranks)


def always_both(high: Strength) -> bool:
    return category(high) >= Category.FOUR_OF_A_KIND


def sides(hidden: Cards, open_cards: OpenCards) -> tuple[Side, ...]:
    """The declarations that make a difference."""
    if always_both(open_cards.high(hidden)):
        return (Side.BOTH,)
    return tuple(Side) if open_cards.low(hidden) else (Side.HIGH,)


def enter(hidden: Cards, open_cards: OpenCards, declared: Side | None) -> DeclaredHand:
    """None is for a game without a low."""
    high = open_cards.high(hidden)
    if declared is None:
        return DeclaredHand(high)
    return DeclaredHand(
        high, low_value(high, open_cards.low(hidden)), Side.BOTH if always_both(high) else declared
    )


def divide(pot: Pot, entries: Mapping[Position, DeclaredHand]) -> dict[Position, Chips]:
    """Where everyone declared high, this is simply the best hand's pot."""
    won: Counter[Position] = Counter()
    for shares in by_side(pot, entries).values():
        won.update(shares)
    return dict(won)


def by_side(pot: Pot, entries: Mapping[Position, DeclaredHand]) -> dict[Side, dict[Position, Chips]]:
    """The high half comes first. A scoop is under both."""
    contenders = {position: entries[position] for position in pot.contenders}
    one_way = {position: entry for position, entry in contenders.items() if entry.side is not Side.BOTH}
    high, low = _best(contenders)
    high_only, low_only = ([p for p in side if p in one_way] for side in (high, low))
    if high_only or low_only:
        return _halve(pot.chips, high_only, low_only)
    if scoopers := [position for position in high if position in low]:
        return {Side.BOTH: split_evenly(pot.chips, scoopers)}
    return _halve(pot.chips, *_best(one_way or contenders))


def _best(entries: Mapping[Position, DeclaredHand]) -> tuple[list[Position], list[Position]]:
    highs = {position: entry.high for position, entry in entries.items() if entry.side is not Side.LOW}
    lows = {position: entry.low for position, entry in entries.items() if entry.side is not Side.HIGH}
    high, low = ([p for p, value in side.items() if value == max(side.values())] for side in (highs, lows))
    return high, low


def _halve(
    chips: Chips, high: Sequence[Position], low: Sequence[Position]
) -> dict[Side, dict[Position, Chips]]:
    """The odd chip goes to the high side. A side that nobody won goes to the other."""
    if not (high and low):
        return {Side.HIGH if high else Side.LOW: split_evenly(chips, high or low)}
    return {Side.HIGH: split_evenly(chips - chips // 2, high), Side.LOW: split_evenly(chips // 2, low)}
