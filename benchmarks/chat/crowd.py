"""Sixty players at a blitz's seven tables answer in 1 to 10 s. One hand in two ends in a verdict.

A player's sounds in a hand are those of their private chat and of the group, from their first message about
it to their first about the next. The group is looked at twice a second, and a live message there is stale
from the first move that was made after it last changed.
"""

import asyncio
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from statistics import median
from time import monotonic

from benchmarks.chat.guessers import Guessers
from benchmarks.chat.phones import Call, Phones, floods
from benchmarks.chat.players import Players, Table, hand_in
from benchmarks.figures import Figure, percentile

_LOOK_EVERY = 0.5
_FOR_THE_ANSWERS = 60
"""Seconds in which the group is sent the answers to all those `/watch`."""


async def run(phones: Phones, seconds: int, field: int, onlookers: int) -> list[Figure]:
    group = (await phones.api("groups", title="A crowd"))["id"]
    people = [await phones.newcomer(f"Player {number}") for number in range(1, field + 1)]
    for command in (
        "/newgame blitz",
        "/set false_accuser_keeps 9/10",
        "/set gm_table_length 1h",
        "/set game_time none",
    ):
        await phones.type(people[0], group, command)
    join = await phones.button(group, "Join")
    for person in people:
        await phones.press(person, join)
    await (guessers := Guessers(phones, group)).gather(onlookers, in_private=True)
    await asyncio.sleep(_FOR_THE_ANSWERS * bool(onlookers))
    await phones.type(people[0], group, "/begin")

    think, end = partial(Random(1).uniform, 1, 10), monotonic() + seconds
    players = Players(phones, [Table(people)], think=think, accuse_every=2)
    watching = asyncio.create_task(_staleness(phones, group, players.moves, end))
    async with guessers.guessing():
        await players.play_until(lambda: monotonic() > end)
    stale = await watching

    sounds = [count for person in people for count in _sounds(players.calls, person, group)]
    verdicts = sum(
        call.text.count(" accuses ") for call in players.calls if call.chat == group and call.status == 200
    )
    return [
        Figure("betting moves", len(players.moves)),
        Figure("players' hands", len(sounds)),
        Figure("sounds in a hand, median", median(sounds), 1),
        Figure("sounds in a hand, mean", sum(sounds) / len(sounds)),
        Figure("sounds in a hand, most", max(sounds), 2),
        Figure("a live message in the group is stale, median, s", percentile(stale, 0.5)),
        Figure("a live message in the group is stale, most, s", max(stale), 20),
        Figure("verdicts in the group", verdicts),
        *guessers.figures,
        floods(players.calls),
    ]


def _sounds(calls: Sequence[Call], person: int, group: int) -> Iterator[int]:
    heard, hand = Counter[int](), None
    for call in calls:
        if call.chat == person and call.labels:
            hand = hand_in(call) or hand
        if hand and call.chat in (person, group):
            heard[hand] += call.is_new_message and call.loud
    return iter(heard.values())


async def _staleness(phones: Phones, group: int, moves: Sequence[float], end: float) -> list[float]:
    """Of the stalest live message at each look. With none at all, the group has had none of the moves."""
    seen: dict[int, tuple[str, float]] = {}
    stale = []
    while (now := monotonic()) < end:
        live = {
            each["message_id"]: each["text"]
            for each in (await phones.api(f"chats/{group}"))["messages"]
            if any("My cards" in button["text"] for row in each["buttons"] for button in row)
        }
        seen = {
            n: seen[n] if n in seen and seen[n][0] == text else (text, now) for n, text in live.items()
        } or seen
        missed = bisect_right(moves, min((at for _, at in seen.values()), default=0))
        stale.append(now - moves[missed] if missed < len(moves) else 0)
        await asyncio.sleep(_LOOK_EVERY)
    return stale
