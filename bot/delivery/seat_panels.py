"""Each player's own panel: their seat's latest view, with any question that they have been asked there."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.delivery.bell import Bell
from bot.delivery.panels import Panel, panel_name
from bot.delivery.recipients import Recipients
from bot.features.table import news, questions
from bot.features.table.panel import away, seat_panel
from bot.features.table.questions import Posed
from shared.model.notices import MarkedAway
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase, SeatView


class _Moment(NamedTuple):
    """A question lasts as long as this does. Other players' moves do not end it."""

    hand: int | None
    street: int
    phase: Phase
    own_prompt: int | None


class SeatPanels:
    def __init__(self, recipients: Recipients, bell: Bell) -> None:
        self.away: set[PlayerId] = set()
        """They stay so between two compulsory tables."""
        self._recipients = recipients
        self._bell = bell
        self._views: dict[TableId, dict[PlayerId, SeatView]] = {}
        self._posed: dict[tuple[TableId, PlayerId], tuple[_Moment, Posed]] = {}
        self._marked_away: dict[PlayerId, MarkedAway] = {}
        self._to_rouse: set[PlayerId] = set()
        """Those who have been marked away, until their phone has rung for that."""

    def note_who_is_away(self, seats: Iterable[SeatView]) -> None:
        for seat in seats:
            if seat.seated and seat.line.away:
                self.away.add(seat.player)
            elif seat.seated:
                self._welcome_back(seat.player)

    def tables_of(self, player: PlayerId) -> list[TableId]:
        return [table for table, views in self._views.items() if player in views]

    def mark_away(self, player: PlayerId, marked: MarkedAway) -> None:
        self._marked_away[player] = marked
        self._to_rouse.add(player)

    def draw(self, table: TableId, seats: Iterable[SeatView], seq: int) -> None:
        """For all who have a view of that table."""
        views = {seat.player: seat for seat in seats}
        for player, last in self._views.pop(table, {}).items():
            if player not in views:
                self._posed.pop((table, player), None)
                if last.seated and not last.table.compulsory:
                    self._welcome_back(player)
        if views:
            self._views[table] = views
        for seat in views.values():
            self._draw(seat, seq)

    def pose(self, player: PlayerId, posed: Posed | None, seq: int) -> list[Panel]:
        """None takes a question back. Returns the panels that this changes."""
        changed = []
        for table, views in self._views.items():
            if seat := views.get(player):
                if posed and questions.belongs(posed, seat):
                    self._posed[table, player] = _moment(seat), posed
                elif not posed and (table, player) in self._posed:
                    del self._posed[table, player]
                else:
                    continue
                changed.append(self._draw(seat, seq))
        return changed

    def _draw(self, seat: SeatView, seq: int) -> Panel:
        recipients, player, table = self._recipients, seat.player, seat.table
        moment, posed = self._posed.get((table.id, player), (None, None))
        if posed and not (moment == _moment(seat) and questions.belongs(posed, seat)):
            posed = None
            del self._posed[table.id, player]
        fmt = recipients.fmt(player)
        if seat.seated and (marked := self._marked_away.get(player)):
            screen = away(fmt, news.announcement(fmt, marked, player).text)
        else:
            screen = seat_panel(fmt, seat, posed, recipients.to_the_live_table(player))
        panel = recipients.queue(player).draw(panel_name(table.id), screen, seq)
        # Between hands the result should stay last.
        panel.may_post = table.phase is not Phase.DEALING or player in self.away
        if player in self._to_rouse and table.hand and self._bell.ring(player, table.id, table.hand):
            self._to_rouse.remove(player)
            panel.calm_down()
            panel.post_anew = panel.rings = True
        return panel

    def _welcome_back(self, player: PlayerId) -> None:
        self.away.discard(player)
        self._to_rouse.discard(player)
        self._marked_away.pop(player, None)


def _moment(seat: SeatView) -> _Moment:
    table, prompt = seat.table, seat.table.prompt
    own = prompt.id if prompt and seat.player in prompt.asked else None
    return _Moment(table.hand, table.street, table.phase, own)
