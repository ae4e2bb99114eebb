"""A message before it is sent, and Telegram's limits on its size."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Literal, TypeAlias

from markupsafe import Markup

from bot.render import phone
from shared.locales import plain
from shared.model.limits import LONGEST_TEXT

_MOST_ENTITIES = 90
_LONGEST_POP_UP = 200
_LONGEST_QUOTE = 2000
"""It leaves room in a message for what is said about it."""
_NOT_WORTH_FOLDING = 5
LONGEST_PROMPT = 450
_COUNTDOWN = re.compile(r'<tg-time [^>]*format="r">[^<]*</tg-time>')

Style: TypeAlias = Literal["success", "danger", "primary"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None
    web_app: str | None = None
    """The address of a page that opens inside Telegram. Only a direct chat can have such a button."""


Keyboard: TypeAlias = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes = field(repr=False)
    is_picture: bool = False


@dataclass(frozen=True, slots=True)
class Screen:
    text: Markup = field(repr=False)
    keyboard: Keyboard = field(default=(), repr=False)
    secret: bool = False
    """It may hold one player's secrets, so it can go only where nobody else sees it."""
    loud: bool = False
    attachment: Attachment | None = None
    """The text is then its caption, of 1,024 characters at most."""


def lines(*parts: str | None) -> Markup:
    """One under the other; None is left out, and an empty string is a blank line."""
    return Markup("\n").join(part for part in parts if part is not None)


def dotted(*parts: str | None) -> Markup:
    """Side by side on one line."""
    return Markup(" · ").join(part for part in parts if part)


def paragraphs(*parts: str | None) -> Markup:
    return Markup("\n\n").join(part for part in parts if part)


def quote(text: str) -> Markup:
    return Markup("<blockquote>{}</blockquote>").format(text[:_LONGEST_QUOTE])


def folded(many: Sequence[str], showing: int = 0, *, each: int = 30) -> Markup:
    """The first few lines, and the rest in quotes that open at a tap. Each is small enough for a message."""
    if showing and len(many) <= showing + _NOT_WORTH_FOLDING:
        return lines(*many)
    fold = Markup("<blockquote expandable>{}</blockquote>")
    starts = range(showing, len(many), each)
    return lines(*many[:showing], *(fold.format(lines(*many[start : start + each])) for start in starts))


def keyboard(*rows: Iterable[Button | None]) -> Keyboard:
    """A row whose labels an app would cut becomes several."""
    filled = ([button for button in row if button] for row in rows)
    return tuple(tuple(part) for row in filled if row for part in _uncut(row))


def _uncut(row: Sequence[Button]) -> list[list[Button]]:
    splits = (in_rows(row, ceil(len(row) / parts)) for parts in range(1, len(row)))
    return next((rows for rows in splits if all(map(is_uncut, rows))), in_rows(row, 1))


def is_uncut(row: Sequence[Button]) -> bool:
    return all(phone.label_fits(button.label, len(row)) for button in row)


def in_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    every = list(buttons)
    return [every[start : start + width] for start in range(0, len(every), width)]


def fits(text: Markup) -> bool:
    return _units(plain(text)) <= LONGEST_TEXT and text.count("</") <= _MOST_ENTITIES


def fits_a_phone(screen: Screen) -> bool:
    """It can be taken in at a glance, with all its buttons."""
    if len(plain(screen.text)) > LONGEST_PROMPT:
        return False
    text = plain(Markup(_COUNTDOWN.sub(phone.LONGEST_COUNTDOWN, screen.text)))
    lines_taken = phone.lines_taken(f"{text} {phone.TIME_STAMP}") + screen.text.count("<blockquote>")
    return phone.LINE * lines_taken + phone.ROW * len(screen.keyboard) <= phone.VIEW


def fullest_that_fits(drafts: Iterable[Screen]) -> Screen:
    """Of ever barer drafts, the first that fits a phone, or else the last."""
    for draft in drafts:
        if fits_a_phone(draft):
            break
    return draft


def pages(screen: Screen) -> Iterator[Screen]:
    """Splits a long text between lines, but never inside a tag. The buttons go on the last page."""
    page: Markup | None = None
    for block in _blocks(screen.text):
        if page and not fits(lines(page, block)):
            yield replace(screen, text=page.strip(), keyboard=())
            page = None
        page = lines(page or None, block)
    yield replace(screen, text=(page or Markup()).strip())


def last_lines(text: Markup, most: int) -> Markup:
    """As many as fit, since a question stands at the end."""
    blocks = list(_blocks(text))
    while len(blocks) > 1 and _units(plain(lines(*blocks))) > most:
        del blocks[0]
    return lines(*blocks).strip()


def _blocks(text: Markup) -> Iterator[Markup]:
    """Single lines, or those that one tag spans."""
    block: Markup | None = None
    for line in text.split("\n"):
        block = lines(block, line)
        if block.count("<") == 2 * block.count("</"):
            yield block
            block = None


def pop_up_text(text: Markup) -> str:
    short = plain(text)
    while _units(short) > _LONGEST_POP_UP:
        short = short[:-2] + "…"
    return short


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
