"""Playing a duel on: its orders are carried out until somebody must be asked (D4, D6)."""

from dataclasses import replace

from engine_service.rules.championship import dues
from engine_service.rules.championship.duels import clocks, endings, showdown
from engine_service.rules.championship.hand.showing import may_lie
from engine_service.rules.championship.state import Duel, DuelHand, Step
from engine_service.rules.events import Acted, CardsChosen
from engine_service.rules.poker import betting
from engine_service.rules.poker import hand as hands
from engine_service.rules.poker.betting import Position
from engine_service.rules.room.turns import conduct_after
from shared.model.betting import Move, PlayedMove
from shared.model.duels import Order
from shared.model.notices import DuelReminder, DuelTimedOut
from shared.model.units import PlayerId, TableId, is_robot
from shared.model.views import Phase

_CHECK_OR_FOLD = Order(up_to=0)


def play_on(step: Step, table: TableId) -> None:
    for play in step.duel(table).open_hands:
        played = _follow_orders(step, play)
        step.put_duel(table, step.duel(table).with_hand(played))
        if not played.is_open:
            endings.settle_hand(step, table, played)
    duel = step.duel(table)
    while duel.open_hands and _is_through(duel) and duel.phase is not Phase.ACCUSING:
        phase = Phase.SHOWING if duel.phase is Phase.BETTING else Phase.ACCUSING
        duel = replace(duel, phase=phase, clocks={})
        unasked = (each for each in duel.players if each in duel.absent or _has_no_suspect(step, duel, each))
        duel = replace(duel, answers=dict.fromkeys(unasked, ()))
    step.put_duel(table, clocks.wound(step, duel))
    if _is_through(duel):
        showdown.judge(step, table)
    else:
        endings.pay(step, table, as_shown=duel.phase is Phase.ACCUSING)


def with_order(
    play: DuelHand, position: Position, order: Order | None, *, timed_out: bool = False
) -> DuelHand:
    orders = {each: kept for each, kept in {**play.orders, position: order}.items() if kept}
    by_the_clock = {*play.timed_out} - {position} | ({position} if timed_out else set())
    chose = {*play.chose, position} if order else play.chose
    return replace(play, orders=orders, chose=tuple(sorted(chose)), timed_out=tuple(sorted(by_the_clock)))


def robot_due(duel: Duel, now: float) -> PlayerId | None:
    return next(
        (each for each, clock in duel.clocks.items() if is_robot(each) and clock.ends_at <= now), None
    )


def on_deadline(step: Step, table: TableId) -> None:
    """For one of its people. A computer player's move is the caller's to make."""
    duel = step.duel(table)
    player, clock = min(duel.clocks.items(), key=lambda each: each[1].remind_at or each[1].ends_at)
    if clock.ends_at <= step.now:
        _time_out(step, table, player)
    else:
        step.put_duel(table, replace(duel, clocks={**duel.clocks, player: replace(clock, remind_at=None)}))
        step.tell(player, DuelReminder(duel.number, duel.rival_of(player), clock.ends_at))


def _time_out(step: Step, table: TableId, player: PlayerId) -> None:
    duel = step.duel(table)
    is_absent = player not in duel.present
    lying = duel.phase is Phase.SHOWING and any(
        each.players.index(player) in each.choices for each in duel.open_hands
    )
    step.tell(player, DuelTimedOut(duel.number, duel.rival_of(player), duel.phase, lying, is_absent))
    if is_absent:
        duel = replace(duel, absent=(*duel.absent, player))
        dues.count_duel(step, player, -len(duel.hands))
    if duel.phase is Phase.BETTING:
        for play in duel.open_hands:
            position = play.players.index(player)
            if position not in play.orders or play.orders[position].once:
                duel = duel.with_hand(with_order(play, position, _CHECK_OR_FOLD, timed_out=True))
    else:
        duel = replace(duel, answers={**duel.answers, player: ()})
    step.put_duel(table, duel)
    play_on(step, table)


def _has_no_suspect(step: Step, duel: Duel, player: PlayerId) -> bool:
    """Nobody is kept waiting to accuse hands that lost, or a rival who was not there to lie."""
    if duel.phase is not Phase.ACCUSING:
        return False
    return duel.rival_of(player) in duel.absent or not endings.suspects(step, duel, player)


def _is_through(duel: Duel) -> bool:
    return not (duel.open_hands and any(map(duel.awaits, duel.players)))


def _follow_orders(step: Step, play: DuelHand) -> DuelHand:
    while True:
        turn = play.hand.turn
        if play.hand.choosing and len(play.chose) == len(play.players):
            play = _chosen(step, play)
        elif turn is not None and turn in play.orders:
            play = _carried_out(step, play, turn)
        else:
            choices = {position: each for position, each in play.choices.items() if may_lie(play, position)}
            return replace(play, choices=choices)


def _chosen(step: Step, play: DuelHand) -> DuelHand:
    step.record(CardsChosen(play.number, {play.players[each]: places for each, places in play.marks.items()}))
    is_exchange = play.hand.variant.streets[play.hand.street].exchange
    exchanged = {each: len(places) for each, places in play.marks.items() if is_exchange}
    return replace(play, hand=hands.choose(play.hand, play.marks), marks={}, exchanged=exchanged)


def _carried_out(step: Step, play: DuelHand, position: Position) -> DuelHand:
    order, before = play.orders[position], play.hand
    deed = _deed(play, position, order)
    if order.once:
        play = with_order(play, position, None)
        # It was meant for a bet that no longer stands, so its player is asked.
        if order.street != before.street or (deed.move is Move.FOLD and order.up_to):
            return play
    after = hands.act(before, deed)
    step.record(Acted(play.number, play.players[position], deed, position in play.timed_out))
    deeds = tuple(
        None if after.street != before.street else deed if each == position else old
        for each, old in enumerate(play.deeds)
    )
    return replace(play, hand=after, deeds=deeds, conduct=conduct_after(play, position, deed))


def _deed(play: DuelHand, position: Position, order: Order) -> PlayedMove:
    chips = play.hand.betting
    options, bet = betting.options(chips, position), chips.bets[position]
    least, most = options.raise_to or (1, 0)
    if order.street == play.hand.street and least <= order.raise_to <= most:
        return PlayedMove(Move.RAISE if chips.bet else Move.BET, order.raise_to)
    if not options.to_call:
        return PlayedMove(Move.CHECK, bet)
    if chips.put_in[position] + options.to_call <= order.up_to:
        return PlayedMove(Move.CALL, bet + options.to_call)
    return PlayedMove(Move.FOLD, bet)
