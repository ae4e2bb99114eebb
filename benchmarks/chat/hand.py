"""Six players who answer at once call hold'em hands down at a blitz's table."""

from itertools import pairwise

from benchmarks.chat.guessers import Guessers
from benchmarks.chat.phones import Phones, floods
from benchmarks.chat.players import HAND_GAP, SHOW_FLOOR, Ask, Players, Table, hand_in
from benchmarks.figures import Figure, percentile

_WEIGHING = 10
"""Seconds that accusers take when there are onlookers, who would otherwise have no time to guess."""


async def run(phones: Phones, hands: int, onlookers: int) -> list[Figure]:
    group = (await phones.api("groups", title="One table"))["id"]
    people = [await phones.newcomer(f"Player {number}") for number in range(1, 7)]
    await (guessers := Guessers(phones, group)).gather(onlookers)
    for command in ("/newgame blitz", f"/set hand_gap {HAND_GAP}s", f"/set show_floor {SHOW_FLOOR}s"):
        await phones.type(people[0], group, command)
    for person in people:
        await phones.press(person, await phones.button(group, "Join"))
    await phones.type(people[0], group, "/begin")

    players = Players(phones, [Table(people)], think=lambda: 0, weigh=_WEIGHING * bool(onlookers))
    async with guessers.guessing():
        await players.play_until(lambda: bool(players.prompts) and players.prompts[-1].hand > hands)

    calls, prompts = players.calls, players.prompts
    deals = [next(call.at for call in calls if hand_in(call) == hand) for hand in range(1, hands + 2)]
    to_showdown = (
        max(each.at for each in prompts if each.hand == hand and each.ask is Ask.SHOW) - dealt
        for hand, dealt in enumerate(deals[:-1], start=1)
    )
    posts = [call.at for call in calls if call.chat == group and call.is_new_message]
    posted = (sum(start <= at < end for at in posts) for start, end in pairwise(deals))
    waits = [each.late for each in prompts if each.after_a_press and each.late is not None]
    return [
        Figure("hands", hands),
        Figure("deal to showdown, slowest hand, s", max(to_showdown), 20),
        Figure("new group messages, most in a hand", max(posted), 3),
        Figure("press to the next prompt, median, s", percentile(waits, 0.5), 0.3),
        Figure("press to the next prompt, longest, s", max(waits)),
        *guessers.figures,
        floods(calls),
    ]
