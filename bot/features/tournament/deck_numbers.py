"""Picked numbers beside the cards that they gave, for looking those up in the sealed decks (F2)."""

from markupsafe import Markup

from bot.render.formatter import Formatter, highest_first
from shared.model.cards import Cards
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId


def with_numbers(
    fmt: Formatter, line: Markup, cards: Cards, player: PlayerId, picks: PickedNumbers | None
) -> Markup:
    """`cards` are in the order of picking. A line has them highest first, and so the numbers go too."""
    if picks is None:
        return line
    place = dict(zip(cards, picks.own[player], strict=True))
    numbers = " ".join(str(place[card]) for card in highest_first(cards))
    return Markup(" · ").join((line, fmt.say("tournament.numbers", numbers=numbers)))
