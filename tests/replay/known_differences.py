"""Hands on which PokerKit 0.7.7 is known to break the rules, told from the deal and the moves alone.

No test here sees what replay makes of a hand, or the stacks that PokerKit ends with.
"""

from collections import Counter
from itertools import groupby

from tests.replay.pokerkit_hands import PlayedHand, Step


def short_big_blind(hand: PlayedHand) -> bool:
    """P3: PokerKit lets the others call for less than the big blind."""
    return hand.big_blind_posted < hand.big_blind


def reopened_by_short_all_in(hand: PlayedHand) -> bool:
    """P4: until a round has had a full bet or raise, PokerKit lets any all-in reopen the betting."""
    rounds = groupby(hand.steps, key=lambda step: step.street)
    return any(_acts_again_before_a_full_raise(list(steps), hand.big_blind) for _, steps in rounds)


def several_odd_chips(hand: PlayedHand) -> bool:
    """P6: PokerKit gives all the odd chips of a pot to one winner."""
    return any(pot.chips % len(pot.winners) > 1 for pot in hand.pots)


def odd_chips_in_merged_pots(hand: PlayedHand) -> bool:
    """P5: PokerKit adds up the pots that the same players win before it splits them."""
    uneven = Counter(pot.winners for pot in hand.pots if pot.chips % len(pot.winners))
    return any(pots > 1 for pots in uneven.values())


KNOWN_DIFFERENCES = {
    "short big blind": short_big_blind,
    "short all-in that reopens the betting": reopened_by_short_all_in,
    "several odd chips in a pot": several_odd_chips,
    "odd chips in pots that PokerKit merges": odd_chips_in_merged_pots,
}


def known_difference(hand: PlayedHand) -> str | None:
    return next((name for name, applies in KNOWN_DIFFERENCES.items() if applies(hand)), None)


def _acts_again_before_a_full_raise(steps: list[Step], big_blind: int) -> bool:
    acted_at: dict[int, int] = {}
    for step in steps:
        position = step.prompt.position
        if position in acted_at and step.bet_before - acted_at[position] < big_blind:
            return True
        if step.bet_after - step.bet_before >= big_blind:
            return False
        acted_at[position] = step.bet_after
    return False
