"""One hand of a duel in a line, and the buttons that answer it."""

from dataclasses import replace

from markupsafe import Markup

from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Button, dotted
from shared.model.betting import Move
from shared.model.commands import GiveOrder
from shared.model.duels import DuelHandView, DuelView, Order

PAGE = "duel"
MARKS = "①②③④⑤"


def mark(duel: DuelView, hand: DuelHandView) -> str:
    return MARKS[duel.hands.index(hand)]


def page(duel: int, hand: int | None = None, *more: str) -> MenuPage:
    return MenuPage(PAGE, (str(duel), *([str(hand), *more] if hand else [])))


def cards(fmt: Formatter, duel: DuelView, hand: DuelHandView) -> Markup:
    """The reader's own, with those struck out that are to go, and then what lies open."""
    is_exchange = not hand.own.open and len(hand.real.cards) == 5
    going = [hand.real.cards[place] for place in hand.marked or ()]
    kept = tuple(card for place, card in enumerate(hand.real.cards) if place not in (hand.marked or ()))
    marked = Markup(" <s>{}</s>" if is_exchange else " 👁{}").format(fmt.hidden(tuple(going))) if going else ""
    beside = Markup(" | {}").format(fmt.cards(shown)) if (shown := hand.own.open + hand.board) else ""
    return Markup("{} <b>{}</b>{}{}").format(mark(duel, hand), fmt.hidden(kept), marked, beside)


def line(fmt: Formatter, duel: DuelView, hand: DuelHandView) -> Markup:
    if not hand.is_open:
        key = "timed_out" if hand.own.timed_out else "you_folded" if hand.own.folded else "rival_folded"
        told = fmt.say(f"duel.{key}", mark=mark(duel, hand), name=fmt.name.short(duel.rival))
        return dotted(told, fmt.signed(hand.gain or 0))
    return dotted(cards(fmt, duel, hand), fmt.say("duel.pot", pot=hand.pot), rivals_play(fmt, duel, hand))


def rivals_play(fmt: Formatter, duel: DuelView, hand: DuelHandView) -> Markup | None:
    """What the rival has let be known, if it is more than a check or a call."""
    rival, last = hand.rival, hand.rival.last
    facts = dotted(
        fmt.cards(rival.open),
        None if rival.exchanged is None else fmt.say("evidence.drew", count=rival.exchanged),
        fmt.say(f"deed.{last.move}", amount=last.total)
        if last and last.move in (Move.BET, Move.RAISE)
        else None,
    )
    return fmt.say("evidence.hand", name=fmt.name.short(duel.rival), claim=facts) if facts else None


def standing_orders(menu: Menu, duel: DuelView, hand: DuelHandView) -> list[Button]:
    fold, call, bet = hand.usual_orders
    if not hand.own.stack:
        return [order_button(menu, duel, hand, fold, "duel_ready")]
    to_call = hand.options.to_call if hand.options else 0
    bet_key = "duel_call_all" if not bet.raise_to else "duel_raise" if hand.own.bet or to_call else "duel_bet"
    return [
        order_button(menu, duel, hand, fold, "duel_fold" if to_call else "duel_check"),
        order_button(menu, duel, hand, call, "duel_call", amount=call.up_to - hand.own.put_in),
        order_button(menu, duel, hand, bet, bet_key, amount=bet.raise_to),
    ]


def order_button(
    menu: Menu, duel: DuelView, hand: DuelHandView, order: Order, key: str, amount: int = 0
) -> Button:
    is_chosen = hand.order is not None and (hand.order.up_to, hand.order.once) == (order.up_to, order.once)
    command = GiveOrder(duel.number, hand.hand, order)
    button = menu.button(key, command, "primary" if is_chosen else None, mark=mark(duel, hand), amount=amount)
    return replace(button, label=f"✔{button.label}") if is_chosen else button  # An older app has no colours.


def told_order(fmt: Formatter, hand: DuelHandView) -> Markup | None:
    if (order := hand.order) is None or hand.options is None:
        return None
    more = order.up_to - hand.own.put_in
    raises = order.street == hand.street and order.raise_to > hand.own.bet
    call = "order_call_all" if more >= hand.own.stack else "order_call"
    key = "order_raise" if raises else call if more > 0 else "order_check"
    return fmt.say(f"duel.{key}", amount=order.raise_to if raises else more)
