"""Legal moves, drawn at random from what a seat's view offers. They cost no thought."""

from dataclasses import replace
from random import Random

from engine_service.rules.poker.variants import VARIANTS
from shared.model import commands
from shared.model.betting import Move
from shared.model.cards import DECK, RANKS, SUITS, Cards, Side
from shared.model.commands import Accuse, Act, Command, Exchange, MarkCard, QueueMove, Show, TurnUp
from shared.model.duels import DuelView, Order
from shared.model.views import LeadersChoiceView, Phase, SeatView, Turn


def to_the_prompt(seat: SeatView, chance: Random) -> Command:
    table = seat.table
    if table.turn:
        return _bet(table.turn, chance)
    if table.phase is Phase.RETURNING:
        return commands.Ready()
    if table.phase in (Phase.PICKING_BOARD, Phase.PICKING):
        return _numbers(seat, chance)
    if table.phase is Phase.SHOWING:
        return _show(seat, chance)
    if table.phase is Phase.ACCUSING:
        suspicion = 0.04 if seat.real else 0.2  # outsiders are only here for a jackpot
        seats = (suspect.seat for suspect in seat.accusing.suspects if chance.random() < suspicion)
        return Accuse(tuple(seats), table.hand)
    held = seat.real.cards
    if chance.random() < 0.3:
        return MarkCard(chance.randrange(len(held)), table.hand)
    named = chance.random() < 0.7
    if table.phase is Phase.EXCHANGING:
        return Exchange(tuple(chance.sample(held, chance.randint(0, 5))) if named else None, table.hand)
    return TurnUp((chance.choice(held),) if named else None, table.hand)


def ahead_of_time(seat: SeatView, chance: Random) -> Command:
    """From a player who holds cards, whether or not they are being asked."""
    luck = chance.random()
    if seat.early and luck < 0.7:
        return QueueMove(seat.early.stand, chance.choice([None, *seat.early.moves, seat.early.moves[-1]]))
    if seat.showing and seat.showing.may_lie and luck < 0.9:
        cards = tuple(chance.choices(DECK, k=_shown_count(seat)))
        return (
            Show(cards, seat.table.hand)
            if luck < 0.87
            else commands.ComposeHand(cards[chance.randrange(6) :])
        )
    return Show(None, seat.table.hand) if seat.showing else commands.ViewSeat()


def in_a_duel(view: DuelView, chance: Random, *, must_answer: bool = False) -> Command:
    """Without `must_answer`, it may only prepare something."""
    number, luck = view.number, 1 if must_answer else chance.random()
    hand = chance.choice([each for each in view.hands if each.is_open])
    if hand.may_lie and luck < 0.2:
        cards = tuple(chance.choices(DECK, k=VARIANTS[view.variant].hidden_at_showdown))
        return commands.ShowInDuel(
            number, hand.hand, chance.choice([None, cards, *(each.claim.cards for each in hand.lies)])
        )
    if hand.marked is not None and luck < 0.3:
        return commands.MarkInDuel(number, hand.hand, chance.randrange(len(hand.real.cards)))
    if view.phase is Phase.SHOWING:
        return commands.RevealDuel(number, view.is_lying)
    if view.phase is Phase.ACCUSING:
        hands = tuple(each.hand for each in view.hands if each.is_suspect and chance.random() < 0.2)
        return commands.AccuseInDuel(number, hands, confirmed=must_answer)
    hand = chance.choice(
        [each for each in view.hands if (each.is_awaited if must_answer else each.needs_an_order)]
    )
    price = hand.own.put_in + hand.options.to_call
    up_to = chance.choice([0, price, price + view.min_bet * 3, view.stake, view.stake])
    raise_to = chance.choice([0, 0, 0, *(hand.options.raise_to or ())])
    return commands.GiveOrder(
        number, hand.hand, Order(up_to, raise_to, hand.street, once=chance.random() < 0.3)
    )


def of_a_robot(view: SeatView | DuelView | LeadersChoiceView, chance: Random, _skill: object) -> Command:
    """Stands in for the computer players, whose sampling would take most of the run."""
    if isinstance(view, DuelView):
        return in_a_duel(view, chance, must_answer=True)
    if isinstance(view, LeadersChoiceView):
        return commands.RetireRival(chance.choice([None, view.candidates[0].player]), confirmed=True)
    while isinstance(command := to_the_prompt(view, chance), MarkCard):
        pass
    return replace(command, confirmed=True) if isinstance(command, Act | Show | Accuse) else command


def _bet(turn: Turn, chance: Random) -> Act:
    options, luck = turn.options, chance.random()
    if luck < (0.36 if options.to_call else 0.06):
        return Act(Move.FOLD, stand=turn.stand)
    if luck < 0.85 or not options.raise_to:
        return Act(Move.CALL, options.to_call, turn.stand)
    least, most = options.raise_to
    if options.capped:
        return Act(Move.RAISE, chance.choice([least, most, chance.randint(least, most)]), turn.stand)
    if luck < 0.985:
        return Act(Move.RAISE, least, turn.stand)
    if luck < 0.993:
        return Act(Move.BET, chance.randint(least, most), turn.stand)
    return Act(Move.ALL_IN, stand=turn.stand)


def _numbers(seat: SeatView, chance: Random) -> Command:
    """None, one, or all that are missing."""
    picks = seat.table.tournament.picks
    missing = 5 - len(picks.board) or 2 - len(picks.own.get(seat.player, ()))
    free = [number for number in range(1, 53) if number not in picks.taken]
    count = chance.choice([0, 1, missing, missing])
    return commands.PickNumbers(tuple(chance.sample(free, count)), seat.table.hand)


def _show(seat: SeatView, chance: Random) -> Show:
    showing, hand, luck = seat.showing, seat.table.hand, chance.random()
    if showing.may_lie and luck < 0.15:
        side = chance.choice([None, Side.HIGH])
        return Show(_monster(seat, chance), hand, side=side)
    if showing.lies and luck < 0.4:
        lie = chance.choice(showing.lies).claim
        return Show(lie.cards, hand, side=lie.side)
    return Show(None, hand, side=chance.choice(showing.honest).side)


def _monster(seat: SeatView, chance: Random) -> Cards:
    """As many of one rank as can be, which often earns a jackpot."""
    ranks = [card[0] for card in seat.line.open + seat.table.board]
    rank = max(ranks, key=ranks.count) if ranks else chance.choice(RANKS)
    return tuple(rank + suit for suit in chance.choices(SUITS, k=_shown_count(seat)))


def _shown_count(seat: SeatView) -> int:
    return VARIANTS[seat.table.variant].hidden_at_showdown
