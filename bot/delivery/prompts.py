"""Getting a game's prompts, and their warnings, before the people who are asked."""

import asyncio
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import filterfalse
from time import monotonic

from bot.delivery.bell import NUDGE_AFTER, QUICK_TABLE, Bell
from bot.delivery.group_panels import GroupPanels
from bot.delivery.panels import Panel, panel_name
from bot.delivery.recipients import Recipients
from bot.features.table.group import call_out
from bot.features.table.seat import has_answered
from shared.model.notices import TimeIsShort
from shared.model.units import PlayerId, Seconds, TableId, Time, is_robot
from shared.model.views import Prompt, SeatView
from shared.model.wire import PromptShown
from shared.watching import Watchers

MOST_MENTIONS = 30
_TIMERS_EARLY_BY = 0.1
_FOR_A_PAGE = 8.0
"""Seconds in which a visible page must show a prompt. It may first finish showing a verdict."""


@dataclass(slots=True)
class _OpenPrompt:
    prompt: Prompt
    hand: int | None
    answered: frozenset[PlayerId]
    unshown_since: int | None
    """The notice that brought it, for as long as its clock waits for it to be shown."""
    since: Seconds = field(default_factory=monotonic)
    """In monotonic time."""
    to_nudge: set[PlayerId] = field(default_factory=set)
    """Those who got it silently, since they seemed to be playing."""
    is_in_the_group: bool = False
    is_handed_over: bool = False
    """Someone has left the live table with it open, and the chat has yet to reach them."""


class Prompts:
    def __init__(self, recipients: Recipients, in_the_group: GroupPanels, bell: Bell) -> None:
        self.watchers: Watchers = {}
        self._recipients = recipients
        self._in_the_group = in_the_group
        self._bell = bell
        self._open: dict[TableId | None, _OpenPrompt] = {}
        self._called_out: dict[PlayerId, tuple[int | None, int | None]] = {}
        """The last occasion on which each player was mentioned in the group."""

    def ask(
        self,
        table: TableId | None,
        prompt: Prompt | None,
        seq: int,
        hand: int | None = None,
        seats: Sequence[SeatView] = (),
    ) -> None:
        """Each prompt is a new message, at the foot of the chat, unless the move is queued already."""
        answered = frozenset(seat.player for seat in seats if has_answered(seat))
        before = self._open.pop(table, None)
        is_same = before and prompt and _key(before.prompt) == _key(prompt)
        self._withdraw(table, prompt, answered, None if is_same else before)
        if prompt is None:
            return
        asking = before if before and is_same else _OpenPrompt(prompt, hand, answered, seq)
        asking.prompt, asking.answered, self._open[table] = prompt, answered, asking
        asking.unshown_since = None if prompt.clock_running else asking.unshown_since or seq
        if prompt.clock_running:
            return
        views = {seat.player: seat for seat in seats}
        for player in filterfalse(is_robot, prompt.asked):
            queue, seat = self._recipients.queue(player), views.get(player)
            if (panel := queue.panel(panel_name(table))).prompt == _key(prompt):
                continue
            panel.prompt, queue.reachable = _key(prompt), True  # worth one more try
            if seat and ((seat.early and seat.early.queued) or (seat.seated and seat.line.away)):
                continue
            is_needed = player not in answered and (seat is None or seat.seated)
            rings = is_needed and self._bell.rings_at_once(player)
            self._put(table, player, rings=rings)
            if is_needed and not rings:
                asking.to_nudge.add(player)
        if asking.to_nudge and not is_same:
            asyncio.get_running_loop().call_later(NUDGE_AFTER, self._recipients.on_progress)

    def warn(self, seq: int, player: PlayerId, short: TimeIsShort) -> None:
        """The panel is posted anew with the warning in it, so that nothing is left behind.

        The warning names no time, which would stand still beside the panel's countdown.
        """
        asking, recipients = self._open.get(short.table), self._recipients
        if (
            not asking
            or asking.prompt.id != short.prompt
            or asking.unshown_since
            or player in asking.answered
        ):
            return
        if not recipients.queue(player).reachable and not recipients.is_at_the_live_table(player):
            self._mention(short.table, [player], is_late=True)
        fmt, panel = recipients.fmt(player), self._put(short.table, player, rings=True)
        key = "seat.on_the_bank" if asking.prompt.banked else "seat.time_is_short"
        panel.call_out, panel.owed_since = fmt.say(key), panel.owed_since or seq

    def ask_in_the_chat(self, player: PlayerId) -> None:
        """They have left the live table, perhaps in the middle of a turn."""
        for table, asking in self._open.items():
            if player in asking.prompt.asked and player not in asking.answered:
                self._put(table, player, rings=True)
                self._recipients.queue(player).reachable = asking.is_handed_over = True

    def follow_up(self) -> None:
        """Rings for an unnoticed prompt. One that the chat cannot take over goes to the group."""
        for table, asking in self._open.items():
            asking.is_handed_over = asking.is_handed_over and not self._is_shown(table, asking)
            if asking.to_nudge and monotonic() - asking.since > NUDGE_AFTER - _TIMERS_EARLY_BY:
                self._nudge(table, asking)

    def keeping_up(self) -> set[PlayerId]:
        """The watchers whose pages show what they are asked. No other may hold up a table."""
        late = {
            player
            for table, asking in self._open.items()
            for player in asking.prompt.asked
            if monotonic() - asking.since > _FOR_A_PAGE and not self._page_shows(player, table)
        }
        return self.watchers.keys() - late

    def put_to(self, players: Set[PlayerId]) -> list[PromptShown]:
        return [
            PromptShown(table, *_key(asking.prompt))
            for table, asking in self._open.items()
            if not players.isdisjoint(asking.prompt.asked)
        ]

    def slow(self) -> Iterator[tuple[PlayerId, TableId | None, Time]]:
        """Who has yet to answer a prompt with a long clock, where, and by when."""
        for table, asking in self._open.items():
            if asking.prompt.seconds > QUICK_TABLE:
                for player in filterfalse(is_robot, set(asking.prompt.asked) - asking.answered):
                    yield player, table, asking.prompt.ends_at

    def shown(self) -> list[PromptShown]:
        """Those that everyone asked has on their page, in private or, failing that, in the group."""
        return [
            PromptShown(table, *_key(each.prompt))
            for table, each in self._open.items()
            if each.unshown_since and self._is_shown(table, each)
        ]

    def reported(self, shown: PromptShown) -> None:
        if (asking := self._open.get(shown.table)) and _key(asking.prompt) == (shown.prompt, shown.restarts):
            asking.unshown_since = None

    def owed(self) -> list[int]:
        return [each.unshown_since for each in self._open.values() if each.unshown_since]

    def _put(self, table: TableId | None, player: PlayerId, *, rings: bool) -> Panel:
        """Has the player's panel posted anew. It rings only as far as the bell allows."""
        asking, recipients = self._open[table], self._recipients
        asking.to_nudge.discard(player)
        panel = recipients.queue(player).panel(panel_name(table))
        panel.prompt, panel.urgent, panel.post_anew = _key(asking.prompt), True, True
        if rings and not panel.rings and not recipients.is_at_the_live_table(player):
            panel.rings = self._bell.ring(player, table, asking.hand, asking.prompt.seconds)
        return panel

    def _nudge(self, table: TableId | None, asking: _OpenPrompt) -> None:
        """Whoever has pressed anything since it came has seen it."""
        recipients, silent, asking.to_nudge = self._recipients, asking.to_nudge, set()
        for player in silent - asking.answered:
            queue = recipients.queue(player)
            is_unseen = recipients.last_active(player) <= asking.since and not queue.cover and queue.reachable
            if is_unseen and self._bell.ring(player, table, asking.hand, asking.prompt.seconds):
                self._put(table, player, rings=False).rings = True
                queue.flush()

    def _withdraw(
        self,
        table: TableId | None,
        prompt: Prompt | None,
        answered: frozenset[PlayerId],
        ended: _OpenPrompt | None,
    ) -> None:
        """A prompt or a warning that is overtaken before it could be sent makes no sound."""
        for reader, queue in self._recipients.queues.items():
            panel = queue.panels.get(panel_name(table)) if reader else None
            if panel and panel.urgent and panel.post_anew:
                is_gone = prompt is None or panel.prompt != _key(prompt)
                if is_gone or (panel.rings and reader in answered):
                    panel.calm_down()
        if ended and ended.is_in_the_group:
            name = self._in_the_group.name
            if not any(each.is_in_the_group and name(at) == name(table) for at, each in self._open.items()):
                self._in_the_group.panel(table).calm_down()

    def _is_shown(self, table: TableId | None, asking: _OpenPrompt) -> bool:
        recipients, name = self._recipients, panel_name(table)
        asked = list(filterfalse(is_robot, asking.prompt.asked))
        if not all(self._page_shows(each, table) for each in filter(recipients.is_at_the_live_table, asked)):
            return False
        people = list(filterfalse(recipients.is_at_the_live_table, asked))
        if any(recipients.queue(player).panel(name).urgent for player in people):
            return False
        if not (unreachable := [player for player in people if not recipients.queue(player).shows(name)]):
            return True
        in_group = self._in_the_group.panel(table)
        if not asking.is_in_the_group:
            asking.is_in_the_group = in_group.urgent = True
            occasion = self._occasion(asking)
            self._mention(table, [each for each in unreachable if self._called_out.get(each) != occasion])
        return not in_group.urgent

    def _occasion(self, asking: _OpenPrompt) -> tuple[int | None, int | None]:
        """A mention takes a new message, which the group can afford once a hand for each player.

        An overview has no clock, so there each secret choice is one more.
        """
        is_its_own = asking.hand is None or (self._in_the_group.is_crowded and len(asking.prompt.asked) > 1)
        return asking.hand, asking.prompt.id if is_its_own else None

    def _mention(self, table: TableId | None, players: Sequence[PlayerId], *, is_late: bool = False) -> None:
        """With any others whose mention is still to be sent in the same message."""
        recipients, asking, in_group = self._recipients, self._open[table], self._in_the_group.panel(table)
        if players:
            self._called_out |= dict.fromkeys(players, self._occasion(asking))
            waiting = in_group.mentioned if in_group.call_out else ()
            in_group.mentioned = tuple(dict.fromkeys((*waiting, *players)))[:MOST_MENTIONS]
            in_group.call_out = call_out(
                recipients.fmt(None),
                in_group.mentioned,
                recipients.people,
                is_late=is_late and not waiting,
                in_a_crowd=self._in_the_group.is_crowded and table is not None,
            )
            in_group.rings = not self._bell.can_wait(table, asking.prompt.seconds)
            asking.is_in_the_group = in_group.urgent = in_group.post_anew = True
        recipients.group.flush()

    def _page_shows(self, player: PlayerId, table: TableId | None) -> bool:
        return PromptShown(table, *_key(self._open[table].prompt)) in self.watchers.get(player, ())


def _key(prompt: Prompt) -> tuple[int, int]:
    return prompt.id, prompt.restarts
