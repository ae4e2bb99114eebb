"""How much room text takes on a small phone of 360×640, in pixels. It errs on the wide side."""

from functools import cache, lru_cache
from unicodedata import category, east_asian_width

LINE, ROW = 19, 48
"""The heights of a line of text, and of a row of buttons."""
VIEW = 480
"""What is left for the two once the app has its bars, and the message its margins."""
LONGEST_COUNTDOWN, TIME_STAMP = "через 59 секунд", "edited 12:00"
"""What an app adds to a message."""
_TEXT, _KEYBOARD, _AROUND_A_LABEL = 280, 304, 14
_AVATAR = 36
_LABEL_SCALE = 0.94
_NARROW = " \u00a0\u202f.,:;!|'’·iIjlft/()"


@lru_cache(maxsize=4096)
def width(text: str) -> float:
    return sum(map(_of_a_character, text))


def lines_taken(text: str) -> int:
    """
    >>> lines_taken("Pot 300\\n\\n" + "Somebody has raised. " * 3)
    4
    """
    return sum(map(_wrapped, text.split("\n")))


def label_fits(label: str, in_a_row_of: int, *, in_a_group: bool = False) -> bool:
    """The buttons of a row are equally wide, and an app cuts what is too long for one."""
    return width(label) * _LABEL_SCALE <= (_KEYBOARD - _AVATAR * in_a_group) / in_a_row_of - _AROUND_A_LABEL


def clipped(text: str, room: float) -> str:
    """
    >>> clipped("Maximiliana Featherstonehaugh", 80), clipped("Ann", 80)
    ('Maximili…', 'Ann')
    """
    if width(text) <= room:
        return text
    while width(f"{text}…") > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


@lru_cache(maxsize=4096)
def _wrapped(line: str) -> int:
    lines, left = 1, float(_TEXT)
    for word in line.split(" "):
        if left < width(word) <= _TEXT and not any(east_asian_width(each) == "W" for each in word):
            lines, left = lines + 1, _TEXT
        left -= width(word)
        while left < 0:
            lines, left = lines + 1, left + _TEXT - _of_a_character("あ")
        left -= _of_a_character(" ")
    return lines


@cache
def _of_a_character(character: str) -> float:
    kind = category(character)
    if kind in ("Mn", "Cf"):
        return 0
    if kind == "So":
        return 20
    if east_asian_width(character) in "WF" or character == "\u2003":
        return 16
    if character in _NARROW:
        return 4.5
    return (10.5 if kind == "Lu" else 9) + 4 * (character in "mwMWжшщюмыфЖШЩЮМЫФ…%")
