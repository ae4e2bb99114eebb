"""Cards: a rank and a suit, in letters, symbols or words."""

import re

from shared.model.cards import Cards
from shared.model.readers.spelling import fold

_RANKS = {
    "A": "ace a エース туз т а",
    "K": "king k キング король к",
    "Q": "queen q クイーン дама д",
    "J": "jack j ジャック валет в",
    "T": "ten 10 t",
    **{digit: digit for digit in "23456789"},
}
"""Cyrillic Т is the ace (туз), and Latin T the ten."""
_SUITS = {
    "s": "♠ ♤ spades spade スペード пики пик",
    "h": "♥ ♡ ❤ hearts heart ハート червей черви червы",
    "d": "♦ ♢ diamonds diamond ダイヤモンド ダイヤ ダイア бубны бубен бубей буби",
    "c": "♣ ♧ clubs club クラブ クローバー трефы треф крестей крести",
}
_SUIT_LETTERS = {"s": "s п", "h": "h ч", "d": "d б", "c": "c т к с"}
"""These only follow the rank, since Т and К are ranks too."""
_MOST_CARDS = 20


def _by_spelling(table: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, spellings in table.items() for spelling in spellings.split()}


_RANK, _SUIT = _by_spelling(_RANKS), _by_spelling(_SUITS)
_ANY_SUIT = _SUIT | _by_spelling(_SUIT_LETTERS)
_CARD = re.compile(
    "(?:({rank})(?: of )? ?({any_suit})|({suit})の? ?({rank}))(?: and | и |[ ,;と・])*".format(
        rank="|".join(_RANK), suit="|".join(_SUIT), any_suit="|".join(_ANY_SUIT)
    )
)


def read_cards(text: str) -> Cards:
    """
    >>> read_cards("askd"), read_cards("♠A 10♥️"), read_cards("Т♥ Дп")
    (('As', 'Kd'), ('As', 'Th'), ('Ah', 'Qs'))
    """
    text = fold(text)
    found = _CARD.findall(text)
    if not 1 <= len(found) <= _MOST_CARDS or _CARD.sub("", text):
        raise ValueError("no cards")
    return tuple(_RANK[rank or late] + _ANY_SUIT[suit or early] for rank, suit, early, late in found)
