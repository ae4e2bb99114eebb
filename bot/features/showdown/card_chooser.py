"""The card chooser: a suit and a rank for each card, and one tap to show them."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.features.showdown.screens import chooser_page, lie_button, real_button, warnings
from bot.features.table.controls import Rows
from bot.features.table.detail import Detail
from bot.render.formatter import SUITS, Formatter, highest_first
from bot.render.screen import Button, Style, in_rows, lines
from shared.model.answers import ComposeMenu
from shared.model.cards import RANKS, Card


@dataclass(frozen=True, slots=True)
class CardChooser:
    draft: ComposeMenu
    suit: str | None = None
    """Whose ranks are on the buttons. With none and no card yet, the ready lies are."""


def card_chooser(fmt: Formatter, chooser: CardChooser, detail: Detail) -> tuple[Markup, Rows]:
    draft, suit, back = chooser.draft, chooser.suit or "s", fmt.button("menu_back", None)
    risks = fmt.risks(draft.if_caught, draft.lies_out)
    lies = [[lie_button(fmt, offer, draft.hand)] for offer in draft.offers]
    if not (draft.cards or chooser.suit) and lies:
        text = lines(risks, *warnings(fmt, draft.offers), fmt.say("card_chooser.ready"))
        return text, [*lies, [back, fmt.button("other_cards", chooser_page(draft.hand))]]
    last = [
        back,
        *([fmt.button("undo", chooser_page(draft.hand, suit, draft.cards[:-1]))] * bool(draft.cards)),
    ]
    if len(draft.cards) < draft.count:
        face_up = (
            fmt.say("card_chooser.open", cards=fmt.cards(draft.open))
            if draft.open and detail is Detail.BARE
            else None
        )
        return lines(face_up, so_far(fmt, draft)), [*_deck(fmt, draft, suit), last]
    if sorted(draft.cards) == sorted(draft.real):
        return so_far(fmt, draft), [
            [real_button(fmt, each.claim.side, draft.hand) for each in draft.offers],
            last,
        ]
    return lines(risks, *warnings(fmt, draft.offers), so_far(fmt, draft)), [*lies, last]


def so_far(fmt: Formatter, draft: ComposeMenu) -> Markup:
    """Also the pop-up for each tap, which comes at once however far behind the message is."""
    blanks = ["__"] * (draft.count - len(draft.cards))
    return fmt.say("card_chooser.title", cards=" ".join([fmt.cards(draft.cards), *blanks]).strip())


def _deck(fmt: Formatter, draft: ComposeMenu, suit: str) -> Rows:
    """The player's real cards first, since most lies keep some."""

    def adding(card: Card, label: str, style: Style | None = None) -> Button:
        return fmt.button("card", chooser_page(draft.hand, suit, (*draft.cards, card)), style, card=label)

    suits = [
        fmt.button(
            "card",
            chooser_page(draft.hand, each, draft.cards),
            "primary" if each == suit else None,
            card=mark,
        )
        for each, mark in SUITS.items()
    ]
    own = [adding(card, fmt.cards((card,)), "success") for card in highest_first(draft.real)]
    return [own, suits, *in_rows((adding(rank + suit, fmt.ranks(rank)) for rank in reversed(RANKS)), 7)]
