"""Deals one game's outbox out to its readers: the group, and each player in private."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.delivery.panels import LOBBY, PICK, panel_name
from bot.delivery.picture_queue import Picture
from bot.delivery.prompts import MOST_MENTIONS, Prompts
from bot.delivery.recipients import Recipient, Recipients
from bot.delivery.seat_panels import SeatPanels
from bot.features import pictures
from bot.features.announcements import announcement
from bot.features.days import leaders_choice
from bot.features.finale.screens import keepsakes
from bot.features.groups import screens as groups
from bot.features.live_table.screens import playing_there
from bot.features.lobby import screens as lobby_screens
from bot.features.table.group import group_panel, invitation
from bot.features.tournament.news import archive
from bot.render.screen import Screen
from shared.model.game import Status
from shared.model.notices import (
    Announcement,
    DecksSealed,
    GameChanged,
    GameOver,
    HandOver,
    Invited,
    MoveMade,
    TableChanged,
    TimeIsShort,
)
from shared.model.units import PlayerId, TableId, is_robot
from shared.model.views import GameView, Phase, TableView
from shared.model.wire import MOST_KEPT, Outbox, Posted
from shared.watching import Watchers


class Broadcaster:
    def __init__(self, recipients: Recipients, first: Outbox) -> None:
        self.group = recipients.group
        self.prompts = Prompts(recipients)
        self.seats = SeatPanels(recipients)
        self._recipients = recipients
        self._game: GameView | None = None
        self._invited: dict[Invited, dict[PlayerId, int]] = {}
        """Invitations on their way, with each guest's notice."""
        self._pictures: dict[str, tuple[Announcement, Picture]] = {}
        """The latest in each language."""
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
        changed = {table.id for table in outbox.tables}
        for numbered in outbox.notices:
            news = numbered.notice.news
            if isinstance(news, TableChanged):
                changed.add(news.table)
            elif not isinstance(news, GameChanged | MoveMade | TimeIsShort):
                self._announce(numbered.seq, news, numbered.notice.to, outbox)
        self._seq = outbox.last
        if outbox.game:
            self._draw_game(outbox.game, first)
        for table in sorted(changed):
            self._draw_table(table, outbox, first)
        for numbered in outbox.notices:  # last, so that a warning is judged by the latest views
            if isinstance(news := numbered.notice.news, TimeIsShort) and numbered.notice.to is not None:
                self.prompts.warn(numbered.seq, numbered.notice.to, news)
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

    def invite_the_unreachable(self) -> None:
        """Once an invitation has been tried on all its guests, the group has it for those it missed."""
        recipients = self._recipients
        for invited, guests in list(self._invited.items()):
            if any(owed <= seq for guest, seq in guests.items() for owed in recipients.queue(guest).owed()):
                continue
            del self._invited[invited]
            queues = {guest: recipients.queue(guest) for guest in guests}
            if missed := [
                guest for guest, queue in queues.items() if queue.refused_the_last or not queue.reachable
            ]:
                screen = invitation(recipients.fmt(None), invited, missed[:MOST_MENTIONS], recipients.people)
                recipients.tell(None, min(guests.values()), screen)
                self.group.flush()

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

    def _announce(self, seq: int, news: Announcement, reader: Recipient, outbox: Outbox) -> None:
        recipients, result_of = self._recipients, None
        if isinstance(news, HandOver):
            if reader is None and not _is_news_to_the_group(news):
                return  # The live message says who won; the group need not keep it.
            result_of = panel_name(news.table)
        if isinstance(news, Invited) and reader is not None:
            self._invited.setdefault(news, {})[reader] = seq
        screen = announcement(recipients.fmt(reader), news, reader)
        if isinstance(news, DecksSealed):
            screen = replace(screen, attachment=archive(news, outbox.archives))
        recipients.tell(reader, seq, screen, result_of)
        if pictures.has_one(news) and (reader is None or _is_verdict(news)):
            recipients.queue(reader).illustrate(seq, self._picture(news, reader))
        if isinstance(news, GameOver) and reader is None and outbox.finale:
            for keepsake in keepsakes(recipients.fmt(None), news, outbox.finale):
                recipients.tell(None, seq, keepsake)

    def _picture(self, news: Announcement, reader: Recipient) -> Picture:
        language = self._recipients.language(reader)
        if language not in self._pictures or self._pictures[language][0] != news:
            self._pictures[language] = news, Picture(partial(pictures.of, self._recipients.fmt(reader), news))
        return self._pictures[language][1]

    def _draw_game(self, game: GameView, seq: int) -> None:
        recipients, self._game = self._recipients, game
        lobby = self.group.draw(LOBBY, lobby_screens.lobby(recipients.fmt(None), game), seq)
        lobby.may_post, lobby.follows_chat = game.joining, not game.day
        self._take_down(PICK, seq)
        if game.pick and not is_robot(game.pick.leader):
            for reader in (None, game.pick.leader):
                screen = leaders_choice.panel(recipients.fmt(reader), game.pick, direct=reader is not None)
                recipients.draw(reader, PICK, screen, seq)
        self.prompts.ask(None, game.pick.prompt if game.pick and not game.paused else None, seq)

    def _draw_table(self, table_id: TableId, outbox: Outbox, seq: int) -> None:
        recipients, name = self._recipients, panel_name(table_id)
        self._take_down(name, seq)
        self.seats.forget(table_id)
        table: TableView | None = next((table for table in outbox.tables if table.id == table_id), None)
        if table is None:
            self.prompts.ask(table_id, None, seq)
            return
        # Between hands the result should stay the last thing in the chat.
        may_post = table.phase is not Phase.DEALING
        recipients.draw(None, name, group_panel(recipients.fmt(None), table), seq).may_post = may_post
        seats = [seat for seat in outbox.seats if seat.table.id == table_id]
        for seat in seats:
            self.seats.draw(seat, seq).may_post = may_post
        self.prompts.ask(table_id, None if table.paused else table.prompt, seq, table.hand, seats)

    def _take_down(self, name: str, seq: int) -> None:
        for queue in self._recipients.queues.values():
            if name in queue.panels:
                queue.draw(name, None, seq)


def _is_verdict(news: Announcement) -> bool:
    return isinstance(news, HandOver) and any(hand.accusers for hand in news.shown)


def _is_news_to_the_group(result: HandOver) -> bool:
    """Any showdown at a GM table; from a private table, only what the whole field should know."""
    return bool(
        _is_verdict(result)
        or result.jackpots
        or result.unpaid
        or result.retirements
        or result.rebuys
        or (result.shown and result.tag is None)
    )
