"""The places in games' logs that are kept for front ends. No log is trimmed past one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.schema import cursors, games
from shared.model.units import GameId
from shared.model.wire import Acknowledgement

_OF_THE_GAME = cursors.c.game_id == bindparam("game")
_OF_THE_FRONT_END = cursors.c.front_end == bindparam("owner")
_EVERY = select(cursors.c.position, cursors.c.kept).where(_OF_THE_GAME)
_FIND = _EVERY.where(_OF_THE_FRONT_END)
_LOCK = (
    select(games.c.id, games.c.last_notice, cursors.c.position, cursors.c.kept)
    .join(cursors)
    .where(games.c.id.in_(bindparam("games", expanding=True)), _OF_THE_FRONT_END)
    .where(games.c.playground == bindparam("playground"))
    .order_by(games.c.id)
    .with_for_update(of=cursors)
)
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


async def move(
    tx: AsyncConnection, front_end: str, to: Mapping[GameId, Acknowledgement], *, playground: bool
) -> list[GameId]:
    """Returns those of the games in which it has one."""
    found = await tx.execute(_LOCK, {"games": list(to), "owner": front_end, "playground": playground})
    rows = []
    for game, last, position, kept in found.all():
        moved = _cursor(position, kept).moved(min(to[game].cursor, last), to[game].kept)
        still = " ".join(map(str, sorted(moved.kept)))
        rows.append({"game": game, "owner": front_end, "position": moved.position, "kept": still})
    if rows:
        await tx.execute(_SAVE, rows)
    return [row["game"] for row in rows]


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
