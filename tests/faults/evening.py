"""Groups that play one game after another until the faults are over, whatever it is that runs the parts."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from shared.client import EngineUnavailable
from tests.faults.hosts import Host
from tests.faults.pages import PagePlayer
from tests.faults.players import Phones, Player, Told


@dataclass
class Evening:
    client: object
    network: object
    phones: Phones
    gremlin: object
    stalled_after: float
    """Seconds in which no press is acknowledged."""
    turn_time: int
    """Long enough that no turn runs out, unless an outage is charged or a prompt is lost."""
    blitz_time: int = 0
    """A blitz that keeps its time cannot be hurried."""
    notes: list = field(default_factory=list)

    @property
    def is_late(self):
        """The faults are over, so everyone goes all-in to finish."""
        return self.gremlin.is_done


async def gather(evening, formats, size, seed):
    phones, players = evening.phones, []
    for name in ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay")[:size]:
        user = (await phones.api("users", name=name))["id"]
        await phones.type(user, user, "/start")
        players.append(Player(user, name, phones, Random(f"{seed} {user}"), evening))
    return Host(formats, (await phones.api("groups", title=formats[0]))["id"], players, evening)


async def play(evening, hosts, *, chat_only=False):
    """Returns what went wrong. The first of each group has only the chat."""
    players = {player.id: player for host in hosts for player in host.players}
    pages = [PagePlayer(player, evening) for host in hosts for player in host.players[1:] if not chat_only]
    async with asyncio.TaskGroup() as tasks:
        lasting = [
            tasks.create_task(each)
            for each in (evening.phones.watch(players), *(p.play() for p in (*players.values(), *pages)))
        ]
        games = [tasks.create_task(_see_through(evening, host)) for host in hosts]
        await asyncio.wait(games)
        delivered = await _all_delivered(evening.client)
        for task in lasting:
            task.cancel()
    return [problem for game in games if (problem := game.result())] + (
        [] if delivered else ["notices are stuck"]
    )


async def _see_through(evening, host):
    users, playing, done = {player.id for player in host.players}, asyncio.create_task(host.run()), -1
    gremlin, struck = evening.gremlin, 0
    while not (await asyncio.wait([playing], timeout=evening.stalled_after))[0]:
        before, done = done, sum(note.told is Told.DONE and note.user in users for note in evening.notes)
        if done == before:
            playing.cancel()
            last = [each.text for each in evening.phones.sent if each.chat in users][-4:]
            return f"play stalled in group {host.group} after {last}"
        if struck == (struck := len(gremlin.strikes)) and not gremlin.is_done:
            playing.cancel()
            return f"the faults have stopped, at {gremlin.waiting_for}"
    return playing.result()


async def _all_delivered(client):
    for _ in range(600):
        with suppress(EngineUnavailable):
            if not (await client.status()).undelivered:
                return True
        await asyncio.sleep(0.5)
    return False
