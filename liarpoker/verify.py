"""`liarpoker verify`: checks a finished game's record against its commitment."""

import json
import sys
from pathlib import Path

from pydantic import ValidationError

from engine_service.rules.proof import mismatches
from shared.model.record import Record, RecordedLine
from shared.shapes import adapter

LARGEST_FILE = 64 * 2**20
EXIT_MISMATCH, EXIT_UNREADABLE = 1, 2


class Unreadable(Exception):
    pass


def run(file: Path, commitment: str | None) -> int:
    try:
        record = _read(file)
    except Unreadable as problem:
        print(f"{file}: {problem}", file=sys.stderr)
        return EXIT_UNREADABLE
    if commitment is not None and commitment.strip().lower() != record.commitment:
        print(f"MISMATCH at the commitment: the record has {record.commitment}, not {commitment}")
        return EXIT_MISMATCH
    if first := next(mismatches(record), None):
        print(f"MISMATCH at {first}")
        return EXIT_MISMATCH
    lines = sum(isinstance(entry, RecordedLine) for entry in record.log)
    print(f"OK: every card of {record.hands} hands follows from the seed and {lines} public lines.")
    if commitment is None:
        print(f"Compare the commitment with the one in the game's lobby: {record.commitment}")
    return 0


def _read(file: Path) -> Record:
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise Unreadable(f"a record is at most {LARGEST_FILE // 2**20} MB")
        # Through `json`, which reads any of the encodings that an editor may have saved it in.
        return adapter(Record).validate_json(json.dumps(json.loads(content, object_pairs_hook=_once_each)))
    except OSError as error:
        raise Unreadable(error.strerror) from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise Unreadable(f"not a game's record, at {place}: {first['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"not a game's record, which is JSON: {error}") from None


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """With a key twice, a reader could see one card and the check another."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found
