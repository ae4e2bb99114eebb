"""Differences of spelling that mean nothing: case, width, spacing and punctuation."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Generic, TypeVar

_T = TypeVar("_T")
_SAME = str.maketrans("ё−–—‐’⁄、〜", "е----'/,~", "\ufe0e\ufe0f\u200b\u2060")
_KATAKANA = {letter: letter + ord("ァ") - ord("ぁ") for letter in range(ord("ぁ"), ord("ゖ") + 1)}
_INSIDE_A_WORD = re.compile("[a-zа-я]{2}|[0-9]{2}")
_LONGEST_PHRASE = 40


def fold(text: str) -> str:
    """
    >>> fold(" ＵＴＣ−３　 Ёж ")
    'utc-3 еж'
    """
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_SAME).split())


class Vocabulary(Generic[_T]):
    """Meanings, each with the ways to say it, parted by commas."""

    def __init__(self, spellings: Mapping[_T, str]) -> None:
        self._meanings = {
            _letters(each): meaning for meaning, ways in spellings.items() for each in ways.split(",")
        }

    def __contains__(self, text: str) -> bool:
        return _letters(text) in self._meanings

    def get(self, text: str) -> _T | None:
        return self._meanings.get(_letters(text))

    def take(self, text: str) -> tuple[_T | None, str]:
        """The meaning of the longest phrase at either end, and the rest. Japanese needs no space between.

        >>> days = Vocabulary({6: "sat, 土, 土曜"})
        >>> days.take("9pm SAT"), days.take("土曜21時"), days.take("satay")
        ((6, '9pm'), (6, '21時'), (None, 'satay'))
        """
        text = fold(text)
        for size in range(min(len(text), _LONGEST_PHRASE), 0, -1):
            last = len(text) - size
            for cut, phrase, rest in ((size, text[:size], text[size:]), (last, text[last:], text[:last])):
                if phrase in self and not _INSIDE_A_WORD.fullmatch(text[cut - 1 : cut + 1]):
                    return self.get(phrase), rest.strip(" ,")
        return None, text


def phrases(spellings: str) -> Vocabulary[bool]:
    """A vocabulary of one meaning."""
    return Vocabulary({True: spellings})


def _letters(text: str) -> str:
    """A slash beside a digit stays, or `1/2` would be `12`."""
    return re.sub(r"[ '.!。・-]|(?<=\D)/(?=\D)", "", fold(text)).translate(_KATAKANA)
