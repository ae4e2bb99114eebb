"""A PHH file's TOML, cut into its hands. It is parsed a piece at a time, so its size costs little memory."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal, InvalidOperation
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from liarpoker import files
from liarpoker.replay.history import Unplayable

Fields: TypeAlias = Mapping[str, object]
HandId: TypeAlias = int | str

MAX_HANDS = 100_000
MAX_HAND_KIB = 256
MAX_KEY_PARTS = 8
MAX_DIGITS = 100

_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_HEADING = re.compile(rf"\n[ \t]*+\[{_KEY}\][ \t]*+(?=#|\n)")
_TOO_COSTLY = {
    f"a key has more than {MAX_KEY_PARTS} parts": re.compile(
        rf"(?:^[ \t]*+\[*+|[{{,])(?:{_KEY}\.){{{MAX_KEY_PARTS}}}", re.MULTILINE
    ),
    f"a number has more than {MAX_DIGITS} digits": re.compile(rf"\b0[xob][0-9a-fA-F_]{{{MAX_DIGITS + 1}}}"),
}
"""What tomllib takes, at a cost that grows with the square of its length."""


def read(path: Path) -> Iterator[tuple[HandId, Fields]]:
    try:
        with path.open("rb") as file:
            text = files.text(files.read(file))
    except OSError as error:
        raise Unplayable(f"cannot read the file: {error.strerror}") from error
    return hands(text)


def hands(text: str) -> Iterator[tuple[HandId, Fields]]:
    """In order and unchecked, so that a bad hand does not stop the rest."""
    line, spans = 1, list(_pieces(text))
    for start, end in spans:
        document = _parsed(text[start:end], line)
        if start == 0 and ("variant" in document or "actions" in document):
            yield 1, document
            return
        names = [name for name, table in document.items() if isinstance(table, dict) and name[:1] != "_"]
        if not names and (start == 0 or end < len(text)):
            raise Unplayable("the file holds no hands" + (f" from line {line} on" if start else ""))
        for name in names:
            yield int(name) if re.fullmatch("[0-9]{1,15}", name) else name, document[name]
        line += text.count("\n", start, end)


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Each is as many whole hands as fit in the size of the largest hand."""
    headings = [found.start() + 1 for found in islice(_HEADING.finditer(text), MAX_HANDS + 1)]
    if len(headings) > MAX_HANDS:
        raise Unplayable(f"the file has more than {MAX_HANDS:,} hands; split it")
    start = end = 0
    for cut in (*headings, len(text)):
        if cut - end > MAX_HAND_KIB << 10:
            line = text.count("\n", 0, end) + 1
            raise Unplayable(f"the hand at line {line} is larger than {MAX_HAND_KIB} KiB")
        if cut - start > MAX_HAND_KIB << 10:
            yield start, end
            start = end
        end = cut
    yield start, end


def _parsed(piece: str, first_line: int) -> dict[str, Any]:
    for fault, pattern in _TOO_COSTLY.items():
        if found := pattern.search(piece):
            line = first_line + piece.count("\n", 0, found.start())
            raise Unplayable(f"line {line}: {fault}")
    try:
        return tomllib.loads(piece, parse_float=Decimal)
    except (ValueError, InvalidOperation, RecursionError) as error:
        why = re.sub(r"(?<=at line )\d+", lambda at: str(int(at[0]) + first_line - 1), str(error))
        raise Unplayable(f"the file is not TOML, as PHH must be: {why}") from error
