"""Counts and chips within a command."""

import re
from dataclasses import dataclass

from bot.handlers.typed.words import CHIPS, UP_TO
from shared.model.readers.numbers import Ambiguous, read_multiple, read_number
from shared.model.readers.spelling import fold
from shared.model.readers.words import MIN_BETS
from shared.model.units import Chips

_MOST_NUMBERS = 60
_NUMERO = r"(?:#|no\.? ?)?"
"""Folding spells № out."""
_LISTED = re.compile(f"{_NUMERO}(-?[0-9]{{1,9}})番?(?:[ ,;と・]+|$)")
_AMOUNT = r"(?:\d{1,3}(?:\s\d{3})+|\d\S*?|[一二三四五六七八九十百千万]+)(?:\s(?:[kк]|тыс\.?|bb|mb|бб))?"
_ADJUSTMENTS = [
    re.compile(rf"{sign}(?P<amount>{_AMOUNT})(?:[,:]?(?!\S)|、)", re.IGNORECASE)
    for sign in (r"(?:[+＋]|\s(?P<minus>[-−–－ー]))", r"\s")
]
"""A signed number is the amount before any other."""


@dataclass(frozen=True, slots=True)
class Adjustment:
    name: str
    amount: str = ""
    """As it was typed, without its sign."""
    sign: int = 1
    reason: str = ""


def read_count(text: str, most: int = 10**9) -> int:
    """A hand's number, a seat, a place, or so many computer players.

    >>> [read_count(text) for text in ("12", "#12", "№12", "１２番")]
    [12, 12, 12, 12]
    """
    number = read_number(re.sub(f"^{_NUMERO}|[番人位]$", "", fold(text)))
    if not 1 <= number <= most:
        raise ValueError("out of range")
    return number


def read_numbers(text: str) -> tuple[int, ...]:
    """
    >>> read_numbers("7, №12 ３０、-1")
    (7, 12, 30, -1)
    """
    if not is_numbers(text):
        raise ValueError("no numbers")
    return tuple(map(int, _LISTED.findall(fold(text))[:_MOST_NUMBERS]))


def is_numbers(text: str) -> bool:
    return bool(folded := fold(text)) and not _LISTED.sub("", folded)


def counts_in_min_bets(text: str) -> bool:
    return bool(MIN_BETS.take(UP_TO.take(text)[1])[0])


def read_chips(text: str, min_bet: Chips) -> Chips:
    """
    >>> [read_chips(text, min_bet=100) for text in ("to 1.5k", "2.5bb", "500 фишек")]
    [1500, 250, 500]
    """
    in_min_bets, figures = MIN_BETS.take(CHIPS.take(UP_TO.take(text)[1])[1])
    return read_multiple(figures, min_bet) if in_min_bets else read_number(figures)


def is_chips(text: str) -> bool:
    """
    >>> [is_chips(text) for text in ("3bb", "1.000", "later")]
    [True, True, False]
    """
    try:
        read_chips(text, min_bet=1)
    except ValueError as unread:
        return isinstance(unread, Ambiguous)
    return True


def read_adjustment(text: str) -> Adjustment:
    """
    >>> read_adjustment("Bolt 2 -1 500 dealt 3 cards")
    Adjustment(name='Bolt 2', amount='1 500', sign=-1, reason='dealt 3 cards')
    """
    for pattern in _ADJUSTMENTS:
        if found := pattern.search(text):
            name, reason = text[: found.start()].strip(), text[found.end() :].strip()
            sign = -1 if found.groupdict().get("minus") else 1
            return Adjustment(name, found["amount"], sign, reason)
    return Adjustment(text)
