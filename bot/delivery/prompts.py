"""Getting a game's prompts, and their warnings, before the people who are asked."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import filterfalse
from time import monotonic

from bot.delivery.panels import panel_name
from bot.delivery.recipients import Recipients
from bot.features.table.group import call_out
from shared.model.notices import TimeIsShort
from shared.model.units import HOUR, PlayerId, Seconds, TableId, is_robot
from shared.model.views import Phase, Prompt, SeatView
from shared.model.wire import PromptShown
from shared.watching import Watchers

MOST_MENTIONS = 30
_FOR_A_PAGE = 8.0
"""Seconds in which a visible page must show a prompt. It may first finish showing a verdict."""


@dataclass(slots=True)
class _OpenPrompt:
    prompt: Prompt
    hand: int | None
    answered: frozenset[PlayerId]
    unshown_since: int | None
    """The notice that brought it, for as long as its clock waits for it to be shown."""
    since: Seconds
    """In monotonic time."""
    is_handed_over: bool = False
    """Someone has left the live table with it open, and the chat has yet to reach them."""


class Prompts:
    def __init__(self, recipients: Recipients) -> None:
        self._recipients = recipients
        self.watchers: Watchers = {}
        self._open: dict[TableId | None, _OpenPrompt] = {}
        self._called_out: dict[PlayerId, int | None] = {}
        """The last hand in which each player was mentioned in the group."""

    def ask(
        self,
        table: TableId | None,
        prompt: Prompt | None,
        seq: int,
        hand: int | None = None,
        seats: Sequence[SeatView] = (),
    ) -> None:
        """An edit makes no sound, so each prompt is a new message, unless the move is queued already."""
        answered = frozenset(seat.player for seat in seats if _has_answered(seat))
        self._withdraw(table, prompt, answered)
        before = self._open.pop(table, None)
        if prompt is None:
            return
        same = before if before and _key(before.prompt) == _key(prompt) else None
        unshown_since = None if prompt.clock_running else (same and same.unshown_since) or seq
        self._open[table] = _OpenPrompt(
            prompt,
            hand,
            answered,
            unshown_since,
            same.since if same else monotonic(),
            bool(same and same.is_handed_over),
        )
        if prompt.clock_running:
            return
        queued = {seat.player for seat in seats if seat.early and seat.early.queued}
        for player in filterfalse(is_robot, prompt.asked):
            queue = self._recipients.queue(player)
            if (panel := queue.panel(panel_name(table))).prompt != _key(prompt):
                panel.prompt, panel.hushed = _key(prompt), self._can_wait(table, prompt)
                panel.urgent = panel.post_anew = player not in queued
                queue.reachable = True  # worth one more try

    def warn(self, seq: int, player: PlayerId, short: TimeIsShort) -> None:
        """The panel is posted anew with the warning in it, so that nothing is left behind."""
        asking = self._open.get(short.table)
        if (
            not asking
            or asking.prompt.id != short.prompt
            or asking.unshown_since
            or player in asking.answered
        ):
            return
        fmt, panel = (
            self._recipients.fmt(player),
            self._recipients.queue(player).panel(panel_name(short.table)),
        )
        panel.prompt, panel.hushed = _key(asking.prompt), self._can_wait(short.table, asking.prompt)
        panel.call_out = fmt.say("seat.time_is_short", time=fmt.duration(short.seconds))
        panel.urgent = panel.post_anew = True
        panel.owed_since = panel.owed_since or seq

    def ask_in_the_chat(self, player: PlayerId) -> None:
        """They have left the live table, perhaps in the middle of a turn."""
        queue = self._recipients.queue(player)
        for table, asking in self._open.items():
            if player in asking.prompt.asked and player not in asking.answered:
                panel = queue.panel(panel_name(table))
                panel.prompt, panel.hushed = _key(asking.prompt), self._can_wait(table, asking.prompt)
                panel.urgent = panel.post_anew = queue.reachable = asking.is_handed_over = True

    def follow_up(self) -> None:
        """Whoever has left the live table and cannot be reached in private is asked in the group."""
        for table, asking in self._open.items():
            asking.is_handed_over = asking.is_handed_over and not self._is_shown(table, asking)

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

    def _withdraw(self, table: TableId | None, prompt: Prompt | None, answered: frozenset[PlayerId]) -> None:
        """A prompt or a warning that is overtaken before it could be sent makes no sound."""
        for reader, queue in self._recipients.queues.items():
            panel = queue.panels.get(panel_name(table))
            if panel and panel.urgent:
                is_gone = prompt is None or panel.prompt != _key(prompt)
                if is_gone or (panel.call_out and reader in answered):
                    panel.calm_down()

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
        if (in_group := recipients.group.panel(name)).prompt != _key(asking.prompt):
            in_group.prompt, in_group.urgent = _key(asking.prompt), True
            in_group.hushed = self._can_wait(table, asking.prompt)
            # A mention takes a new message, which the group can afford once a hand for each player.
            if unaware := [p for p in unreachable if self._called_out.get(p, 0) != asking.hand][
                :MOST_MENTIONS
            ]:
                self._called_out |= dict.fromkeys(unaware, asking.hand)
                in_group.post_anew = True
                in_group.call_out = call_out(recipients.fmt(None), unaware, recipients.people)
            recipients.group.flush()
        return not in_group.urgent

    def _page_shows(self, player: PlayerId, table: TableId | None) -> bool:
        return PromptShown(table, *_key(self._open[table].prompt)) in self.watchers.get(player, ())

    def _can_wait(self, table: TableId | None, prompt: Prompt) -> bool:
        """At night a prompt makes a sound only for someone who is sitting at a table with a short clock."""
        return self._recipients.night and (table is None or prompt.seconds >= HOUR)


def _key(prompt: Prompt) -> tuple[int, int]:
    return prompt.id, prompt.restarts


def _has_answered(seat: SeatView) -> bool:
    """For a prompt that several share. A turn's prompt is gone once it is answered."""
    table = seat.table
    if table.turn:
        return False
    if table.tournament:
        return seat.player not in table.tournament.awaited
    if seat.choosing:
        return seat.choosing.done
    if seat.showing and table.phase is Phase.SHOWING:
        return seat.showing.done
    return seat.accusing is not None and seat.accusing.accused is not None
