"""When it is nobody's turn to bet: an exchange (C5), a card to turn up (C6), or the end of the betting."""

from dataclasses import replace

from engine_service.rules.championship.hand import showing
from engine_service.rules.championship.hand.settlement import leaves_by_folding, settle
from engine_service.rules.championship.hand.verdict import check_known
from engine_service.rules.championship.state import RunningHand, Step, Table
from engine_service.rules.events import CardsChosen
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker import hand
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import prompts, turns
from engine_service.rules.waits import LONG_THOUGHT
from shared.model.answers import CardsMarked
from shared.model.cards import Cards
from shared.model.commands import Exchange, MarkCard, TurnUp
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase


def betting_stops(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    if play.hand.choosing:
        _ask_for_choices(step, table_id, play)
    elif len(play.hand.betting.live) == 1:
        settle(step, table_id)
    else:
        showing.begin(step, table_id)


def _ask_for_choices(step: Step, table_id: TableId, play: RunningHand) -> None:
    exchange = play.hand.variant.streets[play.hand.street].exchange
    step.put_play(table_id, replace(play, phase=Phase.EXCHANGING if exchange else Phase.TURNING_UP))
    holders = (play.players[position] for position in play.hand.betting.live)
    table = step.table(table_id)
    present = [p for p in holders if not (table.seat_of(p).away or leaves_by_folding(table, play, p))]
    prompts.ask(step, table_id, present, seconds=play.terms.turn_time, thought=LONG_THOUGHT)


def mark(step: Step, player: PlayerId, command: MarkCard) -> CardsMarked:
    """Only one card is turned up, so marking it is the answer. An exchange needs a last word."""
    table, play, position = prompts.live_hand(step, player, command.hand, None)
    if not play.hand.choosing:
        raise Refused(Code.NOTHING_TO_MARK)
    if not 0 <= command.place < len(play.hand.hidden(position)):
        raise Refused(Code.NOT_YOUR_CARD)
    if play.phase is Phase.TURNING_UP:
        return _choose(step, table, position, (command.place,), done=True)
    if table.has_answered(player):
        raise Refused(Code.ALREADY_ANSWERED)
    places = set(play.marks.get(position, ())) ^ {command.place}
    return _choose(step, table, position, tuple(sorted(places)), done=False)


def exchange(step: Step, player: PlayerId, command: Exchange) -> CardsMarked:
    table, play, position = prompts.live_hand(step, player, command.hand, command)
    if play.phase is not Phase.EXCHANGING:
        raise Refused(Code.NO_EXCHANGE_NOW)
    return _choose(step, table, position, _places(play, position, command.cards), done=True)


def turn_up(step: Step, player: PlayerId, command: TurnUp) -> CardsMarked:
    table, play, position = prompts.live_hand(step, player, command.hand, command)
    if play.phase is not Phase.TURNING_UP:
        raise Refused(Code.NO_TURN_UP_NOW)
    if command.cards is not None and len(command.cards) != 1:
        raise Refused(Refusal(Code.WRONG_CARD_COUNT, number=1))
    last = len(play.hand.hidden(position)) - 1
    return _choose(step, table, position, _places(play, position, command.cards) or (last,), done=True)


def finish(step: Step, table_id: TableId) -> None:
    """Whatever is marked when the time is up counts."""
    play = step.play(table_id)
    counts = {p: len(play.marks.get(p, ())) for p in play.hand.betting.live}
    exchanged = counts if play.phase is Phase.EXCHANGING else play.exchanged
    step.record(CardsChosen(play.number, {play.players[p]: places for p, places in play.marks.items()}))
    chosen = hand.choose(play.hand, play.marks)
    step.put_play(
        table_id,
        replace(play, hand=chosen, phase=Phase.BETTING, marks={}, exchanged=exchanged, bet_at=step.now),
    )
    turns.book_bets(step, table_id)
    turns.proceed(step, table_id)


def _places(play: RunningHand, position: Position, cards: Cards | None) -> tuple[int, ...]:
    if cards is None:
        return play.marks.get(position, ())
    check_known(cards)
    left: list[str | None] = list(play.hand.hidden(position))
    for card in cards:
        if card not in left:
            raise Refused(Code.NOT_YOUR_CARD)
        left[left.index(card)] = None
    return tuple(place for place, card in enumerate(left) if card is None)


def _choose(
    step: Step, table: Table, position: Position, places: tuple[int, ...], *, done: bool
) -> CardsMarked:
    play = step.play(table.id)
    step.put_play(table.id, replace(play, marks={**play.marks, position: places}))
    step.redraw(table.id)
    if done and prompts.note_answer(step, table.id, play.players[position]):
        finish(step, table.id)
    hidden = play.hand.hidden(position)
    return CardsMarked(tuple(hidden[place] for place in places), play.phase is Phase.EXCHANGING, done)
