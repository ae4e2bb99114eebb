"""Seeded random hands played by the poker core, for the PHH writer."""

from random import Random

from engine_service.rules.poker.betting import interpret, options
from engine_service.rules.poker.blinds import dead_small_blind, standard
from engine_service.rules.poker.hand import act, start
from engine_service.rules.poker.limits import Limit, RaiseRule
from engine_service.rules.poker.ranking import strength
from engine_service.rules.poker.variants import HOLDEM
from engine_service.rules.tournament.decks import deal_from_top
from engine_service.rules.tournament.phh import PhhHand
from shared.model.betting import Move
from shared.model.cards import DECK
from tests.replay.pokerkit_hands import PlayedHand, Pot, Prompt, Step


def random_hand(seed: int) -> tuple[PhhHand, PlayedHand]:
    """The record, and the same hand as `known_difference` reads it."""
    random = Random(seed)
    players, big_blind = random.choice((2, 2, 3, 4, 6, 10)), random.choice((20, 30, 75))
    stacks = tuple(random.randint(1, big_blind * random.choice((4, 20, 20, 60))) for _ in range(players))
    antes = (0,) * players
    dead = players > 2 and random.random() < 0.3
    stakes = dead_small_blind(antes, big_blind) if dead else standard(antes, big_blind // 2, big_blind)
    limit = Limit(big_blind, RaiseRule.LAST_RAISE, min_pot_percent=random.choice((0, 50)))
    cards = random.choice((DECK, DECK[-28:]))  # fewer ranks make ties common
    deal = deal_from_top(tuple(random.sample(cards, len(cards))), players)

    hand, deeds, steps = start(HOLDEM, deal, stacks, stakes, limit), [], []
    aggression = random.choice((0.05, 0.2, 0.4))
    while hand.turn is not None:
        legal = options(hand.betting, hand.turn)
        deed = interpret(hand.betting, hand.turn, *_move(random, legal, aggression))
        prompt = Prompt(hand.turn, legal.to_call, legal.raise_to)
        steps.append(Step(prompt, hand.street, legal.bet, max(legal.bet, deed.total), idle=False))
        deeds.append(deed)
        hand = act(hand, deed)

    live = hand.betting.live
    strengths = {p: strength(hand.hidden(p) + hand.board) for p in live}
    pots = [Pot(pot.chips, _best(pot.contenders, strengths)) for pot in hand.pots]
    all_in = 0 in hand.betting.stacks
    shown = (
        live
        if all_in
        else tuple(p for p in live if strengths[p] == max(strengths[q] for q in live if q <= p))
    )
    seats = tuple(range(1, players + 1))
    record = PhhHand(
        tuple(f"Seat {s}" for s in seats), seats, stacks, stakes, limit, deal, tuple(deeds), shown
    )
    posted = min(big_blind, stacks[stakes.blinds.index(big_blind)])
    return record, PlayedHand("", big_blind, posted, steps, all_in, pots, stacks=())


def _move(random, legal, aggression):
    if legal.raise_to and random.random() < aggression:
        smallest, largest = legal.raise_to
        return Move.RAISE, random.choice((smallest, smallest, random.randint(smallest, largest), largest))
    # A player who has stepped away folds even when checking is free (H5).
    return (Move.FOLD if random.random() < (0.3 if legal.to_call else 0.03) else Move.CALL), 0


def _best(contenders, strengths):
    return tuple(p for p in contenders if strengths[p] == max(strengths[q] for q in contenders))
