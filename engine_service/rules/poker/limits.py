"""Betting limits as data: how small and how large a bet or raise may be."""

from dataclasses import dataclass
from enum import StrEnum

from shared.model.units import Chips


class RaiseRule(StrEnum):
    LAST_RAISE = "last_raise"
    """A raise adds at least the last full bet or raise (H2)."""
    DOUBLE = "double"
    """A raise is to at least twice the bet (C19)."""
    MIN_BET = "min_bet"
    """A raise adds at least the minimum bet (C18)."""


@dataclass(frozen=True, slots=True)
class Limit:
    min_bet: Chips
    raises: RaiseRule
    first_cap: Chips | None = None
    """The most that the first round's bet can be; None is no-limit."""
    min_pot_percent: int = 0
    """After the first round, an opening bet is at least this much of the pot, rounded up (F1)."""

    def later_opening(self, pot: Chips) -> Chips:
        """The smallest full bet in a round after the first.

        >>> half_pot = Limit(20, RaiseRule.LAST_RAISE, min_pot_percent=50)
        >>> half_pot.later_opening(pot=165), half_pot.later_opening(pot=30)
        (83, 20)
        """
        return max(self.min_bet, (pot * self.min_pot_percent + 99) // 100)

    def later_cap(self, pot: Chips) -> Chips | None:
        """
        >>> Limit(100, RaiseRule.MIN_BET, first_cap=400).later_cap(pot=1200)
        1300
        """
        return None if self.first_cap is None else pot + self.min_bet

    def smallest(self, bet: Chips, last_raise: Chips) -> Chips:
        """The smallest total that is a full bet or raise.

        >>> [Limit(100, rule).smallest(bet=300, last_raise=200) for rule in RaiseRule]
        [500, 600, 400]
        """
        if self.raises is RaiseRule.DOUBLE:
            return max(2 * bet, last_raise, self.min_bet)
        if self.raises is RaiseRule.MIN_BET:
            return max(bet + self.min_bet, last_raise)
        return bet + max(last_raise, self.min_bet)
