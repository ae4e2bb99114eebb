"""Deals one game's outbox out to its readers: the group, and each player in private."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import TypeAlias

from bot.delivery.chats import Chat, PrivateChat
from bot.delivery.feed import Feed, Item
from bot.delivery.sender import Sender
from bot.render import game as game_screens
from bot.render.finale import keepsakes
from bot.render.group import call_out, group_panel, invitation
from bot.render.news import announcement
from bot.render.screen import Screen
from bot.render.seat import private_panel
from bot.render.tournament.news import archive
from bot.render.voice import Voice
from shared.model.notices import (
    Announcement,
    DecksSealed,
    GameChanged,
    GameOver,
    HandOver,
    Invited,
    TableChanged,
    TimeIsShort,
)
from shared.model.units import HOUR, GameId, PlayerId, TableId, is_robot
from shared.model.views import GameView, Phase, Prompt, TableView
from shared.model.wire import Outbox, People, Posted, PromptShown

Reader: TypeAlias = PlayerId | None
"""None is the group."""

_LOBBY, _PICK, _TABLE = "lobby", "pick", "table:"
_MOST_MENTIONS = 30


@dataclass(frozen=True, slots=True)
class _Unshown:
    """A prompt whose clock waits for it to be shown."""

    seq: int
    prompt: Prompt
    hand: int | None


class Audience:
    def __init__(
        self, game: GameId, first: Outbox, sender: Sender, bot_name: str, on_progress: Callable[[], None]
    ) -> None:
        self._game = game
        self._sender = sender
        self._bot_name = bot_name
        self._on_progress = on_progress
        self._language = first.language
        self._title, self._night = first.title, first.night
        self._people: People = dict(first.people)
        self.group = Feed(sender, Chat(sender.bot, first.venue), on_progress)
        self._feeds: dict[Reader, Feed] = {None: self.group}
        self._unshown: dict[TableId | None, _Unshown] = {}
        self._invited: dict[Invited, dict[PlayerId, int]] = {}
        """Invitations on their way, with each guest's notice."""
        self._called_out: dict[PlayerId, int | None] = {}
        """The last hand in which each player was mentioned in the group."""
        self._seq = first.notices[0].seq - 1 if first.notices else 0
        for message in first.posted:
            self._feed(message.to).adopt(message.panel, message.message_id)
        self.take(first)

    @property
    def last_seq(self) -> int:
        return self._seq

    def take(self, outbox: Outbox) -> None:
        self._people |= outbox.people
        self._language, self._night = outbox.language, outbox.night
        if outbox.venue != self.group.chat.venue:
            self.group.move(Chat(self._sender.bot, outbox.venue))
        first = self._seq + 1
        changed = {table.id for table in outbox.tables}
        for numbered in outbox.notices:
            news = numbered.notice.news
            if isinstance(news, TableChanged):
                changed.add(news.table)
            elif not isinstance(news, GameChanged | TimeIsShort):
                self._announce(numbered.seq, news, numbered.notice.to, outbox)
            self._seq = numbered.seq
        if outbox.game:
            self._draw_game(outbox.game, first)
        for table in sorted(changed):
            self._draw_table(table, outbox, first)
        self._flush()

    def bring_forward(self, player: PlayerId) -> None:
        """Posts a player's panels again, at the bottom of their chat."""
        if feed := self._feeds.get(player):
            feed.reachable = True
            for panel in feed.panels.values():
                panel.post_anew = panel.wanted is not None
            feed.flush()

    def heard_from(self, telegram_id: int) -> None:
        for feed in self._feeds.values():
            if feed.chat.venue.chat == telegram_id:
                feed.reachable = True

    def shown_prompts(self) -> list[PromptShown]:
        """Those that everyone asked has in private or, if they cannot be reached there, in the group."""
        return [
            PromptShown(table, *_key(each.prompt))
            for table, each in self._unshown.items()
            if self._is_shown(table, each)
        ]

    def invite_the_unreachable(self) -> None:
        """Once an invitation has been tried on all its guests, the group has it for those it missed."""
        for invited, guests in list(self._invited.items()):
            if any(owed <= seq for guest, seq in guests.items() for owed in self._feed(guest).owed()):
                continue
            del self._invited[invited]
            if missed := [guest for guest in guests if not self._feed(guest).reachable]:
                screen = invitation(self._voice(None), invited, missed[:_MOST_MENTIONS], self._people)
                self.group.announce(Item(min(guests.values()), self._at_this_hour(screen)))
                self.group.flush()

    def reported(self, shown: PromptShown) -> None:
        if (unshown := self._unshown.get(shown.table)) and _key(unshown.prompt) == (
            shown.prompt,
            shown.restarts,
        ):
            del self._unshown[shown.table]

    def cursor(self) -> int:
        """The last notice up to which nothing is owed to anyone."""
        owed = [seq for feed in self._feeds.values() for seq in feed.owed()]
        return min([*owed, *(each.seq for each in self._unshown.values()), self._seq + 1]) - 1

    def posted(self) -> Iterator[Posted]:
        for reader, feed in self._feeds.items():
            for name, panel in feed.panels.items():
                if panel.message_id is not None:
                    yield Posted(reader, name, panel.message_id)

    def _announce(self, seq: int, news: Announcement, reader: Reader, outbox: Outbox) -> None:
        result_of = None
        if isinstance(news, HandOver):
            if reader is None and not _is_news_to_the_group(news):
                return  # The live message says who won; the group need not keep it.
            result_of = _panel_name(news.table)
        if isinstance(news, Invited) and reader is not None:
            self._invited.setdefault(news, {})[reader] = seq
        screen = announcement(self._voice(reader), news, reader)
        if isinstance(news, DecksSealed):
            screen = replace(screen, attachment=archive(news, outbox.archives))
        self._feed(reader).announce(Item(seq, self._at_this_hour(screen), result_of))
        if isinstance(news, GameOver) and reader is None and outbox.finale:
            for keepsake in keepsakes(self._voice(None), news, outbox.finale):
                self.group.announce(Item(seq, keepsake))

    def _at_this_hour(self, screen: Screen) -> Screen:
        return replace(screen, loud=False) if self._night else screen

    def _can_wait(self, table: TableId | None, prompt: Prompt) -> bool:
        """At night a prompt makes a sound only for someone who is sitting at a table with a short clock."""
        return self._night and (table is None or prompt.seconds >= HOUR)

    def _draw_game(self, game: GameView, seq: int) -> None:
        lobby = self.group.draw(_LOBBY, game_screens.lobby(self._voice(None), game), seq)
        lobby.may_post, lobby.follows_chat = game.joining, not game.day
        self._take_down(_PICK, seq)
        if game.pick and not is_robot(game.pick.leader):
            for reader in (None, game.pick.leader):
                screen = game_screens.pick(self._voice(reader), game.pick, private=reader is not None)
                self._feed(reader).draw(_PICK, screen, seq)
        self._ask(None, game.pick.prompt if game.pick and not game.paused else None, seq)

    def _draw_table(self, table_id: TableId, outbox: Outbox, seq: int) -> None:
        name = _panel_name(table_id)
        self._take_down(name, seq)
        table: TableView | None = next((table for table in outbox.tables if table.id == table_id), None)
        if table:
            # Between hands the result should stay the last thing in the chat.
            may_post = table.phase is not Phase.DEALING
            self.group.draw(name, group_panel(self._voice(None), table), seq).may_post = may_post
            for seat in outbox.seats:
                if seat.table.id == table_id:
                    screen = private_panel(self._voice(seat.player), seat)
                    self._feed(seat.player).draw(name, screen, seq).may_post = may_post
        queued = {
            seat.player
            for seat in outbox.seats
            if seat.table.id == table_id and seat.early and seat.early.queued
        }
        prompt = table.prompt if table and not table.paused else None
        self._ask(table_id, prompt, seq, table.hand if table else None, queued)

    def _take_down(self, name: str, seq: int) -> None:
        for feed in self._feeds.values():
            if name in feed.panels:
                feed.draw(name, None, seq)

    def _ask(
        self,
        table: TableId | None,
        prompt: Prompt | None,
        seq: int,
        hand: int | None = None,
        queued: Collection[PlayerId] = (),
    ) -> None:
        """An edit makes no sound, so each prompt is a new message, unless the move is queued already."""
        if prompt is None or prompt.clock_running:
            self._unshown.pop(table, None)
            return
        if table not in self._unshown or _key(self._unshown[table].prompt) != _key(prompt):
            self._unshown[table] = _Unshown(seq, prompt, hand)
        for player in filterfalse(is_robot, prompt.asked):
            feed = self._feed(player)
            if (panel := feed.panel(_panel_name(table))).prompt != _key(prompt):
                panel.prompt, panel.hushed = _key(prompt), self._can_wait(table, prompt)
                panel.urgent = panel.post_anew = player not in queued
                feed.reachable = True  # worth one more try

    def _is_shown(self, table: TableId | None, unshown: _Unshown) -> bool:
        name, people = _panel_name(table), list(filterfalse(is_robot, unshown.prompt.asked))
        if any(self._feed(player).panel(name).urgent for player in people):
            return False
        if not (unreachable := [player for player in people if not self._feed(player).reachable]):
            return True
        if (in_group := self.group.panel(name)).prompt != _key(unshown.prompt):
            in_group.prompt, in_group.urgent = _key(unshown.prompt), True
            in_group.hushed = self._can_wait(table, unshown.prompt)
            # A mention takes a new message, which the group can afford once a hand for each player.
            if unaware := [p for p in unreachable if self._called_out.get(p, 0) != unshown.hand][
                :_MOST_MENTIONS
            ]:
                self._called_out |= dict.fromkeys(unaware, unshown.hand)
                in_group.post_anew, in_group.call_out = (
                    True,
                    call_out(self._voice(None), unaware, self._people),
                )
            self.group.flush()
        return not in_group.urgent

    def _flush(self) -> None:
        for reader, feed in self._feeds.items():
            if reader is not None and not feed.reachable:
                feed.give_up()
            feed.flush()

    def _feed(self, reader: Reader) -> Feed:
        if reader is not None and reader not in self._feeds:
            chat = PrivateChat(self._sender.bot, self._people[reader].telegram_id)
            self._feeds[reader] = Feed(self._sender, chat, self._on_progress)
        return self._feeds[reader]

    def _voice(self, reader: Reader) -> Voice:
        language = self._language if reader is None else self._people[reader].language
        return Voice(
            language, self._bot_name, self._game, self._people, "" if reader is None else self._title
        )


def _is_news_to_the_group(result: HandOver) -> bool:
    """Any showdown at a GM table; from a private table, only what the whole field should know."""
    accused = any(hand.accusers for hand in result.shown)
    return bool(
        accused
        or result.jackpots
        or result.unpaid
        or result.retirements
        or result.rebuys
        or (result.shown and result.tag is None)
    )


def _key(prompt: Prompt) -> tuple[int, int]:
    return prompt.id, prompt.restarts


def _panel_name(table: TableId | None) -> str:
    return _PICK if table is None else f"{_TABLE}{table}"
