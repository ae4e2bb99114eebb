"""Deals one game's outbox out to its readers: the group, and each player in private."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.delivery.announcer import Announcer
from bot.delivery.bell import Bell
from bot.delivery.followers import Followers
from bot.delivery.group_panels import GroupPanels
from bot.delivery.move_lists import GameMoves, MoveLists
from bot.delivery.panels import LOBBY, PICK, panel_name
from bot.delivery.prompts import Prompts
from bot.delivery.recipients import Recipients
from bot.delivery.seat_panels import SeatPanels
from bot.features.days import leaders_choice
from bot.features.groups import screens as groups
from bot.features.live_table.screens import playing_there
from bot.features.lobby import screens as lobby_screens
from bot.features.table.questions import Posed
from bot.render.screen import Screen
from shared.model.answers import ConfirmMove
from shared.model.game import Status
from shared.model.notices import GameChanged, MoveMade, TableChanged, TimeIsShort
from shared.model.units import PlayerId, TableId, is_robot
from shared.model.views import GameView, TableView
from shared.model.wire import MOST_KEPT, Outbox, Posted
from shared.watching import Watchers


@dataclass(frozen=True, slots=True)
class PanelQuestion:
    user: int
    """The Telegram id of whoever is asked."""
    posed: Posed | None
    """None takes back whatever they were asked."""
    in_the_group: bool = False
    was_typed: bool = False
    """Then the panel is no longer at the foot of the chat."""


class Broadcaster:
    def __init__(self, recipients: Recipients, first: Outbox, lists: MoveLists) -> None:
        self.group = recipients.group
        self._recipients = recipients
        self._bell = Bell(recipients)
        self.in_the_group = GroupPanels(recipients)
        self._seats = SeatPanels(recipients, self._bell)
        self.prompts = Prompts(recipients, self.in_the_group, self._bell)
        self.announcer = Announcer(recipients, self.in_the_group, self._seats)
        self._followers = Followers(recipients, self.in_the_group, self._seats)
        self._moves = GameMoves(recipients.game, recipients, lists)
        self._game: GameView | None = None
        self._obstacle: groups.Obstacle | None = None
        """As the GMs last heard."""
        self._shares_the_group = False
        self._want_the_chat: set[PlayerId] = set()
        """Watchers who have asked for their panels, as someone may who has both before them."""
        self._seq = first.notices[0].seq - 1 if first.notices else first.last
        for message in first.posted:
            recipients.queue(message.to).adopt(message.panel, message.message_id)
        self.take(first)

    @property
    def last_seq(self) -> int:
        return self._seq

    @property
    def all_are_at_the_live_table(self) -> bool:
        """Of those who have a panel."""
        queues = [queue for reader, queue in self._recipients.queues.items() if reader and queue.panels]
        return bool(self.prompts.watchers) and all(queue.cover for queue in queues)

    def take(self, outbox: Outbox) -> None:
        if self.group.chat.venue.thread and not outbox.venue.thread:
            self.group.backlog.put_first(Screen(self._recipients.fmt(None).say("shut_out.rehoused")))
        self._recipients.update(outbox)
        # A panel that is behind keeps a notice waiting. After a restart this one is not said again.
        redraws = (
            each.seq for each in outbox.notices if isinstance(each.notice.news, TableChanged | GameChanged)
        )
        first = next(redraws, self._seq + 1)
        self._seq = outbox.last
        self._game = outbox.game or self._game
        news = [each.notice.news for each in outbox.notices]
        tables: dict[TableId, TableView | None] = {
            each.table: None for each in news if isinstance(each, TableChanged)
        }
        tables |= {table.id: table for table in outbox.tables}
        self._seats.note_who_is_away(outbox.seats)
        self.in_the_group.draw(tables, first)
        self._followers.note(outbox.followers)
        self._announce(outbox)
        if outbox.game:
            self._draw_game(outbox.game, first)
        for number, table in sorted(tables.items()):
            self._draw_seats(number, table, outbox, first)
        self._followers.draw(first)
        for numbered in outbox.notices:  # last, so that a warning is judged by the latest views
            if isinstance(short := numbered.notice.news, TimeIsShort) and numbered.notice.to is not None:
                self.prompts.warn(numbered.seq, numbered.notice.to, short)
        self._moves.note(outbox.awaited, self.prompts.slow())
        self._moves.draw(first)
        self._recipients.flush()

    def pose(self, question: PanelQuestion) -> None:
        people, seq = self._recipients.people, self._seq + 1
        for player in (each for each, person in people.items() if person.telegram_id == question.user):
            posed = question.posed
            if posed is None or (question.in_the_group and isinstance(posed, ConfirmMove)):
                self.in_the_group.pose(player, posed, seq)
            for panel in () if posed and question.in_the_group else self._seats.pose(player, posed, seq):
                panel.urgent = True
            if posed and question.was_typed and not question.in_the_group:
                self.bring_forward(player)
        self._recipients.flush()

    def follow(self, watchers: Watchers) -> None:
        """Covers the panels of those who are at the live table, and asks those who have left it."""
        recipients, live = self._recipients, self._recipients.live_table
        self.prompts.watchers = watchers
        self._want_the_chat &= watchers.keys()
        there = (self.prompts.keeping_up() & recipients.people.keys()) - self._want_the_chat
        for player in there.union(filter(None, recipients.queues)):
            if live and (player in there) != recipients.is_at_the_live_table(player):
                queue = recipients.queue(player)
                queue.cover_panels(playing_there(recipients.fmt(player), live) if player in there else None)
                if player not in there:
                    self.prompts.ask_in_the_chat(player)
                queue.flush()

    def bring_forward(self, player: PlayerId) -> None:
        """Posts a player's panels again, at the bottom of their chat."""
        self._want_the_chat.add(player)
        self.follow(self.prompts.watchers)
        if queue := self._recipients.queues.get(player):
            queue.reachable = True
            for panel in queue.panels.values():
                panel.post_anew = panel.wanted is not None
            queue.flush()

    def heard_from(self, chat: int) -> None:
        for queue in self._recipients.queues.values():
            if queue.chat.venue.chat == chat:
                queue.try_again()

    def tell_of_obstacles(self) -> None:
        """The GMs hear once that the bot is shut out of the group, and once that it is back."""
        recipients, obstacle = self._recipients, self.group.obstacle
        if obstacle is self._obstacle or self._game is None:
            return
        if self._obstacle is None:  # Only sending tells whether the way is clear, so have something to send.
            self.group.backlog.put_first(Screen(recipients.fmt(None).say("shut_out.back")))
        self._obstacle, running = obstacle, self._game.status is Status.RUNNING
        for gm in () if self._game.status.is_over else self._game.gms:
            recipients.tell(
                gm, None, groups.shut_out(recipients.fmt(gm), recipients.title, obstacle, running=running)
            )
            recipients.queue(gm).flush()

    def tell_of_sharing(self) -> None:
        """Once: topics are off, and the group's commands belong to another game."""
        if not self._shares_the_group:
            self._shares_the_group = True
            self._recipients.tell(None, None, Screen(self._recipients.fmt(None).say("shut_out.sharing")))
            self.group.flush()

    def owed(self) -> set[int]:
        """The notices that somebody has yet to get, other than a group that the bot is shut out of."""
        return {
            *(seq for queue in self._recipients.queues.values() for seq in queue.owed()),
            *self.prompts.owed(),
        }

    def progress(self) -> tuple[int, tuple[int, ...]]:
        """Every notice up to the first has been dealt with, but for the others.

        One cursor would be held by the slowest chat, and a restart would repeat all after it to everyone.
        """
        kept = sorted(self.owed().union(self.group.kept()))
        return (self._seq if len(kept) <= MOST_KEPT else kept[MOST_KEPT] - 1), tuple(kept[:MOST_KEPT])

    def posted(self) -> Iterator[Posted]:
        for reader, queue in self._recipients.queues.items():
            for name, panel in queue.panels.items():
                if panel.message_id is not None:
                    yield Posted(reader, name, panel.message_id)

    def _announce(self, outbox: Outbox) -> None:
        for numbered in outbox.notices:
            news, reader = numbered.notice.news, numbered.notice.to
            if isinstance(news, TableChanged | GameChanged | MoveMade | TimeIsShort):
                continue
            if reader is None:
                self.announcer.to_the_group(numbered.seq, news, outbox)
                self._followers.pass_on(numbered.seq, news, outbox)
            else:
                self.announcer.to_a_player(numbered.seq, news, reader, outbox, self._game)

    def _draw_game(self, game: GameView, seq: int) -> None:
        recipients = self._recipients
        lobby = self.group.draw(LOBBY, lobby_screens.lobby(recipients.fmt(None), game), seq)
        lobby.may_post, lobby.follows_chat = game.joining, not game.day
        recipients.take_down(PICK, seq)
        if game.pick and not is_robot(game.pick.leader):
            for reader in (None, game.pick.leader):
                screen = leaders_choice.panel(recipients.fmt(reader), game.pick, direct=reader is not None)
                recipients.draw(reader, PICK, screen, seq)
        self.prompts.ask(None, game.pick.prompt if game.pick and not game.paused else None, seq)

    def _draw_seats(self, number: TableId, table: TableView | None, outbox: Outbox, seq: int) -> None:
        name = panel_name(number)
        for reader, queue in self._recipients.queues.items():
            if reader is not None and name in queue.panels:
                queue.draw(name, None, seq)
        seats = [seat for seat in outbox.seats if seat.table.id == number]
        self._seats.draw(number, seats, seq)
        if table is None:
            self._bell.forget(number)
            self.prompts.ask(number, None, seq)
        else:
            self.prompts.ask(number, None if table.paused else table.prompt, seq, table.hand, seats)
