"""The card picker: one tap for each card, and one to show them."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.render.controls import Rows
from bot.render.screen import Button, Screen, Style, in_rows, keyboard, lines, paragraphs
from bot.render.showdown import lie_button, offers
from bot.render.voice import Voice, highest_first
from shared.model.answers import ComposeMenu
from shared.model.cards import RANKS, Card
from shared.model.commands import ComposeHand, Show
from shared.model.views import HandClaim


def picker(voice: Voice, draft: ComposeMenu, asked: int) -> Screen:
    say, cards = voice.say, draft.cards
    honest = sorted(cards) == sorted(draft.real)
    facts = lines(
        say("picker.real", cards=voice.hidden(draft.real)),
        say("picker.open", cards=voice.cards(draft.open)) if draft.open else None,
    )
    lies = None if honest else offers(voice, draft.offers)
    text = paragraphs(voice.cost("caught", draft.if_caught), lies, lines(facts, so_far(voice, draft)))
    show = _honest_button if honest else lie_button
    undo = voice.button("undo", ComposeHand(cards[:-1], draft.hand), asked=asked) if cards else None
    buttons = keyboard(
        *([show(voice, offer.claim, draft.hand, asked)] for offer in draft.offers),
        *(_deck(voice, draft, asked) if len(cards) < draft.count else []),
        [undo, voice.button("close", None, asked=asked)],
    )
    return Screen(text, buttons, secret=True)


def so_far(voice: Voice, draft: ComposeMenu) -> Markup:
    """Also the pop-up for each tap, since on a phone the deck pushes the text out of sight."""
    blanks = ["__"] * (draft.count - len(draft.cards))
    return voice.say("picker.title", cards=" ".join([voice.cards(draft.cards), *blanks]).strip())


def _deck(voice: Voice, draft: ComposeMenu, asked: int) -> Rows:
    """The player's real cards first, since most lies keep some, and then two rows for each suit."""

    def buttons(cards: Iterable[Card], style: Style | None = None) -> list[Button]:
        return [
            voice.button(
                "card",
                ComposeHand((*draft.cards, card), draft.hand),
                style,
                asked=asked,
                card=voice.cards((card,)),
            )
            for card in cards
        ]

    rows = [buttons(highest_first(draft.real), "success")]
    for suit in "shdc":
        rows += in_rows(buttons(rank + suit for rank in reversed(RANKS)), 7)
    return rows


def _honest_button(voice: Voice, claim: HandClaim, hand: int, asked: int) -> Button:
    show = Show(hand=hand, side=claim.side)
    return voice.button("show_these", show, "success", asked=asked, hand=voice.worth(claim))
