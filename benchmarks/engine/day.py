"""A day of play by computer players, on a clock that the benchmark moves, with one game after another."""

from itertools import cycle

from redis.asyncio import Redis

from benchmarks.engine.play import Game
from benchmarks.engine.stand import Stores, engine_on
from benchmarks.figures import Figure
from shared.model.game import Format, Job
from shared.model.units import HOUR
from shared.model.wire import ClockMove
from tests.chat.base_server import NOON

_STEP = 10
"""Seconds. No computer player thinks for longer, so each table moves at every step."""
_FORMATS = (Format.BLITZ, Format.FORUM, Format.BLITZ)


async def measure(stores: Stores, *, hours: int = 24, games: int = 3) -> list[Figure]:
    memory, keys, formats, finished = list[float](), list[int](), cycle(_FORMATS), 0
    async with (
        engine_on(stores, playground="true", clock_start=NOON, seed="day") as stand,
        Redis.from_url(stores.redis_url) as redis,
    ):
        client = stand.client
        playing = [await Game(client).begin_among_computers(next(formats)) for _ in range(games)]
        for step in range(1, hours * HOUR // _STEP + 1):
            await client.move_clock(ClockMove(_STEP))
            if step % 6 == 0:
                for job in Job:
                    for due in await client.due_games(job):
                        await client.run_job(job, due)
                for place, game in enumerate(playing):
                    if (await game.deliver()).finale:
                        playing[place], finished = (
                            await Game(client).begin_among_computers(next(formats)),
                            finished + 1,
                        )
            if step * _STEP % HOUR == 0:
                memory.append(stand.megabytes)
                keys.append(await redis.dbsize())
    return [
        Figure("games finished", finished),
        *(
            Figure(f"memory after {hour} h, MB", round(memory[hour - 1], 1))
            for hour in (1, *range(6, hours + 1, 6))
        ),
        Figure(
            "  its growth in the second half, MB", round(memory[-1] - memory[hours // 2 - 1], 1), at_most=2
        ),
        Figure("Redis keys after 1 h", keys[0]),
        Figure("  the most after any later hour", max(keys), at_most=keys[0]),
    ]
