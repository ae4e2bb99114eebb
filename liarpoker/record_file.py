"""Reading a game's record from a file that anybody may have made, within a bounded time and memory."""

import gc
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from pydantic import ValidationError

from liarpoker import files
from shared.model.limits import LONGEST_TEXT
from shared.model.record import (
    Record,
    Recorded,
    RecordedList,
    RecordedLot,
    recorded_type,
)
from shared.type_adapters import adapter

_T = TypeVar("_T")

MAX_VALUES = 1_000_000
MAX_ENTRIES = 100_000
"""In `log`, and in `lots`."""
MAX_ITEMS = 5000
"""In any other array, or in an object."""
MAX_DECKS = 30_000
_LONG = ("log", "lots")


class NotARecord(Exception):
    pass


def parse(content: bytes) -> Record:
    """The entries are checked one by one, so that only the first fault is ever described."""
    text = files.text(content)
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise _too_much(f"{MAX_VALUES:,} values")
    gc.disable()  # JSON has no cycles, and searching a million values for them is slow.
    try:
        found = json.loads(text, object_pairs_hook=_checked)
    except (ValueError, RecursionError) as error:
        raise NotARecord(f"not a game's record, which is JSON: {error}") from None
    finally:
        gc.enable()
    if not isinstance(found, dict):
        raise NotARecord("not a game's record, which is a JSON object")
    long = {name: value for name in _LONG if isinstance(value := found.get(name), list)}
    record = replace(
        _as(Record, found | dict.fromkeys(long, ())),
        log=tuple(_log(long["log"])),
        lots=tuple(_as(RecordedLot, lot, "lots", n) for n, lot in enumerate(long.get("lots", ()))),
    )
    if sum(abs(e.last - e.first) + 1 for e in record.log if isinstance(e, RecordedList)) > MAX_DECKS:
        raise _too_much(f"{MAX_DECKS:,} sealed decks")
    return record


def _log(entries: list[object]) -> Iterator[Recorded]:
    for number, entry in enumerate(entries):
        yield _as(recorded_type(entry if isinstance(entry, dict) else ()), entry, "log", number)


def _as(shape: type[_T], value: object, *place: str | int) -> _T:
    try:
        return adapter(shape).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, (*place, *first["loc"])))
        raise NotARecord(f"not a game's record, at {where}: {first['msg']}") from None


def _checked(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """With a key twice, a reader could see one card and the check another."""
    if len(pairs) > MAX_ITEMS:
        raise _too_much(f"{MAX_ITEMS:,} keys in an object")
    for key, value in pairs:
        if isinstance(value, list) and len(value) > (most := MAX_ENTRIES if key in _LONG else MAX_ITEMS):
            raise _too_much(f"{most:,} entries in {key[:20]!r}")
        if isinstance(value, str) and len(value.encode()) > LONGEST_TEXT and key != "archive":
            raise _too_much(f"{LONGEST_TEXT:,} bytes in {key[:20]!r}")
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found


def _too_much(what: str) -> NotARecord:
    return NotARecord(f"a record has at most {what}")
