"""Players' names: shown as written, told apart, and unable to break a line or pass for a computer."""

import unicodedata
from collections import Counter
from functools import cached_property

from markupsafe import Markup

from bot.render.phone import clipped
from shared.locales import Wording, plain
from shared.model.units import PlayerId, is_robot
from shared.model.wire import People

_LONGEST = 20
_SHORT = 88
"""Pixels."""
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that are drawn as nothing."""


class PlayerNames:
    def __init__(self, say: Wording, people: People) -> None:
        self._say = say
        self._written = {player: tidy(person.name) for player, person in people.items()}
        self.people = people
        self._uses = Counter(name.casefold() for name in self._written.values())

    def __call__(self, player: PlayerId) -> Markup:
        return self._shown(player, self._written.get(player, ""))

    def short(self, player: PlayerId) -> Markup:
        """For a crowded line or a button. A name stays whole if it could be taken for another's."""
        name = self._written.get(player, "")
        return self._shown(
            player, name if self._short_uses[clipped(name, _SHORT)] > 1 else clipped(name, _SHORT)
        )

    @cached_property
    def _short_uses(self) -> Counter[str]:
        return Counter(clipped(name, _SHORT) for name in self._written.values())

    def _shown(self, player: PlayerId, name: str) -> Markup:
        if is_robot(player):
            names = self._say.entry("robots")
            lap, index = divmod(-player - 1, len(names))
            return self._say("robot", name=f"{names[index]} {lap + 1}" if lap else names[index])
        if not name:
            return self._say("nameless", number=str(player))
        shown = (
            f"\u2068{name}\u2069" if any(unicodedata.bidirectional(c) in ("R", "AL") for c in name) else name
        )
        if self._uses[name.casefold()] > 1:
            return self._say("namesake", name=shown, number=str(player))
        return Markup.escape(shown)

    def in_full(self, player: PlayerId) -> str:
        """For a file, where there is room and no HTML."""
        person = self.people.get(player)
        return (tidy(person.name, longest=len(person.name)) if person else "") or plain(self(player))


def tidy(name: str, longest: int = _LONGEST) -> str:
    """
    >>> tidy("Ann\\n\\u202eLee"), tidy("\\u3164"), tidy("🤖 Bolt")
    ('Ann Lee', '', 'Bolt')
    """
    spaced = (" " if char.isspace() else char for char in name if char not in f"{_BLANKS}🤖")
    kept = (
        char for char in spaced if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    tidied = " ".join("".join(kept).split())
    if all(unicodedata.category(char)[0] in "CMZ" and unicodedata.category(char) != "Cn" for char in tidied):
        return ""
    return tidied if len(tidied) <= longest else tidied[: longest - 1] + "…"
