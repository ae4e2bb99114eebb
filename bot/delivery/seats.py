"""Each player's own panel: their seat's latest view, and the size of bet to which they have stepped."""

from dataclasses import dataclass

from bot.delivery.panels import Panel, panel_name
from bot.delivery.readers import Readers
from bot.render.seat import private_panel
from shared.model.betting import StandingBet
from shared.model.units import Chips, PlayerId, TableId
from shared.model.views import SeatView


@dataclass(frozen=True, slots=True)
class Size:
    stand: StandingBet
    """Of the turn in which it is being chosen."""
    amount: Chips | None
    """None goes back to the usual sizes."""


class Seats:
    def __init__(self, readers: Readers) -> None:
        self._readers = readers
        self._to_act: dict[TableId, SeatView] = {}
        self._sizes: dict[PlayerId, Size] = {}

    def draw(self, seat: SeatView, seq: int) -> Panel:
        player, turn, amount = seat.player, seat.table.turn, None
        if turn and turn.player == player:
            self._to_act[seat.table.id], size = seat, self._sizes.get(player)
            amount = size.amount if size and size.stand == turn.stand else None
        screen = private_panel(self._readers.voice(player), seat, amount)
        return self._readers.feed(player).draw(panel_name(seat.table.id), screen, seq)

    def forget(self, table: TableId) -> None:
        """Its views are out of date."""
        self._to_act.pop(table, None)

    def show_size(self, player: PlayerId, size: Size, seq: int) -> None:
        self._sizes[player] = size
        if (seat := self._to_act.get(size.stand.table)) and seat.player == player:
            self.draw(seat, seq).urgent = True
            self._readers.feed(player).flush()
