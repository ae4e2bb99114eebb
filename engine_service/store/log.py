"""Each game's log: its notices in order, moves included, which any front end can follow.

`seq` counts every notice, also one that a secret choice caused, so it is for front ends that serve all the
players. A viewer is told only the `chapter`, which rises by one with each notice that everybody may see.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.schema import Row, games, notices
from shared.model.notices import GameChanged, MoveMade, Notice, TableChanged
from shared.model.units import GameId

CHAPTERS_KEPT = 200
"""About seven hands. A viewer who is further behind gets a new snapshot."""

_OF_THE_GAME = notices.c.game_id == bindparam("game")
_AFTER = (
    select(*notices.c["seq", "chapter", "notice"])
    .where(_OF_THE_GAME, notices.c.seq > bindparam("after"))
    .order_by(notices.c.seq)
)
_WITHOUT_MOVES = _AFTER.where(~notices.c.is_move)
_SINCE_A_CHAPTER = _AFTER.where(notices.c.chapter >= bindparam("chapter"))


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int
    chapter: int
    notice: Notice

    @property
    def is_move(self) -> bool:
        return isinstance(self.notice.news, MoveMade)

    @property
    def is_redraw(self) -> bool:
        return isinstance(self.notice.news, GameChanged | TableChanged)


def numbered(new: Sequence[Notice], seq: int, chapter: int) -> list[Entry]:
    """After the log's last entry, which has that `seq` and `chapter`."""
    entries = []
    for seq_of_this, notice in enumerate(new, start=seq + 1):
        chapter += notice.to is None and not isinstance(notice.news, GameChanged | TableChanged)
        entries.append(Entry(seq_of_this, chapter, notice))
    return entries


def rows_for(codec: Codec, game: GameId, entries: Sequence[Entry]) -> list[Row]:
    return [
        {
            "game_id": game,
            "seq": entry.seq,
            "notice": codec.encrypt(Notice, entry.notice),
            "at": time.time(),
            "chapter": entry.chapter,
            "is_move": entry.is_move,
        }
        for entry in entries
    ]


async def without_moves(tx: AsyncConnection, codec: Codec, game: GameId, after: int) -> list[Entry]:
    rows = await tx.execute(_WITHOUT_MOVES, {"game": game, "after": after})
    return [Entry(seq, chapter, codec.decrypt(Notice, blob)) for seq, chapter, blob in rows]


async def since(tx: AsyncConnection, codec: Codec, game: GameId, after: int, chapter: int) -> list[Entry]:
    rows = await tx.execute(_SINCE_A_CHAPTER, {"game": game, "after": after, "chapter": chapter})
    return [Entry(seq, chapter, codec.decrypt(Notice, blob)) for seq, chapter, blob in rows]


async def last_written_at(tx: AsyncConnection, game: GameId) -> float:
    return await tx.scalar(select(func.max(notices.c.at)).filter_by(game_id=game)) or 0


async def trim(tx: AsyncConnection, game: GameId, before_chapter: int, through_seq: int) -> None:
    old = delete(notices).filter_by(game_id=game)
    await tx.execute(old.where(notices.c.chapter < before_chapter, notices.c.seq <= through_seq))


async def drop(tx: AsyncConnection, game: GameId) -> None:
    await tx.execute(delete(notices).filter_by(game_id=game))
    await tx.execute(update(games).filter_by(id=game).values(has_log=False))
