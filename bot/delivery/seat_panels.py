"""Each player's own panel: their seat's latest view, and the size of bet to which they have stepped."""

from dataclasses import dataclass

from bot.delivery.panels import Panel, panel_name
from bot.delivery.recipients import Recipients
from bot.features.table.seat import seat_panel
from shared.model.betting import StandingBet
from shared.model.units import Chips, PlayerId, TableId
from shared.model.views import SeatView


@dataclass(frozen=True, slots=True)
class BetSize:
    stand: StandingBet
    """Of the turn in which it is being chosen."""
    amount: Chips | None
    """None goes back to the usual sizes."""


class SeatPanels:
    def __init__(self, recipients: Recipients) -> None:
        self._recipients = recipients
        self._to_act: dict[TableId, SeatView] = {}
        self._sizes: dict[PlayerId, BetSize] = {}

    def draw(self, seat: SeatView, seq: int) -> Panel:
        player, turn, amount = seat.player, seat.table.turn, None
        if turn and turn.player == player:
            self._to_act[seat.table.id], size = seat, self._sizes.get(player)
            amount = size.amount if size and size.stand == turn.stand else None
        screen = seat_panel(self._recipients.fmt(player), seat, amount)
        return self._recipients.draw(player, panel_name(seat.table.id), screen, seq)

    def forget(self, table: TableId) -> None:
        """Its views are out of date."""
        self._to_act.pop(table, None)

    def show_size(self, player: PlayerId, size: BetSize, seq: int) -> None:
        self._sizes[player] = size
        if (seat := self._to_act.get(size.stand.table)) and seat.player == player:
            self.draw(seat, seq).urgent = True
            self._recipients.queue(player).flush()
