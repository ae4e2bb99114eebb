"""Four private tables in one group. Players take 3 s to act, and every hand ends in a verdict."""

import re
from collections.abc import Iterator, Sequence
from time import monotonic, time

from benchmarks.chat.phones import Call, Phones, floods
from benchmarks.chat.players import HAND_GAP, SHOW_FLOOR, Ask, Players, Table
from benchmarks.figures import Figure, percentile

_TABLES, _THINK = 4, 3
_GRACE = 20
"""Seconds for which play goes on after the end, so that the last results can arrive."""


async def run(phones: Phones, seconds: int, seats: int) -> list[Figure]:
    group = (await phones.api("groups", title="Four tables"))["id"]
    people = [await phones.newcomer(f"Player {number}") for number in range(1, _TABLES * seats + 1)]
    tables = [Table(people[start : start + seats]) for start in range(0, len(people), seats)]
    await _begin(phones, group, people)
    for table in tables:
        await phones.type(table.players[0], table.players[0], "/table holdem")
    players = Players(phones, tables, think=lambda: _THINK, accuse_every=1)
    for tag, table in enumerate(tables, start=1):
        for guest in table.players[1:]:
            await phones.type(guest, guest, f"/sit table{tag}")

    end = monotonic() + seconds
    await players.play_until(lambda: monotonic() > end + _GRACE)

    late = [each.late for each in players.prompts if each.late is not None]
    owed = {(each.player, each.hand) for each in players.prompts if each.ask is Ask.ACCUSE and each.at < end}
    told = {(call.chat, hand): call.at for call in players.calls for hand in _verdicts_in(call)}
    hands = {hand for _, hand in owed}
    behind = [
        told[group, hand] - told[player, hand]
        for player, hand in owed
        if {(group, hand), (player, hand)} <= told.keys()
    ]
    pictures = [call for call in players.calls if call.is_new_message and call.method == "sendPhoto"]
    return [
        Figure("hands", len(hands)),
        Figure("prompts", len(late)),
        Figure("wait for a prompt, median, s", percentile(late, 0.5)),
        Figure("wait for a prompt, 95th percentile, s", percentile(late, 0.95), 1),
        Figure("wait for a prompt, longest, s", max(late)),
        Figure("results that did not reach a player", len(owed - told.keys()), 0),
        Figure("verdicts that did not reach the group", sum((group, hand) not in told for hand in hands), 0),
        Figure("the group behind the players with a verdict, most, s", max(behind, default=0)),
        Figure("pictures in the group", sum(call.chat == group for call in pictures)),
        Figure("tables that stopped playing", sum(table.pressed_at < end for table in tables), 0),
        floods(players.calls),
    ]


async def _begin(phones: Phones, group: int, people: Sequence[int]) -> None:
    """The GM's table is hours away, and no fine is heavy enough to empty a seat."""
    gm, hour = people[0], int(time() // 3600)
    settings = {
        "day_start": f"{hour % 24}:00",
        "gm_table_times": f"{(hour + 20) % 24}:00",
        "hand_gap": f"{HAND_GAP}s",
        "show_floor": f"{SHOW_FLOOR}s",
        "false_accuser_keeps": "9/10",
        "private_jackpots": "off",
    }
    await phones.type(gm, group, "/newgame championship")
    for name, value in settings.items():
        await phones.type(gm, group, f"/set {name} {value}")
    join = await phones.button(group, "Join")
    for person in people:
        await phones.press(person, join)
    await phones.type(gm, group, "/begin")


def _verdicts_in(call: Call) -> Iterator[int]:
    """A message may hold several results."""
    _, *parts = re.split(r"<b>Hand (\d+)</b>", call.text if call.status == 200 else "")
    for hand, text in zip(parts[::2], parts[1::2], strict=True):
        if " accuses " in text:
            yield int(hand)
