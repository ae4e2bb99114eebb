"""One hand of a duel by itself: a single move, the cards to exchange, and any lie."""

from collections.abc import Iterator

from bot.features.duels import hands
from bot.features.duels.screens import clock, title
from bot.render.formatter import SUITS
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, dotted, in_rows, keyboard, lines, paragraphs
from shared.model.cards import RANKS, Card, Cards
from shared.model.commands import GiveOrder, MarkInDuel, ShowInDuel
from shared.model.duels import DuelHandView, DuelView, Order
from shared.model.views import Phase

LIES = "lies"
_CARDS_IN_A_ROW, _RANKS_IN_A_ROW = 3, 7


def one_hand(menu: Menu, duel: DuelView, hand: DuelHandView) -> Screen:
    fmt = menu.fmt
    if hand.may_lie and not hand.options:
        return lies(menu, duel, hand)
    text = paragraphs(
        lines(
            dotted(title(fmt, duel), fmt.variant(duel.variant)),
            hands.line(fmt, duel, hand),
            fmt.say("seat.cards", claim=fmt.claim(hand.real)),
            fmt.say("duel.stacks", put_in=hand.own.put_in, stack=hand.own.stack) if hand.is_open else None,
            hands.told_order(fmt, hand),
        ),
        lines(
            fmt.say("duel.how_to_mark") if hand.marked is not None else None,
            fmt.say("duel.how_to_move") if hand.is_awaited else None,
            clock(fmt, duel),
        ),
    )
    withdraw = (
        menu.button("duel_withdraw", GiveOrder(duel.number, hand.hand))
        if hand.order and hand.options
        else None
    )
    prepare = menu.button("prepare", hands.page(duel.number, hand.hand, LIES)) if hand.may_lie else None
    rows = keyboard(
        *in_rows(_marks(menu, duel, hand), _CARDS_IN_A_ROW),
        _single_moves(menu, duel, hand),
        [withdraw],
        [_back(menu, duel), prepare],
    )
    return Screen(text, rows, secret=True)


def lies(menu: Menu, duel: DuelView, hand: DuelHandView) -> Screen:
    fmt = menu.fmt
    text = paragraphs(
        lines(
            title(fmt, duel),
            hands.line(fmt, duel, hand),
            fmt.say("seat.cards", claim=fmt.claim(hand.real)),
            fmt.say("seat.will_show_lie", claim=fmt.claim(hand.lie)) if hand.lie else None,
        ),
        lines(
            fmt.risks(duel.if_caught, duel.lies_out),
            clock(fmt, duel) if duel.phase is Phase.SHOWING else None,
        ),
    )
    ready = (
        menu.button(
            "lie_with_odds",
            ShowInDuel(duel.number, hand.hand, each.claim.cards),
            mark="🎭",
            hand=fmt.category(each.claim),
            odds=fmt.chance(each.odds, often="evidence.top"),
        )
        for each in hand.lies
    )
    truth = menu.button("show_real", ShowInDuel(duel.number, hand.hand), "success") if hand.lie else None
    other = menu.button("other_cards", hands.page(duel.number, hand.hand, LIES, "s"))
    return Screen(
        text, keyboard(*([each] for each in ready), [truth], [_back(menu, duel), other]), secret=True
    )


def card_chooser(menu: Menu, duel: DuelView, hand: DuelHandView, suit: str, cards: Cards) -> Screen:
    """The last card prepares the lie."""
    fmt, count = menu.fmt, duel.cards_shown

    def turn_to(suit: str, *cards: Card, label: str, is_on: bool = False) -> Button:
        page = hands.page(duel.number, hand.hand, LIES, suit, *cards)
        press = ShowInDuel(duel.number, hand.hand, cards) if len(cards) == count else page
        return menu.button("card", press, "primary" if is_on else None, card=label)

    so_far = " ".join([fmt.cards(cards), *["__"] * (count - len(cards))]).strip()
    rows = keyboard(
        [turn_to(suit, *cards, card, label=fmt.cards((card,))) for card in hand.real.cards],
        [turn_to(each, *cards, label=sign, is_on=each == suit) for each, sign in SUITS.items()],
        *in_rows(
            (turn_to(suit, *cards, rank + suit, label=fmt.ranks(rank)) for rank in reversed(RANKS)),
            _RANKS_IN_A_ROW,
        ),
        [menu.button("menu_back", hands.page(duel.number, hand.hand, LIES))],
    )
    text = lines(
        fmt.say("card_chooser.title", cards=so_far),
        hands.cards(fmt, duel, hand),
        fmt.cost("caught", duel.if_caught),
    )
    return Screen(text, rows, secret=True)


def _back(menu: Menu, duel: DuelView) -> Button:
    return menu.button("menu_back", hands.page(duel.number))


def _marks(menu: Menu, duel: DuelView, hand: DuelHandView) -> Iterator[Button]:
    chosen = "card_out" if len(hand.real.cards) == duel.cards_shown == 5 else "card_up"
    for place, card in enumerate(() if hand.marked is None else hand.real.cards):
        is_marked = place in (hand.marked or ())
        command = MarkInDuel(duel.number, hand.hand, place)
        yield menu.button(
            chosen if is_marked else "card",
            command,
            "primary" if is_marked else None,
            card=menu.fmt.cards((card,)),
        )


def _single_moves(menu: Menu, duel: DuelView, hand: DuelHandView) -> Iterator[Button]:
    if not (hand.is_awaited and (options := hand.options)):
        return

    def once(key: str, up_to: int, raise_to: int = 0, amount: int = 0) -> Button:
        return hands.order_button(
            menu, duel, hand, Order(up_to, raise_to, hand.street, once=True), key, amount
        )

    put_in = hand.own.put_in
    if options.to_call:
        yield once("fold", 0)
    yield once("call" if options.to_call else "check", put_in + options.to_call, amount=options.to_call)
    for total in dict.fromkeys(options.raise_to or ()):
        yield once("raise" if options.bet else "bet", put_in, total, total)
