"""Telegram's HTML parse mode, which is far stricter than a browser's: every `<` must open a known tag."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.model import Entity, Text, User
from liarpoker.playground.telegram.text import outermost_first, utf16_length

_ENTITY_TYPES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("tg-spoiler", "span"), "spoiler"),
    "code": "code",
    "pre": "pre",
    "a": "text_link",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
_NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)))?""")
_START_TAG = re.compile(rf"<[^\s>]+(?P<attributes>(?:{_ATTRIBUTE.pattern})*)\s*>")
_END_TAG = re.compile(r"</([^\s>]*)\s*>")
_TAG_NAME = re.compile(r"[^\s>]*")
_CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_MENTION = re.compile(r"tg://user\?id=([0-9]{1,19})")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_LINK = re.compile(r"(?:https?://|(?=t\.me/))[\w-]+(?:\.[\w-]+)+(?:[:/?#]\S*)?|tg://\S+")


def parse_html(html: str, users: Mapping[int, User]) -> Text:
    """
    >>> text = parse_html("🃏 <b>Q &amp; A</b>", {})
    >>> text.plain, [(entity.type, entity.offset, entity.length) for entity in text.entities]
    ('🃏 Q & A', [('bold', 3, 5)])
    """
    return _Parser(html, users).parse()


def link(address: str) -> str | None:
    """The address as Telegram keeps it, if it is one that Telegram opens.

    >>> link("t.me/liarpoker_bot"), link("javascript:alert(1)"), link("http://localhost:8080")
    ('https://t.me/liarpoker_bot', None, None)
    """
    if not _LINK.fullmatch(address):
        return None
    return f"https://{address}" if address.startswith("t.me/") else address


@dataclass(frozen=True, slots=True)
class _Tag:
    name: str
    attributes: dict[str, str]
    offset: int


class _Parser:
    def __init__(self, html: str, users: Mapping[int, User]) -> None:
        self._html = html
        self._users = users
        self._position = 0
        self._pieces: list[str] = []
        self._offset = 0
        self._open: list[_Tag] = []
        self._entities: list[Entity] = []

    def parse(self) -> Text:
        while (bracket := self._html.find("<", self._position)) >= 0:
            self._read_text(bracket)
            if self._html.startswith("</", bracket):
                self._read_end_tag()
            else:
                self._read_start_tag()
        self._read_text(len(self._html))
        if self._open:
            raise _unparsable(f'Can\'t find end tag corresponding to start tag "{self._open[-1].name}"')
        return Text("".join(self._pieces), outermost_first(reversed(self._entities)))

    def _read_text(self, end: int) -> None:
        piece = _unescaped(self._html[self._position : end])
        self._pieces.append(piece)
        self._offset += utf16_length(piece)
        self._position = end

    def _read_start_tag(self) -> None:
        named = _TAG_NAME.match(self._html, self._position + 1)
        name = named[0].lower() if named else ""
        if name not in _ENTITY_TYPES:
            raise self._error(f'Unsupported start tag "{name}"')
        if not (match := _START_TAG.match(self._html, self._position)):
            raise self._error("Unclosed start tag")
        attributes = {
            key.lower(): _unescaped("".join(value)) for key, *value in _ATTRIBUTE.findall(match["attributes"])
        }
        if name == "span" and attributes.get("class") != "tg-spoiler":
            raise self._error('Tag "span" must have class "tg-spoiler"')
        self._open.append(_Tag(name, attributes, self._offset))
        self._position = match.end()

    def _read_end_tag(self) -> None:
        if not (match := _END_TAG.match(self._html, self._position)):
            raise self._error("Unclosed end tag")
        if not self._open:
            raise self._error("Unexpected end tag")
        tag = self._open.pop()
        if match[1].lower() not in ("", tag.name):
            raise self._error("Unmatched end tag", f', expected "</{tag.name}>", found "</{match[1]}>"')
        self._position = match.end()
        self._keep(tag)

    def _keep(self, tag: _Tag) -> None:
        around = [outer.name for outer in self._open]
        if tag.name == "code" and around[-1:] == ["pre"]:
            self._open[-1].attributes.update(tag.attributes)
        ignored = "pre" in around or "code" in around or (tag.name == "blockquote" and tag.name in around)
        if self._offset > tag.offset and not ignored and (entity := self._entity(tag)):
            self._entities.append(entity)

    def _entity(self, tag: _Tag) -> Entity | None:
        entity = Entity(_ENTITY_TYPES[tag.name], tag.offset, self._offset - tag.offset)
        match tag.name, tag.attributes:
            case "a", attributes:
                return self._linked(entity, attributes.get("href", ""))
            case "tg-time", attributes:
                return _dated(entity, attributes.get("unix", ""), attributes.get("format", ""))
            case "blockquote", {"expandable": _}:
                return replace(entity, type="expandable_blockquote")
            case "pre", {"class": name} if name.startswith("language-"):
                return replace(entity, language=name.removeprefix("language-"))
        return entity

    def _linked(self, entity: Entity, address: str) -> Entity | None:
        """A link to nowhere, or to a stranger, quietly becomes plain text."""
        if mention := _MENTION.fullmatch(address):
            user = self._users.get(int(mention[1]))
            return replace(entity, type="text_mention", user=user) if user else None
        url = link(address)
        return replace(entity, url=url) if url else None

    def _error(self, problem: str, detail: str = "") -> BadRequest:
        return _unparsable(f"{problem} at byte offset {len(self._html[: self._position].encode())}{detail}")


def _dated(entity: Entity, unix: str, time_format: str) -> Entity:
    if not re.fullmatch(r"[1-9][0-9]{0,9}", unix):
        raise _unparsable("Invalid Unix time used")
    if not _TIME_FORMAT.fullmatch(time_format):
        raise _unparsable("Invalid date format used")
    return replace(entity, unix_time=int(unix), date_time_format=time_format or None)


def _unescaped(text: str) -> str:
    return _CHARACTER.sub(_character, text)


def _character(match: re.Match[str]) -> str:
    name, decimal, hexadecimal = match.groups()
    if name:
        return _NAMED_CHARACTERS[name]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else match[0]


def _unparsable(problem: str) -> BadRequest:
    return BadRequest(f"can't parse entities: {problem}")
