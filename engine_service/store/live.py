"""The live copy of each game in Redis.

A copy carries the random stamp of the version that it holds, and counts only while SQL has the same
stamp. So Redis may be stale, emptied or down, and writes to it may come in any order.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import structlog
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from engine_service.store.parts import Parts, Patch
from engine_service.store.schema import REVISION
from shared import wakeup
from shared.model.units import HOUR, GameId

log = structlog.get_logger(__name__)

_STAMP, _LINKS = "stamp", "links:"
_KEPT_FOR = 24 * HOUR
_TIMEOUT = 1.0
_REST = 1.0
"""Seconds for which a Redis that failed is left alone, so that it does not slow every command."""

# ARGV: the stamp that the copy must have, then names.
_READ = """
if redis.call('HGET', KEYS[1], 'stamp') ~= ARGV[1] then return end
local found, seen = {}, {}
local function take(name)
    if seen[name] then return end
    seen[name] = true
    local blob, links = unpack(redis.call('HMGET', KEYS[1], name, 'links:' .. name))
    if blob then table.insert(found, {name, blob}) end
    for other in string.gmatch(links or '', '%S+') do take(other) end
end
for i = 2, #ARGV do take(ARGV[i]) end
return found
"""

# ARGV: the stamp that the copy must have ("" to replace it whole), its lifetime, a channel ("" for none) and
# a message for it, then names and values.
_WRITE = """
if ARGV[3] ~= '' then redis.call('PUBLISH', ARGV[3], ARGV[4]) end
if ARGV[1] == '' then
    redis.call('DEL', KEYS[1])
elseif redis.call('HGET', KEYS[1], 'stamp') ~= ARGV[1] then
    return 0
end
for i = 5, #ARGV, 2 do
    if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
    else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
end
redis.call('EXPIRE', KEYS[1], ARGV[2])
return 1
"""


class LiveGames:
    def __init__(self, url: str | None, namespace: str = "") -> None:
        """Without an address it keeps no copies, which suits a database that no engine serves."""
        self._redis = Redis.from_url(url, retry=Retry(NoBackoff(), 1)) if url else None
        self._namespace = namespace
        self._scripts = {text: self._redis.register_script(text) for text in (_READ, _WRITE) if self._redis}
        self._resting_until = 0.0
        self.failing = False

    async def aclose(self) -> None:
        if self._redis:
            await self._redis.aclose()

    async def read(self, game: GameId, stamp: str, names: Sequence[str]) -> Parts | None:
        """Those of the parts that exist, and all that they link to. None if no copy has this stamp."""
        found = await self._run(_READ, game, stamp, *names)
        return {name.decode(): blob for name, blob in found} if found else None

    async def read_all(self, game: GameId, stamp: str) -> Parts | None:
        found = await self._call(lambda redis: redis.hgetall(self._key(game)))
        copy = {name.decode(): blob for name, blob in (found or {}).items()}
        if copy.pop(_STAMP, None) != stamp.encode():
            return None
        return {name: blob for name, blob in copy.items() if not name.startswith(_LINKS)}

    async def patch(self, game: GameId, patch: Patch, stamp: str, for_front_end: str | None) -> bool | None:
        """Wakes those who listen. False if the patch does not fit the copy, and None if Redis is out."""
        return await self._write(game, patch, stamp, wakeup.channel(for_front_end))

    async def fill(self, game: GameId, whole: Patch, stamp: str) -> None:
        await self._write(game, whole, stamp, channel="")

    async def drop(self, game: GameId, stamp: str, for_front_end: str | None) -> None:
        """Redis keeps no key that has no field."""
        await self.patch(game, Patch(old_stamp="", changes={_STAMP: None}), stamp, for_front_end)

    async def _write(self, game: GameId, patch: Patch, stamp: str, channel: str) -> bool | None:
        fields: dict[str, str | bytes] = {_STAMP: stamp}
        fields |= {name: blob or b"" for name, blob in patch.changes.items()}
        fields |= {_LINKS + name: " ".join(others) for name, others in patch.links.items()}
        news = channel, f"{game} {stamp}"
        fitted = await self._run(_WRITE, game, patch.old_stamp, _KEPT_FOR, *news, *chain(*fields.items()))
        return None if fitted is None else bool(fitted)

    def _key(self, game: GameId) -> str:
        return f"liarpoker:{self._namespace}:{REVISION}:game:{game}"  # A migration outdates every copy.

    async def _run(self, script: str, game: GameId, *arguments: str | bytes | float) -> Any:
        return await self._call(lambda _: self._scripts[script]([self._key(game)], arguments))

    async def _call(self, command: Callable[[Redis], Any]) -> Any:
        if self._redis is None or time.monotonic() < self._resting_until:
            return None
        try:
            async with asyncio.timeout(_TIMEOUT):  # redis-py's own would start a task for each call
                result = await command(self._redis)
        except (RedisError, OSError) as error:
            if not self.failing:
                log.warning("Redis does not answer; playing from SQL", error=type(error).__name__)
            self.failing, self._resting_until = True, time.monotonic() + _REST
            return None
        self.failing = False
        return result
