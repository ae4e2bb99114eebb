"""The lie and the accusation, in the direct chat."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.features.table import public
from bot.features.table.controls import Rows
from bot.render.formatter import Formatter
from bot.render.screen import Button, lines, paragraphs
from shared.model.commands import Accuse, ComposeHand, Show
from shared.model.units import PlayerId
from shared.model.views import AccusationView, HandClaim, SeatView, ShowChoiceView, ShowOption

_CARDS_ON_A_BUTTON = 3
_NAMES_IN_A_POP_UP = 3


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


def accusing(fmt: Formatter, view: SeatView, choice: AccusationView, time: Markup) -> tuple[Markup, Rows]:
    if choice.accused is not None:
        return answer(fmt, choice.accused), []
    say, hand = fmt.say, view.table.hand
    if_right = "seat.if_right" if view.seated and view.line.shown else "seat.if_right_outside"
    buttons = [
        [fmt.button("accuse", Accuse((suspect.seat,), hand), name=fmt.name(suspect.player))]
        for suspect in choice.suspects
    ]
    text = lines(
        say("seat.jackpot_shown" if view.table.jackpot_shown else "seat.accusing", time=time),
        None if view.seated else say("seat.from_outside"),
        say("seat.if_pass", chips=choice.if_wrong.bankroll),
        *(say(if_right, name=fmt.name(each.player), chips=each.if_right) for each in choice.suspects),
        say("seat.if_ruined" if choice.if_wrong.ruin else "seat.if_wrong", chips=choice.if_wrong.left),
        say("seat.if_lie_stands") if choice.lying else None,
    )
    return text, [[fmt.button("pass", Accuse(hand=hand), "success")], *buttons]


def answer(fmt: Formatter, accused: Sequence[PlayerId]) -> Markup:
    return (
        fmt.say("seat.accused", names=fmt.some(accused, _NAMES_IN_A_POP_UP))
        if accused
        else fmt.say("seat.passed")
    )


def shown_hands(fmt: Formatter, view: SeatView) -> Markup:
    told: list[Markup | None] = []
    for line in view.table.seats:
        told.append(public.shown_hand(fmt, line, view.player))
        if view.accusing and line.shown and line.odds is not None and line.player != view.player:
            told.append(_odds(fmt, line.shown, line.odds))
    return lines(*told)


def _odds(fmt: Formatter, claim: HandClaim, odds: float) -> Markup:
    """A whole hand of five has been through an exchange, which the odds leave out."""
    return fmt.say("seat.odds_fresh" if len(claim.cards) == 5 else "seat.odds", odds=fmt.chance(odds))


def lie_button(fmt: Formatter, lie: HandClaim, hand: int | None, asked: int | None = None) -> Button:
    key = "lie_with_cards" if len(lie.cards) <= _CARDS_ON_A_BUTTON and lie.side is None else "lie"
    show = Show(lie.cards, hand, side=lie.side)
    return fmt.labelled(
        fmt.say(f"button.{key}", cards=fmt.hidden(lie.cards), hand=fmt.worth(lie)), show, asked=asked
    )
