"""What holds for every hand, whatever the stacks, stakes and moves."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from engine_service.rules.poker.betting import interpret, options
from engine_service.rules.poker.blinds import small_blind_first, standard
from engine_service.rules.poker.hand import Deal, act, start
from engine_service.rules.poker.limits import Limit, RaiseRule
from engine_service.rules.poker.pots import award
from engine_service.rules.poker.ranking import strength
from engine_service.rules.poker.variants import HOLDEM
from shared.model.betting import Move, PlayedMove
from shared.model.cards import DECK

BIG_BLIND = 10


@st.composite
def dealt_hands(draw):
    stacks = draw(st.lists(st.integers(1, 30) | st.integers(1, 300), min_size=2, max_size=9))
    order = draw(st.sampled_from((standard, small_blind_first)))
    stakes = order((draw(st.integers(0, 3)),) * len(stacks), BIG_BLIND // 2, BIG_BLIND)
    stakes = replace(stakes, dead_antes=draw(st.booleans()))
    card = st.sampled_from(DECK)
    deal = Deal(tuple(draw(st.tuples(card, card)) for _ in stacks), draw(st.tuples(*[card] * 5)))
    limit = Limit(BIG_BLIND, draw(st.sampled_from(RaiseRule)), min_pot_percent=draw(st.sampled_from((0, 50))))
    return stacks, start(HOLDEM, deal, stacks, stakes, limit)


def is_offered(legal, move, amount):
    match move:
        case Move.CHECK:
            return legal.to_call == 0
        case Move.BET | Move.RAISE:
            return legal.raise_to is not None and legal.raise_to[0] <= amount <= legal.raise_to[1]
        case Move.ALL_IN:
            return legal.raise_to is not None or legal.call_is_all_in
    return True


def accepted_deeds(betting):
    """Tries every move at the edges of what `options` offers, and holds the two to each other."""
    legal = options(betting, betting.turn)
    edges = (0, legal.bet, legal.all_in_to, *(legal.raise_to or ()))
    deeds = []
    for amount in sorted({edge + step for edge in edges for step in (-1, 0, 1)}):
        for move in Move:
            answer = interpret(betting, betting.turn, move, amount)
            assert isinstance(answer, PlayedMove) is is_offered(legal, move, amount), (move, amount, legal)
            if isinstance(answer, PlayedMove):
                deeds.append(answer)
    return list(dict.fromkeys(deeds))


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(dealt_hands(), st.data())
def test_p2_to_p6_a_hand_takes_only_the_moves_on_offer_ends_and_keeps_its_chips(dealt, data):
    stacks, hand = dealt
    # A player checks or folds at most once a round, and any other turn costs them a chip.
    turns_left = sum(stacks) + 2 * len(HOLDEM.streets) * len(stacks)
    while not hand.betting_over:
        assert hand.betting.turn in hand.betting.live
        assert hand.betting.stacks[hand.betting.turn] > 0
        hand = act(hand, data.draw(st.sampled_from(accepted_deeds(hand.betting))))
        assert min(hand.betting.stacks) >= 0
        assert sum(hand.betting.stacks) + hand.betting.pot == sum(stacks)
        turns_left -= 1
        assert turns_left >= 0

    won = award(hand.pots, {p: strength(hand.hidden(p) + hand.board) for p in hand.betting.live})
    assert sum(hand.betting.stacks) + sum(won.values()) == sum(stacks)
    # What folded players matched among themselves, above everyone left, can only go to the last pot.
    top = max(hand.betting.put_in[p] for p in hand.betting.live)
    unclaimed = hand.betting.dead + sum(max(chips - top, 0) for chips in hand.betting.put_in)
    for position, chips in won.items():
        assert chips <= unclaimed + sum(min(stack, stacks[position]) for stack in stacks)
