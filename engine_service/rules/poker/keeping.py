"""The usual choice of cards to exchange (C5) or to turn up (C6)."""

from collections.abc import Iterator

from engine_service.rules.poker.ranking import category, strength
from shared.model.cards import RANKS, SUITS, Card, Cards, Category

_OPEN_ENDED = frozenset(RANKS[start : start + 4] for start in range(len(RANKS) - 4))


def kept(cards: Cards) -> Cards:
    return next(_worth_keeping(cards))


def discards(cards: Cards) -> Cards:
    """
    >>> discards(("Ks", "Ks", "9d", "4c", "2h")), discards(("5s", "6d", "7d", "8c", "Kh"))
    (('9d', '4c', '2h'), ('Kh',))
    """
    left = list(cards)
    for card in kept(cards):
        left.remove(card)
    return tuple(left)


def card_to_turn_up(cards: Cards) -> Card:
    """The highest that gives no pair away. It also leaves the makings of a low hidden.

    >>> card_to_turn_up(("As", "4d", "Ah")), card_to_turn_up(("3s", "Kd", "7h"))
    ('4d', 'Kd')
    """
    return max(cards, key=lambda card: (not _is_matched(card, cards), _height(card)))


def _worth_keeping(cards: Cards) -> Iterator[Cards]:
    """The best first. Four of a kind draws to a fifth, which the dice allow."""
    made = category(strength(cards))
    matched = tuple(card for card in cards if _is_matched(card, cards))
    if made >= Category.STRAIGHT and made is not Category.FOUR_OF_A_KIND:
        yield cards
    if made >= Category.TWO_PAIR:
        yield matched
    for suit in SUITS:
        if len(suited := tuple(card for card in cards if card[1] == suit)) == 4:
            yield suited
    if matched:
        yield matched
    rising = tuple(sorted(cards, key=_height))
    for run in (rising[1:], rising[:-1]):
        if "".join(card[0] for card in run) in _OPEN_ENDED:
            yield run
    yield rising[-1:]


def _is_matched(card: Card, cards: Cards) -> bool:
    return sum(other[0] == card[0] for other in cards) > 1


def _height(card: Card) -> int:
    return RANKS.index(card[0])
