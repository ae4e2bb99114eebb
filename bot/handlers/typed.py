"""Typed commands that are one engine command each. Pure."""

import re
import unicodedata
from collections.abc import Callable

from shared.model import commands
from shared.model.betting import Move
from shared.model.cards import Cards, Side
from shared.model.commands import Command
from shared.model.game import Format
from shared.model.units import Chips, Time

SECRET = frozenset({"show", "draw", "open", "accuse", "pass"})
"""Never acted on in a group."""

_SIDES = {"hi": Side.HIGH, "lo": Side.LOW} | {side.value: side for side in Side}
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


def read_numbers(text: str, unclear: str) -> tuple[int, ...]:
    """
    >>> read_numbers("7, 12 ３０ -1", "")
    (7, 12, 30, -1)
    """
    words = re.split(r"[\s,;、]+", unicodedata.normalize("NFKC", text).strip())
    if not all(re.fullmatch(r"#?-?[0-9]{1,9}", word) for word in words):
        raise Unclear(unclear)
    return tuple(int(word.lstrip("#")) for word in words[:60])


def read_cards(text: str, unclear: str) -> Cards:
    """
    >>> read_cards("as KD", ""), read_cards("10♥️A♠", "")
    (('As', 'Kd'), ('Th', 'As'))
    """
    text = unicodedata.normalize("NFKC", text).lower().translate(_SUITS).replace("10", "t")
    if not re.fullmatch(r"([2-9tjqka][shdc]){1,20}", text):
        raise Unclear(unclear)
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


def read_adjustment(text: str) -> tuple[str, Chips | None, str]:
    """A name, an amount and a reason. A signed number is the amount before any other.

    >>> read_adjustment("Bolt 2 -1,500 dealt 3 cards"), read_adjustment("Ann 500 quiz")
    (('Bolt 2', -1500, 'dealt 3 cards'), ('Ann', 500, 'quiz'))
    """
    for sign in ("[+−＋－-]", ""):
        if found := re.search(rf"\s({sign})(\d{{1,3}}(?:[, ]\d{{3}})+|\d+)(?!\S)", text):
            chips = read_number(found[2], "trouble.adjust")
            return (
                text[: found.start()].strip(),
                chips if found[1] in "+＋" else -chips,
                text[found.end() :].strip(),
            )
    return text, None, ""


def _show(text: str, sent_at: Time) -> Command:
    """Without cards it opens the picker. A declaration alone is for the real cards."""
    if not text:
        return commands.Compose()
    words = text.lower().split()
    sides = {_SIDES[word] for word in words if word in _SIDES}
    cards = " ".join(word for word in words if word not in _SIDES and word != "real")
    if len(sides) > 1:
        raise Unclear("trouble.show")
    return commands.Show(
        read_cards(cards, "trouble.show") if cards else None, side=next(iter(sides), None), sent_at=sent_at
    )


def _draw(text: str, sent_at: Time) -> Command:
    return commands.Exchange(
        () if text.lower() in ("none", "0") else read_cards(text, "trouble.draw"), sent_at=sent_at
    )


def _open(text: str, sent_at: Time) -> Command:
    return commands.TurnUp(read_cards(text, "trouble.open"), sent_at=sent_at)


def _sit(text: str, _: Time) -> Command:
    table = re.search(r"#?table ?([0-9]{1,9})", text.lower())
    seat = text.lower().replace(table[0], "").strip() if table else text
    return commands.Sit(_within(seat, 9, "trouble.seat") if seat else None, int(table[1]) if table else None)


def read_variant(text: str) -> str | None:
    """The engine says whether there is such a variant.

    >>> [read_variant(text) for text in ("Hold'em", "stud hi/lo", "holdem-hilo", "")]
    ['holdem', 'stud-hilo', 'holdem-hilo', None]
    """
    name = re.sub("['’]", "", text.lower().strip()[:32])
    return re.sub(r"[ -]*hi(gh)?[ /-]?low?$", "-hilo", name) or None


def _when(text: str) -> str | None:
    return None if text.lower() in ("", "now") else text


def _gm_table(text: str, _: Time) -> Command:
    if off := re.fullmatch(r"(?i)(?:off|cancel)\s+(.+)|(.+?)\s+(?:off|cancel)", text):
        return commands.CallOff(off[1] or off[2])
    when = next((word for word in text.split() if word.lower() == "now" or word[0].isdigit()), "")
    return commands.CallTable(_when(when), read_variant(text.replace(when, "", 1)))


def _move(move: Move) -> Callable[[str, Time], Command]:
    sized = move in (Move.BET, Move.RAISE)
    return lambda text, sent_at: commands.Act(
        move, read_number(text, "trouble.amount") if sized else 0, sent_at=sent_at
    )


TYPED: dict[str, Callable[[str, Time], Command]] = {
    **{move.value: _move(move) for move in Move},
    "show": _show,
    "draw": _draw,
    "open": _open,
    "pass": lambda _, sent_at: commands.Accuse(sent_at=sent_at),
    "newgame": _new_game,
    "join": lambda *_: commands.Join(),
    "quit": lambda *_: commands.Quit(),
    "word": lambda text, _: commands.AddWord(text),
    "sit": _sit,
    "table": lambda text, _: commands.OpenTable(read_variant(text)),
    "cards": lambda *_: commands.Look(),
    "leave": lambda *_: commands.Leave(),
    "away": lambda *_: commands.GoAway(),
    "addbot": lambda text, _: commands.AddRobots(_within(text or "1", 100, "trouble.count")),
    "begin": lambda text, _: commands.Begin(_when(text)),
    "announce": lambda text, _: commands.Announce(text),
    "gmtable": _gm_table,
    "endtable": lambda *_: commands.EndTable(),
    "nextday": lambda *_: commands.NextDay(),
    "pause": lambda *_: commands.Pause(),
    "resume": lambda *_: commands.Resume(),
    "cancelgame": lambda *_: commands.CancelGame(),
}
