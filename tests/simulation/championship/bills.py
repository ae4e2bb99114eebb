"""C20 and C34: what a close may take, going by what players were told and paid."""

from collections import Counter

from engine_service.rules.events import Announced
from engine_service.rules.ledger import HOUSE, Account, TransferReason, bankroll_of
from engine_service.rules.room.step import Outcome
from shared.model.notices import DayAnnounced, DayClosed


class BookOfBills:
    def __init__(self) -> None:
        self._most_dues = 0
        self._bonuses: Counter[Account] = Counter()
        """Since the last close."""

    def follow(self, outcome: Outcome) -> None:
        billed, charged = Counter[Account](), Counter[Account]()
        for transfer in outcome.transfers:
            if transfer.reason is TransferReason.DUES:
                charged[transfer.source] += transfer.chips
            elif transfer.reason is TransferReason.BONUS and transfer.source == HOUSE:
                self._bonuses[transfer.target] += transfer.chips
            elif transfer.reason is TransferReason.BONUS:
                self._bonuses[transfer.source] -= transfer.chips
        assert not -self._bonuses, "more went back than had been paid since the last close"
        for event in outcome.events:
            match event:
                case Announced(DayAnnounced(dues=dues)):
                    self._most_dues = dues.hands * dues.price if dues else 0
                case Announced(DayClosed(bills=bills)):
                    assert all(bill.dues <= self._most_dues for bill in bills), "more than was announced"
                    billed.update({bankroll_of(bill.player): bill.dues for bill in bills})
                    self._most_dues, self._bonuses = 0, Counter()
        owed = Counter({bankroll_of(each.id): each.owes for each in outcome.state.players.values()})
        owed.update(
            {each.source: each.chips for each in outcome.transfers if each.reason is TransferReason.FINE}
        )
        is_out = {bankroll_of(each.id) for each in outcome.state.players.values() if each.retired is not None}
        assert not charged - billed, "more dues were paid than the close named"
        assert (billed - charged - owed).keys() <= is_out, "the close named dues that were not charged"
