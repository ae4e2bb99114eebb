"""How fast one person may send commands, so that nobody can keep the engine from everyone else."""

from dataclasses import dataclass, field
from enum import Enum, auto

from shared.model.limits import COMMANDS_A_SECOND, COMMANDS_AT_ONCE
from shared.model.units import Seconds

_COST = 1 / COMMANDS_A_SECOND
_CREDIT = COMMANDS_AT_ONCE * _COST


class RateCheck(Enum):
    FINE = auto()
    TOO_FAST = auto()
    STILL_TOO_FAST = auto()
    """They have been told so, and have not rested since."""


@dataclass(slots=True)
class _SpentAllowance:
    paid_at: Seconds
    told: bool = False


@dataclass(slots=True)
class Throttle:
    """Each command puts its sender in debt, which time pays off. Only debtors are remembered."""

    _debts: dict[int, _SpentAllowance] = field(default_factory=dict)

    def note(self, user: int, now: Seconds) -> RateCheck:
        self._debts = {each: debt for each, debt in self._debts.items() if debt.paid_at > now}
        debt = self._debts.setdefault(user, _SpentAllowance(now))
        if debt.paid_at - now < _CREDIT - _COST / 2:
            debt.paid_at += _COST
            return RateCheck.FINE
        told, debt.told = debt.told, True
        return RateCheck.STILL_TOO_FAST if told else RateCheck.TOO_FAST
