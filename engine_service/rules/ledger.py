"""Chips move only by transfers between a player, a pot and the house."""

from dataclasses import dataclass
from enum import StrEnum

from shared.model.units import Chips, PlayerId, TableId


class AccountKind(StrEnum):
    HOUSE = "house"
    PLAYER = "player"
    POT = "pot"


@dataclass(frozen=True, slots=True)
class Account:
    holder: AccountKind
    id: int = 0

    def __str__(self) -> str:
        return f"{self.holder}:{self.id}"


HOUSE = Account(AccountKind.HOUSE)


def bankroll_of(player: PlayerId) -> Account:
    return Account(AccountKind.PLAYER, player)


def pot_at(table: TableId) -> Account:
    return Account(AccountKind.POT, table)


class TransferReason(StrEnum):
    START = "start"
    REBUY = "rebuy"
    BONUS = "bonus"
    BET = "bet"
    RETURN = "return"
    WIN = "win"
    FINE = "fine"
    BOUNTY = "bounty"
    AMENDS = "amends"
    JACKPOT = "jackpot"
    DUES = "dues"
    RETIREMENT = "retirement"
    ADJUSTMENT = "adjustment"


@dataclass(frozen=True, slots=True)
class Transfer:
    source: Account
    target: Account
    chips: Chips
    reason: TransferReason
    note: str = ""
