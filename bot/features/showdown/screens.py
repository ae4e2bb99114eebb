"""The choice of what to show."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.features.table.controls import Rows
from bot.features.table.detail import Detail
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.phone import label_fits
from bot.render.screen import Button, lines
from shared.locales import plain
from shared.model.cards import Cards, Side
from shared.model.commands import Show
from shared.model.views import HandClaim, SeatView, ShowChoiceView, ShowOption


def showing(
    fmt: Formatter, view: SeatView, choice: ShowChoiceView, time: Markup, detail: Detail
) -> tuple[Markup, Rows]:
    say, hand, in_full = fmt.say, view.table.hand, detail is Detail.FULL
    if not choice.may_lie and len(choice.honest) == 1:
        return say("seat.must_show"), []
    honest = [real_button(fmt, each.side, hand) for each in choice.honest]
    rows = [honest, *([lie_button(fmt, lie, hand)] for lie in choice.lies)]
    rows += [[fmt.button("other_cards", chooser_page(hand))]] if choice.may_lie else []
    declaring = say("seat.declaring" if in_full else "seat.halves") if view.table.high_low else None
    if not choice.may_lie:
        asking = lines(say("seat.must_show"), chosen(fmt, choice), declaring)
        return lines(asking, say("seat.declare", time=time)), rows
    if choice.chosen:
        asking = lines(chosen(fmt, choice, detail), say("seat.can_change", time=time))
    else:
        how = lines(say("seat.lies_win") if in_full else None, declaring if detail > Detail.BARE else None)
        asking = lines(say("seat.showing", time=time), how or None)
    knows = choice.chose_a_lie and detail is Detail.BARE
    risks = fmt.cost("caught", choice.if_caught) if knows else fmt.risks(choice.if_caught, choice.lies_out)
    ready = (say("seat.lie", claim=fmt.claim(lie.claim)) for lie in choice.lies if in_full)
    return lines(asking, risks, *ready, *warnings(fmt, choice.lies)), rows


def chooser_page(hand: int | None, suit: str = "s", cards: Cards = ()) -> MenuPage:
    return MenuPage("cards", (str(hand), suit, *cards))


def chosen(fmt: Formatter, choice: ShowChoiceView | None, detail: Detail = Detail.FULL) -> Markup | None:
    if choice is None or choice.chosen is None:
        return None
    return lines(
        fmt.say("seat.will_show_lie", claim=fmt.hidden(choice.chosen.cards))
        if choice.chose_a_lie and detail is Detail.BARE
        else will_show(fmt, choice.chosen, lie=choice.chose_a_lie),
        fmt.say("seat.weaker") if choice.useless else None,
    )


def will_show(fmt: Formatter, claim: HandClaim, *, lie: bool) -> Markup:
    if lie:
        return fmt.say("seat.will_show_lie", claim=fmt.claim(claim))
    return fmt.say("seat.will_declare" if claim.side else "seat.will_show_real", hand=fmt.worth(claim))


def described(fmt: Formatter, lie: ShowOption) -> Markup:
    """A whole hand of five has been through an exchange, which the odds leave out."""
    odds = "seat.odds_fresh" if len(lie.claim.cards) == 5 else "seat.odds"
    return lines(
        fmt.say("seat.lie", claim=fmt.claim(lie.claim)),
        fmt.say(odds, odds=fmt.chance(lie.odds)),
        *warnings(fmt, [lie]),
    )


def warnings(fmt: Formatter, lies: Sequence[ShowOption]) -> Iterator[Markup]:
    if any(lie.jackpot for lie in lies):
        yield fmt.say("seat.jackpot")
    if any(lie.betrays for lie in lies):
        yield fmt.say("seat.betrays")


def real_button(fmt: Formatter, side: Side | None, hand: int | None) -> Button:
    return fmt.button(f"real_{side}" if side else "show_real", Show(hand=hand, side=side), "success")


def lie_button(fmt: Formatter, lie: ShowOption, hand: int | None) -> Button:
    """It names the hand and its odds as fully as there is room for."""
    claim, odds = lie.claim, fmt.chance(lie.odds, often="evidence.top")
    mark = "💎" if lie.jackpot else "🎭"
    labels = [
        fmt.say(f"button.{key}", mark=mark, hand=worth, odds=odds)
        for key, worth in (
            ("lie_with_odds", fmt.worth(claim)),
            ("lie_with_odds", fmt.category(claim)),
            ("lie_without_odds", fmt.category(claim)),
        )
    ]
    label = next((each for each in labels if label_fits(plain(each), 1, in_a_group=True)), labels[-1])
    return fmt.labelled(label, Show(claim.cards, hand, side=claim.side))
