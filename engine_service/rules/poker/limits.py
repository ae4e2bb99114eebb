"""Betting limits as data: how small a bet or raise may be."""

from dataclasses import dataclass
from enum import StrEnum

from shared.model.units import Chips


class RaiseRule(StrEnum):
    LAST_RAISE = "last_raise"
    """A raise adds at least the last full bet or raise (H2)."""
    DOUBLE = "double"
    """A raise is to at least twice the bet (C19)."""


@dataclass(frozen=True, slots=True)
class Limit:
    min_bet: Chips
    raises: RaiseRule

    def smallest(self, bet: Chips, last_raise: Chips) -> Chips:
        """The smallest total that is a full bet or raise.

        >>> [Limit(100, rule).smallest(bet=300, last_raise=200) for rule in RaiseRule]
        [500, 600]
        """
        if self.raises is RaiseRule.DOUBLE:
            return max(2 * bet, self.min_bet)
        return bet + max(last_raise, self.min_bet)
