"""The places in games' logs that are kept for front ends. No log is trimmed past one."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.schema import cursors, games
from shared.model.units import GameId

_OF_THE_GAME = cursors.c.game_id == bindparam("game")
_OF_THE_FRONT_END = cursors.c.front_end == bindparam("owner")
_EVERY = select(cursors.c.position, cursors.c.kept).where(_OF_THE_GAME)
_FIND = _EVERY.where(_OF_THE_FRONT_END)
_SAVE = update(cursors).where(_OF_THE_GAME, _OF_THE_FRONT_END)
_BEHIND = (
    select(games.c.id, games.c.last_notice, cursors.c.position, cursors.c.kept)
    .join(cursors)
    .where(games.c.has_log, games.c.playground == bindparam("playground"), _OF_THE_FRONT_END)
    .where((cursors.c.position < games.c.last_notice) | (cursors.c.kept != ""))
)


@dataclass(frozen=True, slots=True)
class Cursor:
    position: int
    """Every notice up to this one has been dealt with."""
    kept: frozenset[int] = frozenset()
    """Except these."""

    @property
    def done_through(self) -> int:
        return min(self.kept) - 1 if self.kept else self.position

    def wants(self, seq: int) -> bool:
        return seq > self.position or seq in self.kept

    def moved(self, position: int, kept: Collection[int]) -> "Cursor":
        """What was once dealt with never comes back, so a late repeat does no harm.

        >>> Cursor(5, frozenset({2, 4})).moved(3, [1, 3])
        Cursor(position=5, kept=frozenset({4}))
        """
        still = {seq for seq in kept if seq <= position and self.wants(seq)}
        return Cursor(max(position, self.position), frozenset(still | {s for s in self.kept if s > position}))


async def add(tx: AsyncConnection, game: GameId, front_end: str) -> None:
    await tx.execute(insert(cursors), {"game_id": game, "front_end": front_end, "position": 0, "kept": ""})


async def find(tx: AsyncConnection, game: GameId, front_end: str) -> Cursor | None:
    row = (await tx.execute(_FIND, {"game": game, "owner": front_end})).first()
    return None if row is None else _cursor(*row)


async def every(tx: AsyncConnection, game: GameId) -> list[Cursor]:
    return [_cursor(*row) for row in await tx.execute(_EVERY, {"game": game})]


async def save(tx: AsyncConnection, game: GameId, front_end: str, cursor: Cursor) -> None:
    kept = " ".join(map(str, sorted(cursor.kept)))
    await tx.execute(_SAVE, {"game": game, "owner": front_end, "position": cursor.position, "kept": kept})


async def behind(
    tx: AsyncConnection, front_end: str, *, playground: bool
) -> dict[GameId, tuple[Cursor, int]]:
    """Those that want something, each with the last notice that it wants."""
    found = {}
    for game, last, position, kept in await tx.execute(
        _BEHIND, {"owner": front_end, "playground": playground}
    ):
        cursor = _cursor(position, kept)
        found[game] = cursor, last if last > position else max(cursor.kept)
    return found


def _cursor(position: int, kept: str) -> Cursor:
    return Cursor(position, frozenset(map(int, kept.split())))
