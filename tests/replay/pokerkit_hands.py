"""Seeded random hands of no-limit hold'em, played by PokerKit alone. Nothing here imports the poker core."""

import re
from dataclasses import dataclass
from random import Random

from pokerkit import Automation, HandHistory, NoLimitTexasHoldem, StandardHighHand, State

AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PULLING,
)


@dataclass(frozen=True)
class Prompt:
    """Whose turn it is, and what they may do."""

    position: int
    to_call: int
    raise_to: tuple[int, int] | None


@dataclass(frozen=True)
class Step:
    prompt: Prompt
    street: int
    bet_before: int
    bet_after: int
    idle: bool
    """The player owes nothing and no opponent has chips. PokerKit may ask for a check; P2 gives no turn."""


@dataclass(frozen=True)
class Pot:
    chips: int
    winners: tuple[int, ...]


@dataclass(frozen=True)
class PlayedHand:
    phh: str
    """PokerKit's own record, less the idle checks."""
    big_blind: int
    big_blind_posted: int
    steps: list[Step]
    all_in: bool
    pots: list[Pot]
    """The pots of a showdown as P5 cuts them; none if the hand was won by folds."""
    stacks: tuple[int, ...]


def play_hand(seed: int, number: int) -> PlayedHand:
    random = Random(f"{seed}/{number}")
    players, big_blind = random.randint(2, 9), random.choice((2, 10, 25, 100))
    game = _game(random, players, big_blind)
    state = game([_stack(random, big_blind) for _ in range(players)], players)
    deck = _deck(random)
    hidden = [deck.pop() + deck.pop() for _ in range(players)]
    for cards in hidden:
        state.deal_hole(cards)
    steps, live = _play_streets(random, state, deck)
    all_in = 0 in state.stacks
    pots = _pots(state, hidden, live) if len(live) > 1 else []
    while state.can_push_chips():
        state.push_chips()
    posted = state.get_effective_blind_or_straddle(0 if players == 2 else 1)
    if not any(state.blinds_or_straddles):
        posted = big_blind
    return PlayedHand(
        _record(game, state, steps), big_blind, posted, steps, all_in, pots, tuple(state.stacks)
    )


def _game(random: Random, players: int, big_blind: int) -> NoLimitTexasHoldem:
    none, everyone, big_blind_alone = 0, max(big_blind // 8, 1), {1: big_blind}
    antes = random.choice((none, none, everyone, everyone, big_blind_alone))
    trimmed = antes == everyone and random.random() < 0.5
    blinds = 0 if antes == everyone and random.random() < 0.25 else (big_blind // 2, big_blind)
    return NoLimitTexasHoldem(AUTOMATIONS, trimmed, antes, blinds, big_blind)


def _stack(random: Random, big_blind: int) -> int:
    (depth,) = random.choices((2, 8, 30, 150), weights=(1, 3, 5, 4))
    return random.randint(max(1, big_blind * (depth - 2) // 4), big_blind * depth)


def _deck(random: Random) -> list[str]:
    """One deck in four has only six ranks, which makes ties common."""
    ranks = random.sample("23456789TJQKA", random.choice((6, 13, 13, 13)))
    deck = [rank + suit for rank in ranks for suit in "cdhs"]
    random.shuffle(deck)
    return deck


def _play_streets(random: Random, state: State, deck: list[str]) -> tuple[list[Step], list[int]]:
    """Plays up to the award. Returns the turns, and the players who did not fold."""
    steps, live = [], list(state.player_indices)
    aggression = random.choice((0.1, 0.25, 0.5))
    while not state.can_push_chips():
        if state.can_burn_card():
            state.burn_card("??")
            state.deal_board("".join(deck.pop() for _ in range(state.board_dealing_count)))
        else:
            steps.append(_take_turn(random, state, live, aggression))
    return steps, live


def _take_turn(random: Random, state: State, live: list[int], aggression: float) -> Step:
    prompt, street, bet = _prompt(state), state.street_index, max(state.bets)
    idle = not prompt.to_call and not any(state.stacks[p] for p in live if p != prompt.position)
    total = bet
    if prompt.raise_to and random.random() < aggression:
        smallest, largest = prompt.raise_to
        total = random.choice((smallest, random.randint(smallest, min(largest, 3 * smallest)), largest))
        state.complete_bet_or_raise_to(total)
    elif prompt.to_call and random.random() < 0.35:
        live.remove(prompt.position)
        state.fold()
    else:
        state.check_or_call()
    return Step(prompt, street, bet, total, idle)


def _prompt(state: State) -> Prompt:
    smallest = state.min_completion_betting_or_raising_to_amount
    largest = state.max_completion_betting_or_raising_to_amount
    raise_to = None if smallest is None else (smallest, largest)
    return Prompt(state.actor_index, state.checking_or_calling_amount, raise_to)


def _pots(state: State, hidden: list[str], live: list[int]) -> list[Pot]:
    board = list(state.get_board_cards(0))
    hands = {p: StandardHighHand.from_game(hidden[p], board) for p in live}
    dead = [0 if state.ante_trimming_status else state.get_effective_ante(p) for p in state.player_indices]
    put_in = [-payoff - ante for payoff, ante in zip(state.payoffs, dead, strict=True)]
    pots: list[Pot] = []
    for cap in sorted({put_in[p] for p in live}):
        chips = sum(dead) + sum(min(total, cap) for total in put_in) - sum(pot.chips for pot in pots)
        contenders = [p for p in live if put_in[p] >= cap]
        best = max(hands[p] for p in contenders)
        pots.append(Pot(chips, tuple(p for p in contenders if hands[p] == best)))
    return pots


def _record(game: NoLimitTexasHoldem, state: State, steps: list[Step]) -> str:
    history = HandHistory.from_game_state(game, state, ante_trimming_status=game.ante_trimming_status)
    turns = [index for index, action in enumerate(history.actions) if re.match(r"p\d (f|cc|cbr)", action)]
    idle = {index for index, step in zip(turns, steps, strict=True) if step.idle}
    history.actions = [action for index, action in enumerate(history.actions) if index not in idle]
    return history.dumps()
