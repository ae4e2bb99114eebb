"""Measuring and trimming text, and the entities that Telegram finds in it unasked."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from liarpoker.playground.telegram.model import Entity, Text

MAX_TEXT = 4096
MAX_CAPTION = 1024

_SELF_EVIDENT = re.compile(
    r"""(?P<url>\b(?:https?://|t\.me/)[^\s<>"]*[^\s<>".,;:!?)'])"""
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
    r"|(?P<mention>(?<!\w)@[A-Za-z0-9_]{4,32}(?!\w))"
)
_OPAQUE = {"code", "pre", "text_link", "text_mention", "date_time"}


def utf16_length(text: str) -> int:
    """
    >>> utf16_length("A♠"), utf16_length("🃏")
    (2, 2)
    """
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def as_posted(text: Text) -> Text:
    """The text as it appears in a chat: trimmed, with its commands, links and @names marked."""
    text = _trimmed(text)
    return Text(text.plain, outermost_first([*text.entities, *_self_evident(text)]))


def outermost_first(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    return tuple(sorted(entities, key=lambda entity: (entity.offset, -entity.length)))


def _trimmed(text: Text) -> Text:
    plain = text.plain.rstrip()
    # Leading space survives inside an entity, which keeps the first row of a <pre> table aligned.
    start = min([len(plain) - len(plain.lstrip()), *(entity.offset for entity in text.entities)])
    end = utf16_length(plain)
    entities = (
        replace(entity, offset=entity.offset - start, length=min(entity.end, end) - entity.offset)
        for entity in text.entities
        if entity.offset < end
    )
    return Text(plain[start:], tuple(entities))


def _self_evident(text: Text) -> Iterator[Entity]:
    opaque = [entity for entity in text.entities if entity.type in _OPAQUE]
    for match in _SELF_EVIDENT.finditer(text.plain):
        found = Entity(
            str(match.lastgroup), utf16_length(text.plain[: match.start()]), utf16_length(match[0])
        )
        if not any(found.offset < other.end and other.offset < found.end for other in opaque):
            yield found
