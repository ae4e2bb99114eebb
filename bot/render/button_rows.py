"""Rows of buttons that a phone shows whole."""

from collections.abc import Iterable, Sequence
from unicodedata import combining, east_asian_width

from bot.render.screen import Button

_WIDEST = {2: 16, 3: 10, 4: 7, 5: 5}
"""A label's width, by how many buttons share its row."""


def width(label: str) -> int:
    """
    >>> width("Join"), width("参加"), width("⚙️ Settings")
    (4, 4, 11)
    """
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in label if not combining(char))


def fitted(*rows: Iterable[Button | None]) -> list[list[Button]]:
    """Breaks up each row that would have a label cut. The order stays."""
    broken: list[list[Button]] = []
    for row in rows:
        line: list[Button] = []
        for button in filter(None, row):
            if line and not _fits([*line, button]):
                broken.append(line)
                line = []
            line.append(button)
        broken += [line] if line else []
    return broken


def _fits(row: Sequence[Button]) -> bool:
    return all(width(button.label) <= _WIDEST.get(len(row), 0) for button in row)
