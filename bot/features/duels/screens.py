"""A duel in one message: every hand, with a row of buttons for each that waits."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.features.duels import hands
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, dotted, keyboard, lines, paragraphs
from shared.model.answers import ConfirmDuelAccusation
from shared.model.commands import AccuseInDuel, RevealDuel, ShowInDuel
from shared.model.duels import DuelHandView, DuelView
from shared.model.views import Phase

MOST_TOLD_IN_FULL = 3
"""With more hands to show, a phone has room for one line each, and the rest is a tap away."""


def overview(menu: Menu, duel: DuelView) -> Screen:
    is_asked = duel.ends_at is not None and not duel.paused
    if duel.phase is Phase.SHOWING and is_asked:
        return _showing(menu, duel)
    if duel.phase is Phase.ACCUSING and is_asked:
        return _accusing(menu, duel)
    if not duel.paused and any(each.needs_an_order for each in duel.hands):
        return _ordering(menu, duel)
    return _waiting(menu, duel)


def title(fmt: Formatter, duel: DuelView) -> Markup:
    return fmt.title(fmt.say("duel.title", name=fmt.name.short(duel.rival)))


def clock(fmt: Formatter, duel: DuelView) -> Markup | None:
    if duel.ends_at is None:
        return None
    return fmt.say("duel.clock", time=fmt.time(duel.ends_at, duel.timezone or duel.game_timezone))


def question(menu: Menu, asking: ConfirmDuelAccusation) -> Screen:
    fmt, duel, accused = menu.fmt, asking.duel, asking.yes.hands
    suspects = [each for each in duel.hands if each.is_suspect]
    text = paragraphs(
        lines(
            title(fmt, duel),
            *(told for each in suspects if each.hand in accused for told in _evidence(fmt, duel, each)),
        ),
        lines(
            fmt.say("duel.accuse", count=len(accused), chips=asking.if_right),
            fmt.cost("wrong", duel.if_wrong),
            fmt.say("seat.if_lie_stands") if duel.has_a_lie_at_stake else None,
            clock(fmt, duel),
        ),
    )
    more = [
        menu.button(
            "duel_accuse_too", AccuseInDuel(duel.number, (*accused, each.hand)), mark=hands.mark(duel, each)
        )
        for each in suspects
        if each.hand not in accused
    ]
    answers = [menu.button("duel_yes", asking.yes, "danger"), menu.button("no", hands.page(duel.number))]
    return Screen(text, keyboard(answers, more), secret=True)


def _ordering(menu: Menu, duel: DuelView) -> Screen:
    """Every hand keeps its row until all are answered, so that no button moves under a thumb."""
    fmt = menu.fmt
    text = lines(
        title(fmt, duel),
        *(hands.line(fmt, duel, each) for each in duel.hands),
        fmt.say("duel.no_betting" if duel.is_all_antes else "duel.how_to_order"),
        fmt.say("duel.marks_out" if duel.cards_shown == 5 else "duel.marks_up")
        if any(each.marked for each in duel.hands)
        else None,
        clock(fmt, duel),
    )
    rows = (
        hands.standing_orders(menu, duel, each)
        if each.options
        else [menu.button("duel_done", hands.page(duel.number, each.hand), mark=hands.mark(duel, each))]
        for each in duel.hands
    )
    return Screen(text, (*map(tuple, rows), tuple(_to_each_hand(menu, duel))), secret=True)


def _waiting(menu: Menu, duel: DuelView) -> Screen:
    fmt, name = menu.fmt, menu.fmt.name(duel.rival)
    told = (
        dotted(hands.line(fmt, duel, each), hands.told_order(fmt, each), _lie(fmt, each))
        for each in duel.hands
    )
    next_step = fmt.pause(None) if duel.paused else fmt.say(f"duel.waiting_{duel.phase}", name=name)
    again = menu.button("duel_refresh", hands.page(duel.number))
    text = paragraphs(lines(title(fmt, duel), *told), next_step)
    return Screen(text, keyboard(_to_each_hand(menu, duel), [again]), secret=True)


def _showing(menu: Menu, duel: DuelView) -> Screen:
    fmt, shown = menu.fmt, [each for each in duel.hands if each.is_open]
    told = (_to_show(fmt, duel, each, in_full=len(shown) <= MOST_TOLD_IN_FULL) for each in shown)
    text = lines(
        title(fmt, duel),
        *told,
        fmt.say("duel.showing_at_once" if duel.is_all_antes else "duel.showing"),
        fmt.cost("caught", duel.if_caught),
        clock(fmt, duel),
    )
    lies = sum(each.lie is not None for each in shown)
    reveal = menu.button(
        "duel_reveal_lies" if lies else "duel_reveal",
        RevealDuel(duel.number, bool(lies)),
        "success",
        count=lies,
    )
    return Screen(text, (*(_lie_row(menu, duel, each) for each in shown), (reveal,)), secret=True)


def _to_show(fmt: Formatter, duel: DuelView, hand: DuelHandView, *, in_full: bool) -> Markup:
    pot = fmt.say("duel.pot", pot=hand.pot)
    if in_full:
        named = _lie(fmt, hand) or fmt.category(hand.real)
        return dotted(hands.cards(fmt, duel, hand), named, pot, hands.rivals_play(fmt, duel, hand))
    if lie := _lie(fmt, hand):
        return Markup("{} {}").format(hands.mark(duel, hand), lie)
    held = Markup("{} <b>{}</b>").format(hands.mark(duel, hand), fmt.hidden(hand.real.cards))
    return dotted(held, fmt.category(hand.real))


def _lie_row(menu: Menu, duel: DuelView, hand: DuelHandView) -> tuple[Button, ...]:
    mark = hands.mark(duel, hand)
    others = menu.button("duel_other_lies", hands.page(duel.number, hand.hand), mark=mark)
    if hand.lie:
        return menu.button("duel_truth", ShowInDuel(duel.number, hand.hand), "primary", mark=mark), others
    if not hand.lies:
        return (others,)
    lie = hand.lies[0].claim
    return menu.button(
        "duel_lie", ShowInDuel(duel.number, hand.hand, lie.cards), mark=mark, hand=menu.fmt.category(lie)
    ), others


def _accusing(menu: Menu, duel: DuelView) -> Screen:
    fmt, cost, record = menu.fmt, duel.if_wrong, duel.rival_record
    suspects = [each for each in duel.hands if each.is_suspect]
    text = paragraphs(
        lines(title(fmt, duel), *(told for each in suspects for told in _evidence(fmt, duel, each))),
        lines(
            fmt.say("duel.accusing", name=fmt.name.short(duel.rival), count=len(suspects)),
            fmt.say("duel.record", lies=record.lies, hands=record.hands) if record.hands else None,
            fmt.say("evidence.duplicate") if any(map(_has_a_duplicate, suspects)) else None,
            fmt.say(
                "seat.stakes_ruin" if cost.ruin else "seat.stakes", passing=cost.bankroll, wrong=cost.left
            ),
            fmt.say("seat.if_lie_stands") if duel.has_a_lie_at_stake else None,
            clock(fmt, duel),
        ),
    )
    accuse = [
        menu.button("duel_accuse", AccuseInDuel(duel.number, (each.hand,)), mark=hands.mark(duel, each))
        for each in suspects
    ]
    return Screen(
        text, keyboard([menu.button("pass", AccuseInDuel(duel.number), "success")], accuse), secret=True
    )


def _evidence(fmt: Formatter, duel: DuelView, hand: DuelHandView) -> Iterator[Markup]:
    if (shown := hand.rival.shown) and hand.rival.odds:
        claim = fmt.claim(shown, hand.rival.open + hand.board)
        facts = dotted(
            claim, fmt.chance(hand.rival.odds, often="evidence.top"), fmt.say("duel.pot", pot=hand.pot)
        )
        yield Markup("{} {}").format(hands.mark(duel, hand), facts)


def _has_a_duplicate(hand: DuelHandView) -> bool:
    seen = (
        *hand.board,
        *hand.real.cards,
        *hand.own.open,
        *hand.rival.open,
        *(hand.rival.shown or hand.real).cards,
    )
    return len(set(seen)) < len(seen)


def _lie(fmt: Formatter, hand: DuelHandView) -> Markup | None:
    return fmt.say("seat.lie", claim=fmt.claim(hand.lie)) if hand.lie else None


def _to_each_hand(menu: Menu, duel: DuelView) -> list[Button]:
    return [
        menu.button("duel_hand", hands.page(duel.number, each.hand), mark=hands.mark(duel, each))
        for each in duel.hands
    ]
