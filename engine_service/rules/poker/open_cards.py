"""Which cards make a hand (P1). Whatever values a player's hidden cards asks here."""

from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple

from engine_service.rules.poker.lows import eight_or_under, low_ranks, ordinary_low
from engine_service.rules.poker.ranking import Strength, strength, strongest
from shared.model.cards import Cards

_HAND = 5


class OpenCards(NamedTuple):
    """The cards that a player may use and that everyone can see, with the variant's rule for using them.

    >>> from engine_service.rules.poker.ranking import category
    >>> hearts, board = ("Ah", "Kh", "9h", "4h"), ("2h", "7c", "Js")
    >>> [category(OpenCards(board, used).high(hearts)).name for used in (None, 2)]
    ['FLUSH', 'HIGH_CARD']
    """

    cards: Cards = ()
    hidden_used: int | None = None

    def high(self, hidden: Cards) -> Strength:
        if self.hidden_used is None:
            return strength(hidden + self.cards)
        return strongest(_any(self.hidden_used, hidden), _any(_HAND - self.hidden_used, self.cards))

    def low(self, hidden: Cards) -> str | None:
        """Its ranks from the top. It need not use the cards that the high does (C9)."""
        if self.hidden_used is None:
            return low_ranks(hidden + self.cards)
        parts = product(
            combinations(eight_or_under(hidden), self.hidden_used),
            combinations(eight_or_under(self.cards), _HAND - self.hidden_used),
        )
        made = (low_ranks(from_hidden + from_open) for from_hidden, from_open in parts)
        return max(filter(None, made), key=ordinary_low, default=None)

    def needed_for_a_flush(self, suit: str) -> int | None:
        """The fewest hidden cards of the suit that make one, if any number can."""
        missing = max(_HAND - sum(card[1] == suit for card in self.cards), 0)
        if self.hidden_used is None:
            return missing
        return self.hidden_used if missing <= self.hidden_used else None


def _any(count: int, cards: Cards) -> Iterable[Cards]:
    """All of them where there are too few, as before the flop."""
    return combinations(cards, min(count, len(cards)))
