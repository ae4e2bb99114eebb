"""Counts and chips within a command."""

import re
from itertools import islice

from bot.parsing.words import CHIPS, UP_TO
from shared.model.readers.numbers import Ambiguous, read_multiple, read_number
from shared.model.readers.spelling import fold
from shared.model.readers.words import MIN_BETS
from shared.model.units import Chips

_MOST_NUMBERS = 60
_NUMERO = r"(?:#|no\.? ?)?"
"""Folding spells № out."""
_LISTED = re.compile(f"{_NUMERO}(-?[0-9]{{1,9}})番?(?:[ ,;と・]+|$)")
_SIGN = re.compile(r"(?:[+＋]|(?P<minus>[-−–－ー]))?\s*")
_WORD = re.compile(r"(?P<word>[^\s、]+?)(?P<stop>[,:]\s+|\s*、\s*|[,:]?$)?(?(stop)|\s+)")
_MAY_BEGIN_A_REASON = re.compile(r"[1-9].*|к")
"""As well as go on with an amount: `500 100 points`, «500 к празднику»."""
_MOST_WORDS_IN_AN_AMOUNT = 5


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
    return bool(_readings(text, min_bet=1))


def read_adjustment(text: str, min_bet: Chips, in_play: Chips) -> dict[Chips, str]:
    """Each amount that the text may begin with, and the reason that is then left.

    A word that could begin the reason does so, if it would make the amount more than all chips in play.

    >>> read_adjustment("+5 100 points", min_bet=100, in_play=30_000)
    {5: '100 points', 5100: 'points'}
    >>> read_adjustment("-500 100 points", min_bet=100, in_play=30_000)
    {-500: '100 points'}
    """
    sign = -1 if (signed := _SIGN.match(text)) and signed["minus"] else 1
    text = _SIGN.sub("", text, count=1)
    reasons: dict[Chips, str] = {}
    for found in islice(_WORD.finditer(text), _MOST_WORDS_IN_AN_AMOUNT):
        amounts = _readings(text[: found.end("word")], min_bet)
        longer = {chips: text[found.end() :] for chips in amounts if chips not in reasons}
        if reasons and found["stop"] is None and _MAY_BEGIN_A_REASON.fullmatch(fold(found["word"])):
            reasons |= {chips: reason for chips, reason in longer.items() if chips <= in_play}
        else:
            reasons = longer or reasons
        if found["stop"] is not None:
            break
    if not reasons:
        raise ValueError("no amount")
    return {sign * chips: reason for chips, reason in reasons.items()}


def is_adjustment(text: str) -> bool:
    """
    >>> is_adjustment("+1 500"), is_adjustment("-2bb"), is_adjustment("+500 Dave")
    (True, True, False)
    """
    return is_chips(_SIGN.sub("", text, count=1))


def _readings(text: str, min_bet: Chips) -> list[Chips]:
    try:
        return [read_chips(text, min_bet)]
    except ValueError as unread:
        return unread.readings if isinstance(unread, Ambiguous) else []
