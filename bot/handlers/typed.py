"""Typed commands that are one engine command each. Pure."""

import re
import unicodedata
from collections.abc import Callable

from shared.model import commands
from shared.model.betting import Move
from shared.model.cards import Cards
from shared.model.commands import Command
from shared.model.game import Format
from shared.model.units import Time

SECRET = frozenset({"show", "accuse", "pass"})
"""Never acted on in a group."""

_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f, ")


class Unclear(Exception):
    """Holds the locale key of what would be understood."""


def read_number(text: str, unclear: str) -> int:
    """
    >>> [read_number(text, "") for text in ("600", "to 1,200", "1 200", "１０００")]
    [600, 1200, 1200, 1000]
    """
    text = unicodedata.normalize("NFKC", text).strip().lower().removeprefix("to ")
    if not re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}([, ][0-9]{3}){1,4}", text):
        raise Unclear(unclear)
    return int(re.sub("[, ]", "", text))


def read_cards(text: str) -> Cards:
    """
    >>> read_cards("as KD"), read_cards("10♥️A♠")
    (('As', 'Kd'), ('Th', 'As'))
    """
    text = unicodedata.normalize("NFKC", text).lower().translate(_SUITS).replace("10", "t")
    if not re.fullmatch(r"([2-9tjqka][shdc]){1,20}", text):
        raise Unclear("refusal.unknown_card")
    return tuple(text[at].upper() + text[at + 1] for at in range(0, len(text), 2))


def _within(text: str, most: int, unclear: str) -> int:
    if not 1 <= (number := read_number(text, unclear)) <= most:
        raise Unclear(unclear)
    return number


def _new_game(text: str, _: Time) -> Command:
    try:
        return commands.OpenGame(Format(text.lower() or Format.CHAMPIONSHIP))
    except ValueError:
        raise Unclear("trouble.format") from None


def _set(text: str, _: Time) -> Command:
    if not (found := re.fullmatch(r"(\w+)(?:\s*=\s*|\s+)(.+)", text, re.DOTALL)):
        raise Unclear("trouble.set")
    return commands.ChangeSetting(found[1], found[2])


def _show(text: str, sent_at: Time) -> Command:
    if not text:
        raise Unclear("trouble.show")
    return commands.Show(None if text.lower() == "real" else read_cards(text), sent_at=sent_at)


def _when(text: str) -> str | None:
    return None if text.lower() in ("", "now") else text


def _table_time(text: str) -> str | None:
    """Hold'em is the only variant, so naming it changes nothing."""
    return _when(re.sub(r"(?i)hold'?em", "", text).strip())


def _move(move: Move) -> Callable[[str, Time], Command]:
    sized = move in (Move.BET, Move.RAISE)
    return lambda text, sent_at: commands.Act(
        move, read_number(text, "trouble.amount") if sized else 0, sent_at=sent_at
    )


TYPED: dict[str, Callable[[str, Time], Command]] = {
    **{move.value: _move(move) for move in Move},
    "show": _show,
    "pass": lambda _, sent_at: commands.Accuse(sent_at=sent_at),
    "newgame": _new_game,
    "join": lambda *_: commands.Join(),
    "quit": lambda *_: commands.Quit(),
    "word": lambda text, _: commands.AddWord(text),
    "sit": lambda text, _: commands.Sit(_within(text, 9, "trouble.seat") if text else None),
    "cards": lambda *_: commands.Look(),
    "leave": lambda *_: commands.Leave(),
    "away": lambda *_: commands.GoAway(),
    "addbot": lambda text, _: commands.AddRobots(_within(text or "1", 100, "trouble.count")),
    "begin": lambda text, _: commands.Begin(_when(text)),
    "set": _set,
    "gmtable": lambda text, _: commands.CallTable(_table_time(text)),
    "endtable": lambda *_: commands.EndTable(),
    "nextday": lambda *_: commands.NextDay(),
    "pause": lambda *_: commands.Pause(),
    "resume": lambda *_: commands.Resume(),
    "cancelgame": lambda *_: commands.CancelGame(),
}
