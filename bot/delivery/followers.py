"""Those who follow a game in private: the table that each watches, and their share of the group's news."""

from collections.abc import Mapping
from dataclasses import replace

from bot.delivery.group_panels import GroupPanels
from bot.delivery.panels import panel_name
from bot.delivery.recipients import Recipients
from bot.delivery.seat_panels import SeatPanels
from bot.features.announcements import announcement
from bot.features.onlookers import screens
from bot.render.screen import Screen
from shared.model.commands import NEWS_ONLY
from shared.model.notices import Announcement, HandOver, Notice
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase, TableView
from shared.model.wire import Outbox


class Followers:
    def __init__(self, recipients: Recipients, in_the_group: GroupPanels, seats: SeatPanels) -> None:
        self._recipients = recipients
        self._in_the_group = in_the_group
        self._seats = seats
        self._wishes: Mapping[PlayerId, TableId] = {}
        self._watching: dict[PlayerId, TableId] = {}
        """The table in each one's panel."""

    def note(self, wishes: Mapping[PlayerId, TableId] | None) -> None:
        self._wishes = self._wishes if wishes is None else wishes

    def pass_on(self, seq: int, news: Announcement, outbox: Outbox) -> None:
        """As the group has it, but for its buttons and its sound. Whoever gets their own copy needs none."""
        recipients, notices = self._recipients, [each.notice for each in outbox.notices]
        result_of = panel_name(news.table) if isinstance(news, HandOver) else None
        for player, wish in self._wishes.items():
            if isinstance(news, HandOver):
                is_wanted = self._watching.get(player) == news.table
            else:
                is_wanted = screens.is_for_followers(news, news_only=wish == NEWS_ONLY)
            if is_wanted and Notice(news, to=player) not in notices:
                screen = replace(announcement(recipients.fmt(player), news, None), keyboard=(), loud=False)
                recipients.tell(player, seq, screen, result_of, fleeting=result_of is not None)

    def draw(self, seq: int) -> None:
        """After the seats: someone who has a view of their own watches no other table."""
        recipients, tables = self._recipients, self._in_the_group.tables
        watched = {
            player: table
            for player, wish in self._wishes.items()
            if not self._seats.tables_of(player) and (table := _chosen(wish, tables))
        }
        for player, number in self._watching.items():
            if number not in self._seats.tables_of(player):
                recipients.queue(player).draw(panel_name(number), None, seq)
        drawn: dict[tuple[str, TableId], Screen] = {}
        for player, table in watched.items():
            if (key := (recipients.language(player), table.id)) not in drawn:
                drawn[key] = screens.panel(recipients.fmt(player), table, list(tables.values()))
            panel = recipients.queue(player).draw(panel_name(table.id), drawn[key], seq)
            panel.may_post = table.phase is not Phase.DEALING
            panel.is_fleeting = table.phase is Phase.ACCUSING
        self._watching = {player: table.id for player, table in watched.items()}


def _chosen(wish: TableId, tables: Mapping[TableId, TableView]) -> TableView | None:
    """Once their own choice has closed, it is the GM's table, or else any."""
    if wish == NEWS_ONLY:
        return None
    return tables.get(wish) or min(tables.values(), key=lambda each: each.private is not None, default=None)
