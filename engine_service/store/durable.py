"""A game's rows in SQL: its lock, its state, and all that one step writes."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from sqlalchemy import Executable, Insert, Table, bindparam, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.rules import game as rules
from engine_service.rules.room.state import Game, State
from engine_service.rules.room.step import Outcome
from engine_service.store import batch, front_ends, journal, log, parts, people, schema
from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.front_ends import FrontEnd
from engine_service.store.parts import Changes, Parts
from engine_service.store.schema import Row, barred, clubs, games, gms, notices, players, tables
from shared.model.game import Status
from shared.model.units import ClubId, GameId, PlayerId, Seconds, Time

_ITS_FRONT_END = (schema.front_ends.c.playground == games.c.playground) & (
    schema.front_ends.c.name == games.c.front_end
)
WITH_FRONT_ENDS = games.join(schema.front_ends, _ITS_FRONT_END)
_HEAD = games.c["status", "version", "stamp", "last_notice", "chapter", "has_log", "restored_at", "downtime"]
_READ = (
    select(*_HEAD, *front_ends.COLUMNS)
    .select_from(WITH_FRONT_ENDS)
    .where(games.c.id == bindparam("game"), games.c.playground == bindparam("playground"))
)
# FOR NO KEY UPDATE, so that adding a row that only refers to the game, such as a panel, need not wait.
_LOCK = _READ.with_for_update(of=games, key_share=True)
_LOCK_IF_FREE = _READ.with_for_update(of=games, key_share=True, skip_locked=True)
_LOCK_IF_THEIRS = _LOCK.where(
    exists().where(players.c.game_id == bindparam("game"), players.c.id == bindparam("member"))
    | exists().where(gms.c.game_id == bindparam("game"), gms.c.player_id == bindparam("member"))
)


class NoSuchGame(Exception):
    pass


@dataclass(frozen=True, slots=True)
class GameRow:
    id: GameId
    status: Status
    version: int
    stamp: str
    last_notice: int
    chapter: int
    has_log: bool
    restored_at: Time | None
    downtime: Seconds
    """How much of its front end's outages it has had back."""
    front_end: FrontEnd
    """It comes with the row, since every step has to know whether clocks run."""


async def create_club(tx: AsyncConnection, *, playground: bool) -> ClubId:
    return await _insert(tx, insert(clubs).values(playground=playground))


async def create(
    tx: AsyncConnection, front_end: str, club: ClubId | None, title: bytes, *, playground: bool
) -> GameId:
    """A row for the first `save` to fill, in the same transaction."""
    downtime = select(schema.front_ends.c.downtime).filter_by(playground=playground, name=front_end)
    row = insert(games).values(
        playground=playground,
        club_id=club,
        front_end=front_end,
        status=Status.LOBBY,
        paused=False,
        version=0,
        stamp="new",
        state=b"",
        last_notice=0,
        title=title,
        downtime=downtime.scalar_subquery(),
    )
    return await _insert(tx, row)


async def read(tx: AsyncConnection, game: GameId, *, playground: bool) -> GameRow:
    return await _row(tx, _READ, {"game": game, "playground": playground})


async def lock(
    tx: AsyncConnection, game: GameId, member: PlayerId | None = None, *, wait: bool = True, playground: bool
) -> GameRow:
    """Makes this transaction the game's one writer. On SQLite it already is.

    With `member`, it finds only a game that they have joined or run. Without `wait`, only one that is free.
    """
    query = _LOCK_IF_THEIRS if member is not None else _LOCK if wait else _LOCK_IF_FREE
    return await _row(tx, query, {"game": game, "member": member, "playground": playground})


async def note_downtime(tx: AsyncConnection, game: GameId, downtime: Seconds) -> None:
    await tx.execute(update(games).filter_by(id=game).values(downtime=downtime))


async def note_restore(tx: AsyncConnection, game: GameId, chapters_skipped: int, at: Time) -> None:
    restored = update(games).values(chapter=games.c.chapter + chapters_skipped, restored_at=at)
    await tx.execute(restored.filter_by(id=game))


async def title(tx: AsyncConnection, codec: Codec, game: GameId) -> str:
    blob = await tx.scalar(select(games.c.title).where(games.c.id == game))
    return codec.decrypt(str, blob) if blob else ""


async def load(tx: AsyncConnection, game: GameId) -> Parts:
    header = (await tx.execute(select(games.c.state).where(games.c.id == game))).scalar_one()
    found = {parts.GAME: header}
    for rows, name in ((tables, parts.table_part), (players, parts.player_part)):
        query = select(rows.c.id, rows.c.state).where(rows.c.game_id == game, rows.c.state.is_not(None))
        found.update((name(number), blob) for number, blob in await tx.execute(query))
    return found


async def save(
    tx: AsyncConnection,
    codec: Codec,
    head: GameRow,
    before: State,
    outcome: Outcome,
    changes: Changes,
    entries: Sequence[log.Entry],
    now: Time,
    receipt: Row | None,
) -> GameRow:
    new = replace(
        head, status=outcome.state.game.status, version=head.version + 1, stamp=secrets.token_hex(8)
    )
    if entries:
        new = replace(new, last_notice=entries[-1].seq, chapter=entries[-1].chapter, has_log=True)
    row: dict[str, object] = {
        "version": new.version,
        "stamp": new.stamp,
        "last_notice": new.last_notice,
        "chapter": new.chapter,
    }
    if new.has_log != head.has_log:
        row["has_log"] = True
    if parts.GAME in changes:
        row |= {"state": changes[parts.GAME], **_searchable(outcome.state.game)}
    after = outcome.state
    if before.game.joining and not after.game.joining:
        await tx.execute(delete(barred).filter_by(game_id=head.id))
    if closed := before.tables.keys() - after.tables.keys():
        await tx.execute(delete(tables).where(tables.c.game_id == head.id, tables.c.id.in_(closed)))
    await _note_comings_and_goings(tx, codec, head.id, before.game, after.game)
    appointed = set(after.game.gms).difference(before.game.gms if head.version else ())
    rows: dict[Table, list[Row]] = {
        gms: [{"game_id": head.id, "player_id": gm} for gm in appointed],
        tables: _table_rows(head.id, after, changes),
        players: _player_rows(head.id, before, after, changes),
        **journal.rows_for(codec, head.id, new.version, outcome, now),
        notices: log.rows_for(codec, head.id, entries),
    }
    await batch.write(tx, head.id, head.version, row, rows, receipt)
    return new


async def _insert(tx: AsyncConnection, row: Insert) -> int:
    """Returns its id. Not by RETURNING, which SQLite has only since 3.35."""
    return int(cast("tuple[int]", (await tx.execute(row)).inserted_primary_key)[0])


async def _row(tx: AsyncConnection, query: Executable, values: Mapping[str, Any]) -> GameRow:
    if (row := (await tx.execute(query, values)).first()) is None:
        raise NoSuchGame(values["game"])
    status, *own = row[: len(_HEAD)]
    return GameRow(values["game"], Status(status), *own, FrontEnd(*row[len(_HEAD) :]))  # type: ignore[call-arg]


async def _note_comings_and_goings(
    tx: AsyncConnection, codec: Codec, game: GameId, before: Game, after: Game
) -> None:
    if before is after:
        return
    for gm in (dismissed := set(before.gms).difference(after.gms)):
        await tx.execute(delete(gms).filter_by(game_id=game, player_id=gm))
    # Notices name them, even if they never play.
    for person in sorted(dismissed.union(after.onlookers - before.onlookers)):
        row = {"game_id": game, "id": person, "state": None, "playing": False, "seated": False}
        await tx.execute(insert_if_new(tx, players), row)
    # By their Telegram id too, since someone who is erased comes back with a new id of ours.
    if removed := after.removed[len(before.removed) :]:
        for each in (await people.look_up(tx, codec, removed)).values():
            await people.bar(tx, codec, game, each.telegram_id)


def _searchable(game: Game) -> dict[str, object]:
    job, job_at = rules.next_job(game) or (None, None)
    return {
        "status": game.status,
        "paused": game.stop is not None,
        "deadline": rules.game_deadline(game),
        "job": job,
        "job_at": job_at,
    }


def _table_rows(game: GameId, after: State, changes: Changes) -> list[Row]:
    return [
        {
            "game_id": game,
            "id": table.id,
            "state": changes[name],
            "deadline": table.deadline,
            "warn_at": table.wait and table.wait.warn_at,
        }
        for table in after.tables.values()
        if (name := parts.table_part(table.id)) in changes
    ]


def _player_rows(game: GameId, before: State, after: State, changes: Changes) -> list[Row]:
    rows: list[Row] = []
    for number in {*before.players, *after.players}:
        if (name := parts.player_part(number)) in changes:
            player = after.players.get(number)
            playing = player is not None and player.retired is None
            seated = player is not None and player.table is not None
            rows.append(
                {"game_id": game, "id": number, "state": changes[name], "playing": playing, "seated": seated}
            )
    return rows
