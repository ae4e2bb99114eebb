"""Which player a typed name means. Whether the command suits them is no part of that."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from bot.render.names import PlayerNames, tidy
from shared.locales import plain
from shared.model.limits import LONGEST_NAME
from shared.model.readers.spelling import fold
from shared.model.units import PlayerId

_WORD_START = r"(?:(?<![^\W_])|(?<=[一-鿿])|(?=[一-鿿]))"
"""Japanese names have no spaces, so a word may start on either side of a kanji."""
_NAME_END = re.compile(r"(?<=\S)(?=[\s,:、，：+＋−–－-]|$)|(?<=[^\x00-\x7f])(?<!\d)(?=\d)")
_AFTER_A_NAME = " \n　,:、，："
_PREPOSITION = re.compile(r"^(?:to|from|for|для|у)\s+", re.IGNORECASE)
_MOST_WORDS_BEFORE_A_NAME = 3
_SHORTEST_PART = 3
"""Of a name that follows a value, so that `+500 a prize` is not for Ann."""


class NameMatch(NamedTuple):
    text: str
    players: tuple[PlayerId, ...] = ()
    whole: bool = False
    """Otherwise the text only begins a word of their names."""


class Roster:
    def __init__(self, names: PlayerNames, players: Iterable[PlayerId], mentions: Mapping[str, int]) -> None:
        self._spellings = {p: {_bare(plain(names(p))), _bare(names.in_full(p))} for p in players}
        people = {player: person for player in self._spellings if (person := names.people.get(player))}
        self._usernames = {p: f"@{fold(person.username)}" for p, person in people.items() if person.username}
        self._mentioned = {
            _bare(text): tuple(p for p, person in people.items() if person.telegram_id == user)
            for text, user in mentions.items()
        }

    def find(self, text: str) -> NameMatch:
        """A tapped mention comes first, then an @username, a whole name, and the start of a word."""
        wanted = _bare(text)
        if wanted in self._mentioned:
            return NameMatch(text, self._mentioned[wanted], whole=True)
        if not wanted.lstrip("@"):
            return NameMatch(text)
        whole = [player for player, username in self._usernames.items() if wanted == username] or [
            player for player, spellings in self._spellings.items() if wanted in spellings
        ]
        return NameMatch(text, tuple(whole or self._beginning(wanted.lstrip("@"))), whole=bool(whole))

    def take(self, text: str) -> tuple[NameMatch, str]:
        """The longest name that the text begins with, and the rest. `Agent 47 500` is not Agent's 47,500."""
        ends = [end.start() for end in _NAME_END.finditer(text) if end.start() <= LONGEST_NAME]
        for end in reversed(ends):
            if (named := self.find(text[:end])).players or named.whole:
                return named, text[end:].lstrip(_AFTER_A_NAME)
        return NameMatch(text), ""

    def take_either_way(self, text: str, is_value: Callable[[str], bool]) -> tuple[NameMatch, str]:
        """As `take`, but the name may also follow a value: `+500 to Dave quiz` leaves `+500, quiz`."""
        named, rest = self.take(text)
        if named.players or named.whole:
            return named, rest
        for gap in islice(re.finditer(r"\s+", text), _MOST_WORDS_BEFORE_A_NAME):
            value, later = text[: gap.start()].rstrip(_AFTER_A_NAME), _PREPOSITION.sub("", text[gap.end() :])
            found, rest = self.take(later) if is_value(value) else (named, "")
            if found.players and (found.whole or len(found.text) >= _SHORTEST_PART):
                return found, f"{value}, {rest}" if rest else value
        return named, ""

    def _beginning(self, wanted: str) -> list[PlayerId]:
        start = re.compile(rf"{_WORD_START}{re.escape(wanted)}(?!(?<=\d)\d)")
        return [
            player
            for player, spellings in self._spellings.items()
            if any(map(start.search, (*spellings, self._usernames.get(player, ""))))
        ]


def _bare(name: str) -> str:
    return fold(tidy(name, longest=len(name)))
