"""Real decks of 52: shuffled, dealt from the top or by number (F3), and listed for sealing (F2).

A change to a label or to the list's layout breaks the proof of every game already played.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from engine_service.rules.dice import Dice
from engine_service.rules.poker.hand import Deal
from shared.model.cards import DECK, Cards
from shared.model.tournament import BOARD_PICKS, OWN_PICKS

NUMBERS = range(1, len(DECK) + 1)
"""A deck's positions, from the top."""

_LEGEND = "position:card   T = 10   c = clubs, d = diamonds, h = hearts, s = spades\n"
_ROW = 10
_PASSWORD_DIGITS = 32


class BadListing(ValueError):
    """The text is not a list of decks as `listing` writes it. The message says where."""


@lru_cache(maxsize=1024)  # A list is made to be sealed, and again for each copy that is posted.
def shuffle(dice: Dice, number: int) -> Cards:
    """A game's `number`th deck, top card first."""
    return dice.shuffled(f"deck/{number}", DECK)


def deal_from_top(deck: Cards, players: int) -> Deal:
    """One card each from the left of the button, twice round, and a burn before the flop, turn and river.

    >>> deal = deal_from_top(tuple("abcdefghijkl"), players=2)
    >>> deal.own, deal.shared
    ((('a', 'c'), ('b', 'd')), ('f', 'g', 'h', 'j', 'l'))
    """
    own = tuple((deck[position], deck[players + position]) for position in range(players))
    _, *flop, _, turn, _, river = deck[2 * players : 2 * players + 8]
    if len(flop) != 3:
        raise ValueError(f"one deck does not serve {players} players")
    return Deal(own, (*flop, turn, river))


def deal_by_numbers(deck: Cards, board: Sequence[int], own: Sequence[Sequence[int]]) -> Deal:
    """The cards at the picked positions. `own` goes from the left of the button.

    >>> deal = deal_by_numbers(DECK, board=[1, 2, 3, 4, 5], own=[[52, 51], [6, 10]])
    >>> deal.own, deal.shared
    ((('As', 'Ah'), ('3d', '4d')), ('2c', '2d', '2h', '2s', '3c'))
    """
    if len(board) != BOARD_PICKS or any(len(picks) != OWN_PICKS for picks in own):
        raise ValueError(f"the board takes {BOARD_PICKS} numbers and each player {OWN_PICKS}")
    picked = [*board, *chain.from_iterable(own)]
    if len(set(picked).intersection(NUMBERS)) != len(picked):
        raise ValueError(f"the numbers must be different, and from 1 to {len(DECK)}")
    return Deal(tuple(tuple(deck[n - 1] for n in picks) for picks in own), tuple(deck[n - 1] for n in board))


def listing(decks: Mapping[int, Cards]) -> str:
    """Numbered decks in ASCII, ten cards to a row, each after its position.

    >>> print(listing({17: DECK}), end="")
    position:card   T = 10   c = clubs, d = diamonds, h = hearts, s = spades
    <BLANKLINE>
    Deck 17
    01:2c  02:2d  03:2h  04:2s  05:3c  06:3d  07:3h  08:3s  09:4c  10:4d
    11:4h  12:4s  13:5c  14:5d  15:5h  16:5s  17:6c  18:6d  19:6h  20:6s
    21:7c  22:7d  23:7h  24:7s  25:8c  26:8d  27:8h  28:8s  29:9c  30:9d
    31:9h  32:9s  33:Tc  34:Td  35:Th  36:Ts  37:Jc  38:Jd  39:Jh  40:Js
    41:Qc  42:Qd  43:Qh  44:Qs  45:Kc  46:Kd  47:Kh  48:Ks  49:Ac  50:Ad
    51:Ah  52:As
    """
    return _LEGEND + "".join(f"\nDeck {number}\n{_rows(deck)}" for number, deck in sorted(decks.items()))


def read_listing(text: str) -> dict[int, Cards]:
    """Takes only what `listing` writes, so that a program and a reader's eye cannot find different cards."""
    _, *parts = re.split(r"^Deck ([0-9]{1,9})$", text, flags=re.MULTILINE)
    decks = {
        int(number): tuple(re.findall(r"[0-9]{2}:(\S+)", rows))
        for number, rows in zip(parts[::2], parts[1::2], strict=True)
    }
    if not decks:
        raise BadListing("there is no deck in the list")
    for number, deck in decks.items():
        if sorted(deck) != sorted(DECK):
            raise BadListing(f"deck {number} does not hold each of the {len(DECK)} cards once")
    for line, (found, expected) in enumerate(zip_longest(text.split("\n"), listing(decks).split("\n")), 1):
        if found != expected:
            raise BadListing(f"line {line} is not as a list of decks has it")
    return decks


def fingerprint(text: str) -> str:
    """The hash that is posted with a sealed list, as `sha256sum` gives it for the unpacked file."""
    return hashlib.sha256(text.encode()).hexdigest()


def password(dice: Dice, salt: str = "") -> str:
    """128 bits in hex. The salt is that of the last restore, so without one all archives share a password."""
    return f"{Dice(dice.seed, salt).number('password'):064x}"[:_PASSWORD_DIGITS]


def _rows(deck: Cards) -> str:
    cells = [f"{position:02}:{card}" for position, card in enumerate(deck, start=1)]
    return "".join("  ".join(cells[start : start + _ROW]) + "\n" for start in range(0, len(cells), _ROW))
