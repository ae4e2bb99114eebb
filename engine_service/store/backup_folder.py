"""The folder of automatic backups: their names, their order, and which of them are kept."""

import errno
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from filelock import FileLock

from engine_service.store import backup
from engine_service.store.backup import Contents
from engine_service.store.codec import Codec
from shared.model.units import DAY, HOUR

DRAFT = ".automatic-"
_NAME = re.compile(r"auto-(\d+)-\d{8}-\d{6}\.backup")
"""The number gives the order, whatever the system clock does."""
_NEWEST = 3
_PERIODS = ((HOUR, 6), (DAY, 7), (7 * DAY, 4))
"""Of so many hours, days and weeks that have a backup, the last one stays."""
_SPARE = 100 << 20
"""Bytes that a backup leaves free, since the database may be on the same disk."""


@dataclass(frozen=True, slots=True)
class KeptBackup:
    file: Path
    contents: Contents


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def files(self) -> list[Path]:
        """Also those that were put here by hand."""
        return sorted(self.path.glob("*.backup"), reverse=True)

    def automatic(self) -> list[Path]:
        """Newest first."""
        return sorted(filter(_number, self.files()), key=_number, reverse=True)

    def kept(self, codec: Codec) -> Iterator[KeptBackup]:
        """The automatic ones that this key opens, newest first. No other file is ever deleted."""
        for file in self.automatic():
            if contents := backup.contents_of(file, codec):
                yield KeptBackup(file, contents)

    def next_file(self, now: float) -> Path:
        number = max(map(_number, self.files()), default=0) + 1
        return self.path / f"auto-{number:06}-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}.backup"

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """Engines may share the folder. Without `wait`, raises `TimeoutError` while another has it."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.path / ".lock", mode=0o600, blocking=wait):
            for abandoned in self.path.glob(f"{DRAFT}*"):
                (shutil.rmtree if abandoned.is_dir() else Path.unlink)(abandoned)
            yield

    def make_room(self, codec: Codec) -> None:
        """For one more like the last, by giving up the oldest if need be. Two always stay."""
        kept = list(self.kept(codec))
        needed, spared = _SPARE + sum(each.file.stat().st_size for each in kept[:1]), _last_sound(kept)
        old = [each for each in kept[2:] if each not in spared]
        if shutil.disk_usage(self.path).free + sum(each.file.stat().st_size for each in old) < needed:
            raise OSError(errno.ENOSPC, f"less than {needed >> 20} MB is free")
        while old and shutil.disk_usage(self.path).free < needed:
            old.pop().file.unlink()

    def thin_out(self, codec: Codec) -> None:
        kept = list(self.kept(codec))
        staying = worth_keeping(kept)
        for each in kept:
            if each.file not in staying:
                each.file.unlink()


def worth_keeping(newest_first: Sequence[KeptBackup]) -> set[Path]:
    """Age alone deletes nothing, so a server that stands idle keeps what it has."""
    staying = [*newest_first[:_NEWEST], *_last_sound(newest_first)]
    staying += islice((each for each in newest_first if each.contents.progress is None), 1)
    for period, count in _PERIODS:
        last_of: dict[float, KeptBackup] = {}
        for each in newest_first:
            last_of.setdefault(each.contents.made_at // period, each)
        staying += islice(last_of.values(), count)
    return {each.file for each in staying}


def _last_sound(newest_first: Sequence[KeptBackup]) -> list[KeptBackup]:
    return [each for each in newest_first if not each.contents.damage][:1]


def _number(file: Path) -> int:
    return int(named[1]) if (named := _NAME.fullmatch(file.name)) else 0
