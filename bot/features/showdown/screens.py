"""The choice of what to show, in the direct chat."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.features.table.controls import Rows
from bot.render.formatter import Formatter
from bot.render.screen import Button, lines, paragraphs
from shared.model.commands import ComposeHand, Show
from shared.model.views import HandClaim, SeatView, ShowChoiceView, ShowOption

_CARDS_ON_A_BUTTON = 3


def showing(fmt: Formatter, view: SeatView, choice: ShowChoiceView, time: Markup) -> tuple[Markup, Rows]:
    say, hand = fmt.say, view.table.hand
    if not choice.may_lie and len(choice.honest) == 1:
        return say("seat.must_show"), []
    honest = [
        fmt.button(
            f"real_{each.side}" if each.side else "show_real", Show(hand=hand, side=each.side), "success"
        )
        for each in choice.honest
    ]
    rows = [honest, *([lie_button(fmt, lie.claim, hand)] for lie in choice.lies)]
    rows += [[fmt.button("other_cards", ComposeHand(hand=hand))]] if choice.may_lie else []
    if choice.chosen:
        return paragraphs(
            offers(fmt, choice.lies), lines(chosen(fmt, choice), say("seat.can_change", time=time))
        ), rows
    declaring = say("seat.declaring") if view.table.high_low else None
    if not choice.may_lie:
        return lines(say("seat.must_show"), declaring), rows
    asking = lines(
        say("seat.showing", time=time, cost=fmt.risks(choice.if_caught, choice.lies_out)), declaring
    )
    return paragraphs(asking, offers(fmt, choice.lies)), rows


def chosen(fmt: Formatter, choice: ShowChoiceView | None) -> Markup | None:
    if choice is None or choice.chosen is None:
        return None
    return lines(
        will_show(fmt, choice.chosen, lie=choice.chose_a_lie),
        fmt.say("seat.weaker") if choice.useless else None,
    )


def will_show(fmt: Formatter, claim: HandClaim, *, lie: bool) -> Markup:
    if lie:
        return fmt.say("seat.will_show_lie", claim=fmt.claim(claim))
    return fmt.say("seat.will_declare" if claim.side else "seat.will_show_real", hand=fmt.worth(claim))


def offers(fmt: Formatter, lies: Sequence[ShowOption]) -> Markup:
    def described(lie: ShowOption) -> Iterator[Markup]:
        yield fmt.say("seat.lie", claim=fmt.claim(lie.claim))
        yield _odds(fmt, lie.claim, lie.odds)
        if lie.jackpot:
            yield fmt.say("seat.jackpot")
        if lie.betrays:
            yield fmt.say("seat.betrays")

    return lines(*(line for lie in lies for line in described(lie)))


def _odds(fmt: Formatter, claim: HandClaim, odds: float) -> Markup:
    """A whole hand of five has been through an exchange, which the odds leave out."""
    return fmt.say("seat.odds_fresh" if len(claim.cards) == 5 else "seat.odds", odds=fmt.chance(odds))


def lie_button(fmt: Formatter, lie: HandClaim, hand: int | None, asked: int | None = None) -> Button:
    key = "lie_with_cards" if len(lie.cards) <= _CARDS_ON_A_BUTTON and lie.side is None else "lie"
    show = Show(lie.cards, hand, side=lie.side)
    return fmt.labelled(
        fmt.say(f"button.{key}", cards=fmt.hidden(lie.cards), hand=fmt.worth(lie)), show, asked=asked
    )
