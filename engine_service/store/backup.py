"""A whole database at one moment, as a file that either SQLite or PostgreSQL can be restored from.

The file is a ZIP. `README.txt` is for whoever finds it. Every other member is encrypted with the storage key:
`contents` has the stored format and the SHA-256 of each batch of rows, in the order in which they load.
"""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader, FileIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from sqlalchemy import Integer, Table, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store import damage, pages, revisions, schema
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.schema import IS_OPEN, REVISION, erasures, games, parked_updates
from shared import owner_only_files
from shared.model.game import Status

LARGEST_MEMBER = 64 << 20
LARGEST_INDEX = 8 << 20
"""The ZIP's list of members. That is room for some 70 million rows."""
_README = (
    "A backup of a liarpoker server, for `liarpoker restore`. It cannot be read without the storage key.\n"
)
_MALFORMED = (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error)


class Damaged(Exception):
    """It was cut short or changed, or never was a backup."""


class Oversized(Damaged):
    pass


@dataclass(frozen=True, slots=True)
class Batch:
    member: str
    table: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a database has come. If this has not changed, no game has."""

    milestones: int
    """Games opened, begun and ended."""
    steps: int
    last_erasure: float | None


@dataclass(frozen=True, slots=True)
class Contents:
    revision: int
    made_at: float
    batches: tuple[Batch, ...]
    progress: Progress | None = None
    """None for a database that was about to be migrated."""
    damage: tuple[str, ...] = ()
    """What was wrong with the database already."""


async def progress(tx: AsyncConnection) -> Progress:
    passed = 1 + (games.c.status != Status.LOBBY).cast(Integer) + (~IS_OPEN).cast(Integer)
    last_erasure = select(func.max(erasures.c.at)).scalar_subquery()
    milestones, steps, erased = (
        await tx.execute(select(func.sum(passed), func.sum(games.c.version), last_erasure))
    ).one()
    return Progress(int(milestones or 0), int(steps or 0), erased)


async def write(
    tx: AsyncConnection,
    codec: Codec,
    file: Path,
    made_at: float,
    draft_prefix: str = owner_only_files.DRAFT,
    replacing: Contents | None = None,
) -> Contents:
    """By the database's own schema, so that one can be backed up before it is migrated.

    The file appears only once it has been read back. One that replaces another keeps its place among the
    backups, as the last before a migration or as one of a damaged database.
    """
    revision, batches, damaged = await revisions.stored(tx), list[Batch](), await damage.in_the_file(tx)
    with owner_only_files.drafting(file, draft_prefix) as draft:
        with ZipFile(draft, "w") as archive:
            tables = (each for each in await pages.stored_tables(tx) if each.name != parked_updates.name)
            for table in tables:
                async for rows in pages.of(tx, table):
                    damaged += [] if damaged else list(damage.in_rows(codec, table, rows))[:1]
                    text = json.dumps(list(map(dict, rows)), default=lambda blob: b64encode(blob).decode())
                    encrypted = codec.encrypt_bytes(zlib.compress(text.encode(), 1))
                    batches.append(Batch(f"rows/{len(batches)}", table.name, _sha256(encrypted)))
                    archive.writestr(batches[-1].member, encrypted)
            is_to_be_migrated = replacing.progress is None if replacing else revision < REVISION
            reached = None if is_to_be_migrated else await progress(tx)
            damaged = list(replacing.damage) if replacing and replacing.damage else damaged
            contents = Contents(revision, made_at, tuple(batches), reached, tuple(damaged))
            archive.writestr("contents", codec.encrypt(Contents, contents))
            archive.writestr("README.txt", _README)
        with opened(draft, codec) as written:
            written.check()
    return contents


class Backup:
    def __init__(self, archive: ZipFile, codec: Codec) -> None:
        self._archive = archive
        self._codec = codec
        with _checked():
            self.contents = codec.decrypt(Contents, self._member("contents"))

    def check(self) -> None:
        for batch in self.contents.batches:
            self._rows(batch)

    def rows_of(self, table: Table) -> Iterator[dict[str, Any]]:
        for batch in self.contents.batches:
            yield from self._rows(batch) if batch.table == table.name else ()

    async def load(self, tx: AsyncConnection) -> None:
        await self.load_as_it_was(tx)
        await revisions.upgrade(tx, REVISION)

    async def load_as_it_was(self, tx: AsyncConnection) -> None:
        """Replaces the schema with the backup's own, and fills it."""
        await revisions.drop_schema(tx)
        await revisions.upgrade(tx, self.contents.revision)
        tables = {table.name: table for table in await pages.stored_tables(tx)}
        for batch in self.contents.batches:
            await tx.execute(insert(tables[batch.table]), self._rows(batch))
        if tx.dialect.name == "postgresql":
            for table in tables.values():
                await _count_on(tx, table)

    def _rows(self, batch: Batch) -> list[dict[str, Any]]:
        with _checked():
            if _sha256(encrypted := self._member(batch.member)) != batch.sha256:
                raise Damaged
            binary = pages.encrypted_columns(schema.metadata.tables[batch.table])
            return [
                row | {name: b64decode(row[name]) for name in binary if row.get(name) is not None}
                for row in json.loads(zlib.decompress(self._codec.decrypt_bytes(encrypted)))
            ]

    def _member(self, name: str) -> bytes:
        member = self._archive.getinfo(name)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others unbounded
            raise Damaged
        if member.file_size > LARGEST_MEMBER:
            raise Oversized
        with self._archive.open(member) as stream:
            return stream.read(member.file_size)


@contextmanager
def opened(file: Path, codec: Codec) -> Iterator[Backup]:
    """Raises `Damaged`, `Unreadable` for another key, or `OSError`."""
    with _Bounded(FileIO(file)) as stream:
        with _checked():
            archive = ZipFile(stream)
        stream.most = LARGEST_MEMBER
        with archive:
            yield Backup(archive, codec)


def contents_of(file: Path, codec: Codec) -> Contents | None:
    """None unless it is a backup under this key."""
    try:
        with opened(file, codec) as found:
            return found.contents
    except (Damaged, Unreadable, OSError):
        return None


async def is_in_use(tx: AsyncConnection) -> bool:
    """One that has only been migrated, or served without a game, is not."""
    return bool(await revisions.stored(tx) and await tx.scalar(select(func.count()).select_from(games)))


class _Bounded(BufferedReader):
    """zipfile reads a ZIP's index in one piece, however large it claims to be."""

    most = LARGEST_INDEX

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > self.most:
            raise Oversized
        return super().read(size)


@contextmanager
def _checked() -> Iterator[None]:
    try:
        yield
    except _MALFORMED as error:
        raise Damaged from error


def _sha256(encrypted: bytes) -> str:
    return hashlib.sha256(encrypted).hexdigest()


async def _count_on(tx: AsyncConnection, table: Table) -> None:
    """PostgreSQL's sequences know nothing of rows that were inserted with their ids."""
    if (column := table.autoincrement_column) is not None and isinstance(column.type, Integer):
        await tx.execute(
            select(func.setval(func.pg_get_serial_sequence(table.name, column.name), func.max(column)))
        )
