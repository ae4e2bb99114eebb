"""Numbers, with thousands marked in any of the usual ways."""

import re
from fractions import Fraction

from shared.model.readers.spelling import Vocabulary, fold

_MULTIPLES = Vocabulary(
    {
        10**3: "k, thousand, к, тыс, тысяча, тысячи, тысяч",
        10**6: "m, kk, million, м, кк, млн, миллион, миллиона, миллионов",
    }
)
_KANJI_UNITS = {"億": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '])[0-9]{3}(\1[0-9]{3}){0,3}")
_DECIMAL = re.compile(r"[0-9]{1,9}[.,][0-9]{1,4}")
_TOO_LARGE = 10**15


class Ambiguous(ValueError):
    """A number that can be read in several ways. `readings` are those that are whole, smallest first."""

    def __init__(self, readings: list[int]) -> None:
        super().__init__(readings)
        self.readings = readings


def read_number(text: str) -> int:
    """
    >>> [read_number(text) for text in ("1,200", "1 200", "1,2к", "１２００", "千二百")]
    [1200, 1200, 1200, 1200, 1200]
    """
    sizes = _sizes(fold(text), fractional=False)
    return _only([int(size) for size in sizes if size.denominator == 1], doubtful=len(sizes) > 1)


def read_multiple(text: str, unit: int) -> int:
    """So many times the unit, rounded down.

    >>> read_multiple("2,5", 25)
    62
    """
    sizes = _sizes(fold(text), fractional=True)
    return _only([int(size * unit) for size in sizes], doubtful=len(sizes) > 1)


def _only(readings: list[int], *, doubtful: bool) -> int:
    if not readings or max(readings) >= _TOO_LARGE:
        raise ValueError("no whole number")
    if doubtful:
        raise Ambiguous(sorted(readings))
    return readings[0]


def _sizes(text: str, *, fractional: bool) -> list[Fraction]:
    text = text.translate(_KANJI_DIGITS)
    if any(unit in text for unit in _KANJI_UNITS):
        return _in_kanji_units(text.replace(" ", ""), list(_KANJI_UNITS))
    multiple, figures = _MULTIPLES.take(text)
    if multiple and text.startswith(figures):
        return [size * multiple for size in _figures(figures, fractional=True)]
    return _figures(text, fractional=fractional)


def _figures(text: str, *, fractional: bool) -> list[Fraction]:
    """Where no fraction is expected, `1,000` is a thousand to everyone, but `1.000` is still in doubt."""
    whole = re.fullmatch("[0-9]{1,15}", text) or _GROUPED.fullmatch(text)
    sizes = [Fraction(re.sub("[^0-9]", "", text))] if whole else []
    if _DECIMAL.fullmatch(text) and (fractional or (whole and "." in text)):
        sizes.append(Fraction(text.replace(",", ".")))
    return sizes


def _in_kanji_units(text: str, units: list[str], *, fractional: bool = False) -> list[Fraction]:
    """A last lone digit may be short for the next unit down: `1万5` is said for 15,000."""
    if not units:
        return _figures(text, fractional=fractional)
    unit, *smaller = units
    before, found, after = text.partition(unit)
    if not found:
        return _in_kanji_units(text, smaller, fractional=fractional)
    size = _KANJI_UNITS[unit]
    counts = _in_kanji_units(before or "1", smaller, fractional=True)
    rests = _in_kanji_units(after or "0", smaller)
    if size > 10 and re.fullmatch("[1-9]", after):
        rests.append(Fraction(int(after) * size, 10))
    return [count * size + rest for count in counts for rest in rests if rest < size]
