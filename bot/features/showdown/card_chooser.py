"""The card chooser: one tap for each card, and one to show them."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.features.showdown.screens import lie_button, offers
from bot.features.table.controls import Rows
from bot.render.formatter import Formatter, highest_first
from bot.render.screen import Button, Screen, Style, in_rows, keyboard, lines, paragraphs
from shared.model.answers import ComposeMenu
from shared.model.cards import RANKS, Card
from shared.model.commands import ComposeHand, Show
from shared.model.views import HandClaim


def card_chooser(fmt: Formatter, draft: ComposeMenu, asked: int) -> Screen:
    say, cards = fmt.say, draft.cards
    honest = sorted(cards) == sorted(draft.real)
    facts = lines(
        say("card_chooser.real", cards=fmt.hidden(draft.real)),
        say("card_chooser.open", cards=fmt.cards(draft.open)) if draft.open else None,
    )
    lies = None if honest else offers(fmt, draft.offers)
    text = paragraphs(fmt.risks(draft.if_caught, draft.lies_out), lies, lines(facts, so_far(fmt, draft)))
    show = _honest_button if honest else lie_button
    undo = fmt.button("undo", ComposeHand(cards[:-1], draft.hand), asked=asked) if cards else None
    buttons = keyboard(
        *([show(fmt, offer.claim, draft.hand, asked)] for offer in draft.offers),
        *(_deck(fmt, draft, asked) if len(cards) < draft.count else []),
        [undo, fmt.button("close", None, asked=asked)],
    )
    return Screen(text, buttons, secret=True)


def so_far(fmt: Formatter, draft: ComposeMenu) -> Markup:
    """Also the pop-up for each tap, since on a phone the deck pushes the text out of sight."""
    blanks = ["__"] * (draft.count - len(draft.cards))
    return fmt.say("card_chooser.title", cards=" ".join([fmt.cards(draft.cards), *blanks]).strip())


def _deck(fmt: Formatter, draft: ComposeMenu, asked: int) -> Rows:
    """The player's real cards first, since most lies keep some, and then two rows for each suit."""

    def buttons(cards: Iterable[Card], style: Style | None = None) -> list[Button]:
        return [
            fmt.button(
                "card",
                ComposeHand((*draft.cards, card), draft.hand),
                style,
                asked=asked,
                card=fmt.cards((card,)),
            )
            for card in cards
        ]

    rows = [buttons(highest_first(draft.real), "success")]
    for suit in "shdc":
        rows += in_rows(buttons(rank + suit for rank in reversed(RANKS)), 7)
    return rows


def _honest_button(fmt: Formatter, claim: HandClaim, hand: int, asked: int) -> Button:
    show = Show(hand=hand, side=claim.side)
    return fmt.button("show_these", show, "success", asked=asked, hand=fmt.worth(claim))
