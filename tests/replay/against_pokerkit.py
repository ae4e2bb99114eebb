"""Compares replay with PokerKit on seeded random hands: every turn, what is legal in it, and the stacks.

Hands that meet one of the `known_differences` are left out. The run fails on any disagreement, or if under
80% of the hands are compared.

Two more differences leave no hand out. PokerKit can ask the last player with chips for a check where P2 gives
no turn, so that check is taken out of the record. And after a bet of 300 and all-ins of 500, 650 and 700, P4
lets the bettor raise and PokerKit does not, which is reported as a disagreement.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass, field

from engine_service.rules.poker.betting import Betting, options
from liarpoker.replay import phh, toml_pieces
from liarpoker.replay.history import Turn, Unplayable
from liarpoker.replay.play import Replay
from tests.replay.known_differences import KNOWN_DIFFERENCES, known_difference
from tests.replay.pokerkit_hands import PlayedHand, Prompt, play_hand

LEAST_COMPARED = 0.8


@dataclass
class Report:
    hands: int
    left_out: Counter[str] = field(default_factory=Counter)
    coverage: Counter[str] = field(default_factory=Counter)
    disagreements: list[str] = field(default_factory=list)

    @property
    def compared(self) -> int:
        return self.hands - self.left_out.total()

    @property
    def passed(self) -> bool:
        return not self.disagreements and self.compared >= LEAST_COMPARED * self.hands

    def __str__(self) -> str:
        lines = [
            *self.disagreements,
            f"compared: {self.compared} of {self.hands} ({self.compared / self.hands:.1%})",
            *(f"  {name}: {count}" for name, count in self.coverage.items()),
            f"left out: {self.left_out.total()}",
            *(f"  {name}: {self.left_out[name]}" for name in KNOWN_DIFFERENCES),
            f"disagreements: {len(self.disagreements)}",
        ]
        return "\n".join(lines)


def compare(hands: int, seed: int) -> Report:
    report = Report(hands)
    for number in range(1, hands + 1):
        hand = play_hand(seed, number)
        if reason := known_difference(hand):
            report.left_out[reason] += 1
            continue
        report.coverage.update(_coverage(hand))
        if problem := disagreement(hand):
            report.disagreements.append(f"# seed {seed}, hand {number}: {problem}\n{hand.phh}\n")
    return report


def disagreement(hand: PlayedHand) -> str | None:
    try:
        return _first_difference(hand)
    except Unplayable as error:
        return f"replay refuses it: {error}"


def _first_difference(hand: PlayedHand) -> str | None:
    [(_, fields)] = toml_pieces.hands(hand.phh)
    history = phh.parse(fields)
    replay = Replay(history)
    prompts = (step.prompt for step in hand.steps if not step.idle)
    for entry in history.entries:
        if isinstance(entry.action, Turn):
            ours, theirs = _prompt(replay.hand.betting), next(prompts)
            if ours != theirs:
                return f"before {entry.label} the core has {ours}, PokerKit {theirs}"
        replay.step(entry)
    stacks = replay.settle()
    return None if stacks == hand.stacks else f"replay ends with {stacks}, PokerKit with {hand.stacks}"


def _prompt(betting: Betting) -> Prompt | None:
    if betting.turn is None:
        return None
    legal = options(betting, betting.turn)
    return Prompt(betting.turn, legal.to_call, legal.raise_to)


def _coverage(hand: PlayedHand) -> dict[str, int]:
    return {
        "turns": sum(not step.idle for step in hand.steps),
        "hands with an all-in": int(hand.all_in),
        "hands with a side pot": int(len(hand.pots) > 1),
        "hands with a split pot": int(any(len(pot.winners) > 1 for pot in hand.pots)),
        "hands with an odd chip": int(any(pot.chips % len(pot.winners) for pot in hand.pots)),
        "checks that PokerKit asks for and P2 does not": sum(step.idle for step in hand.steps),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.hands < 1:
        parser.error("--hands must be at least 1")
    report = compare(arguments.hands, arguments.seed)
    print(report)
    return 0 if report.passed else 1


if __name__ == "__main__":
    sys.exit(main())
