"""The lie and the accusation, in private."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.render import table as public
from bot.render.controls import Rows
from bot.render.screen import Button, lines, paragraphs
from bot.render.voice import Voice
from shared.model.commands import Accuse, ComposeHand, Show
from shared.model.units import PlayerId
from shared.model.views import AccusationView, HandClaim, SeatView, ShowChoiceView, ShowOption

_CARDS_ON_A_BUTTON = 3
_NAMES_IN_A_POP_UP = 3


def showing(voice: Voice, view: SeatView, choice: ShowChoiceView, time: Markup) -> tuple[Markup, Rows]:
    say, hand = voice.say, view.table.hand
    if not choice.may_lie and len(choice.honest) == 1:
        return say("seat.must_show"), []
    honest = [
        voice.button(
            f"real_{each.side}" if each.side else "show_real", Show(hand=hand, side=each.side), "success"
        )
        for each in choice.honest
    ]
    rows = [honest, *([lie_button(voice, lie.claim, hand)] for lie in choice.lies)]
    rows += [[voice.button("other_cards", ComposeHand(hand=hand))]] if choice.may_lie else []
    if choice.chosen:
        return paragraphs(
            offers(voice, choice.lies), lines(chosen(voice, choice), say("seat.can_change", time=time))
        ), rows
    declaring = say("seat.declaring") if view.table.high_low else None
    if not choice.may_lie:
        return lines(say("seat.must_show"), declaring), rows
    asking = lines(say("seat.showing", time=time, cost=voice.cost("caught", choice.if_caught)), declaring)
    return paragraphs(asking, offers(voice, choice.lies)), rows


def chosen(voice: Voice, choice: ShowChoiceView | None) -> Markup | None:
    if choice is None or choice.chosen is None:
        return None
    return lines(
        will_show(voice, choice.chosen, lie=choice.chose_a_lie),
        voice.say("seat.weaker") if choice.useless else None,
    )


def will_show(voice: Voice, claim: HandClaim, *, lie: bool) -> Markup:
    if lie:
        return voice.say("seat.will_show_lie", claim=voice.claim(claim))
    return voice.say("seat.will_declare" if claim.side else "seat.will_show_real", hand=voice.worth(claim))


def offers(voice: Voice, lies: Sequence[ShowOption]) -> Markup:
    def described(lie: ShowOption) -> Iterator[Markup]:
        yield voice.say("seat.lie", claim=voice.claim(lie.claim))
        yield _odds(voice, lie.claim, lie.odds)
        if lie.jackpot:
            yield voice.say("seat.jackpot")
        if lie.betrays:
            yield voice.say("seat.betrays")

    return lines(*(line for lie in lies for line in described(lie)))


def accusing(voice: Voice, view: SeatView, choice: AccusationView, time: Markup) -> tuple[Markup, Rows]:
    if choice.accused is not None:
        return answer(voice, choice.accused), []
    say, hand = voice.say, view.table.hand
    if_right = "seat.if_right" if view.seated and view.line.shown else "seat.if_right_outside"
    buttons = [
        [voice.button("accuse", Accuse((suspect.seat,), hand), name=voice.name(suspect.player))]
        for suspect in choice.suspects
    ]
    text = lines(
        say("seat.jackpot_shown" if view.table.jackpot_shown else "seat.accusing", time=time),
        None if view.seated else say("seat.from_outside"),
        say("seat.if_pass", chips=choice.if_wrong.bankroll),
        *(say(if_right, name=voice.name(each.player), chips=each.if_right) for each in choice.suspects),
        say("seat.if_ruined" if choice.if_wrong.ruin else "seat.if_wrong", chips=choice.if_wrong.left),
        say("seat.if_lie_stands") if choice.lying else None,
    )
    return text, [[voice.button("pass", Accuse(hand=hand), "success")], *buttons]


def answer(voice: Voice, accused: Sequence[PlayerId]) -> Markup:
    return (
        voice.say("seat.accused", names=voice.some(accused, _NAMES_IN_A_POP_UP))
        if accused
        else voice.say("seat.passed")
    )


def shown_hands(voice: Voice, view: SeatView) -> Markup:
    told: list[Markup | None] = []
    for line in view.table.seats:
        told.append(public.shown_hand(voice, line, view.player))
        if view.accusing and line.shown and line.odds is not None and line.player != view.player:
            told.append(_odds(voice, line.shown, line.odds))
    return lines(*told)


def _odds(voice: Voice, claim: HandClaim, odds: float) -> Markup:
    """A whole hand of five has been through an exchange, which the odds leave out."""
    return voice.say("seat.odds_fresh" if len(claim.cards) == 5 else "seat.odds", odds=voice.chance(odds))


def lie_button(voice: Voice, lie: HandClaim, hand: int | None, asked: int | None = None) -> Button:
    key = "lie_with_cards" if len(lie.cards) <= _CARDS_ON_A_BUTTON and lie.side is None else "lie"
    show = Show(lie.cards, hand, side=lie.side)
    return voice.labelled(
        voice.say(f"button.{key}", cards=voice.hidden(lie.cards), hand=voice.worth(lie)), show, asked=asked
    )
