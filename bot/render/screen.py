"""A message before it is sent, and Telegram's limits on its size."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from markupsafe import Markup

from bot.locales import plain

_LONGEST_TEXT = 4096
_MOST_ENTITIES = 90
_LONGEST_POP_UP = 200

Style: TypeAlias = Literal["success", "danger", "primary"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None


Keyboard: TypeAlias = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class Screen:
    text: Markup = field(repr=False)
    keyboard: Keyboard = field(default=(), repr=False)
    secret: bool = False
    """It may hold one player's secrets, so it can go only to a private chat."""
    loud: bool = False


def lines(*parts: str | None) -> Markup:
    """One under the other; None is left out, and an empty string is a blank line."""
    return Markup("\n").join(part for part in parts if part is not None)


def paragraphs(*parts: str | None) -> Markup:
    return Markup("\n\n").join(part for part in parts if part)


def keyboard(*rows: Iterable[Button | None]) -> Keyboard:
    filled = (tuple(button for button in row if button) for row in rows)
    return tuple(row for row in filled if row)


def in_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    every = list(buttons)
    return [every[start : start + width] for start in range(0, len(every), width)]


def fits(text: Markup) -> bool:
    return _units(plain(text)) <= _LONGEST_TEXT and text.count("</") <= _MOST_ENTITIES


def pages(screen: Screen) -> Iterator[Screen]:
    """Splits a long text between lines, but never inside a tag. The buttons go on the last page."""
    page = Markup()
    for line in screen.text.split("\n"):
        inside_a_tag = page.count("<") != 2 * page.count("</")
        # Room is kept for a line that opens a tag to close it.
        if page and not inside_a_tag and not fits(lines(page, line, " " * 300)):
            yield replace(screen, text=page.strip(), keyboard=())
            page = Markup()
        page = lines(page or None, line)
    yield replace(screen, text=page.strip())


def pop_up_text(text: Markup) -> str:
    short = plain(text)
    while _units(short) > _LONGEST_POP_UP:
        short = short[:-2] + "…"
    return short


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
