"""Taking an erased person out of what GMs have written: the notes of adjustments, and announcements."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar, cast

from engine_service.rules.events import Announced
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model.answers import Confirm, Done
from shared.model.commands import AdjustChips
from shared.model.notices import ChipsAdjusted, GmSaid, Notice
from shared.model.units import PlayerId, Time
from shared.model.wire import Person

_T = TypeVar("_T")

GAP = "…"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Scripts in which no space ends a name."""
_LETTER = rf"[^\W{_UNSPACED}]"


@dataclass(frozen=True, slots=True)
class Redaction:
    player: PlayerId
    person: Person

    def note(self, about: PlayerId | None, text: str) -> str:
        """A note about the player goes whole, since it may call them anything. Elsewhere their names go.

        >>> Redaction(1, Person(7, "Ben Ito", "en", "bigben")).note(2, "beat BEN's team, @bigben and Benny")
        "beat …'s team, … and Benny"
        """
        if about == self.player:
            return GAP
        name, username = self.person.name, self.person.username
        words = {name, username, *(word for word in re.findall(r"\w+", name) if len(word) > 1)} - {""}
        patterns = map(_pattern, sorted(words, key=len, reverse=True))
        return re.sub("|".join(patterns), GAP, text, flags=re.IGNORECASE) if words else text

    def of(self, value: _T) -> _T:
        """An event, a notice or an answer."""
        redacted: object = value
        match value:
            case ChipsAdjusted() | AdjustChips():
                redacted = replace(value, reason=self.note(value.player, value.reason))
            case GmSaid():
                redacted = replace(value, text=self.note(None, value.text))
            case Announced():
                redacted = replace(value, news=self.of(value.news))
            case Notice():
                redacted = replace(value, news=self.of(value.news))
            case Confirm():
                redacted = replace(value, yes=self.of(value.yes))
        return cast("_T", redacted)

    def of_waiting_adjustments(self, state: State, _: Time) -> Outcome:
        players = {
            each.id: replace(each, to_adjust=tuple(map(self.of, each.to_adjust)))
            for each in state.players.values()
        }
        return Outcome(replace(state, players=players), Done(), (), (), ())


def _pattern(word: str) -> str:
    """A Russian name changes its ending with its case."""
    if re.search(f"[{_UNSPACED}]", word):
        return re.escape(word)
    declined = re.fullmatch(r"([а-яё]{2,}?)[аяйь]?", word, re.IGNORECASE)
    form = f"{declined[1]}(?:[аяйьыиеую]|[оеё][мй]|ью)?" if declined else re.escape(word)
    return rf"@?(?<!{_LETTER}){form}(?!{_LETTER})"
