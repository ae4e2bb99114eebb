"""Replays hold'em hands through the rules and through PokerKit, parsing aside.

Both sides post the blinds, deal, check and play every action, and must reach the same stacks. PokerKit is
timed only on making a `State` and on the calls that it made when it read the hand beforehand.

Given PHH files, it replays those in place of seeded hands. Real histories are the better guide, because most
seeded hands end all-in, where PokerKit is slowest. The published figure used 1,169 public hands, which are
not in the repository.
"""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, spread
from benchmarks.rules.pokerkit_script import Script, perform, rehearse
from benchmarks.rules.race import Runner, race, rate
from liarpoker.replay import phh, toml_pieces
from liarpoker.replay.history import History, Unplayable
from liarpoker.replay.play import play
from shared.model.units import Chips
from tests.replay.known_differences import known_difference
from tests.replay.pokerkit_hands import play_hand

TIMES_AS_FAST = 3


class Parsed(NamedTuple):
    """One hand, in each side's own form."""

    history: History
    script: Script


def seeded(hands: int, seed: int) -> list[toml_pieces.Fields]:
    """Random hands, less those on which PokerKit's rules are known to differ."""
    played = (play_hand(seed, number) for number in count(1))
    comparable = islice((hand for hand in played if not known_difference(hand)), hands)
    return [fields for hand in comparable for _, fields in toml_pieces.hands(hand.phh)]


def recorded(files: Iterable[Path]) -> list[toml_pieces.Fields]:
    records: list[toml_pieces.Fields] = []
    for file in files:
        try:
            records.extend(fields for _, fields in toml_pieces.read(file))
        except Unplayable as error:
            raise Unplayable(f"{file}: {error}") from error
    return records


def run(records: Sequence[toml_pieces.Fields], repeats: int) -> list[Figure]:
    """The hands are dealt out among the repeats, so that none is timed twice."""
    with warnings.catch_warnings(action="ignore"):  # PokerKit warns of a fold where a check was free
        hands = list(_parsed(records))
        if len(hands) < repeats:
            raise Unplayable(f"{repeats} repeats need as many hands, and both sides can read {len(hands)}")
        shares = [hands[repeat::repeats] for repeat in range(repeats)]
        ours = [Runner(_play, [hand.history for hand in share]) for share in shares]
        theirs = [Runner(perform, [hand.script for hand in share]) for share in shares]
        for pair in zip(ours, theirs, strict=True):
            race(*pair)
    actions = [sum(len(hand.history.entries) for hand in share) for share in shares]
    ratios = [peer.seconds / we.seconds for we, peer in zip(ours, theirs, strict=True)]
    return [
        Figure("hands", len(hands)),
        Figure("hands left out, which a side cannot read", len(records) - len(hands)),
        Figure("hands whose stacks disagree", sum(map(_disagreements, ours, theirs)), 0),
        rate("our actions", actions, ours),
        rate("PokerKit's actions", actions, theirs),
        *spread("times as fast as PokerKit", ratios, at_least=TIMES_AS_FAST),
    ]


def _parsed(records: Iterable[toml_pieces.Fields]) -> Iterator[Parsed]:
    for fields in records:
        try:
            yield Parsed(phh.parse(fields), rehearse(fields))
        except (Unplayable, ValueError):
            continue


def _play(history: History) -> tuple[Chips, ...]:
    """A hand that only PokerKit will play has no stacks, and so is a disagreement."""
    try:
        return play(history)
    except Unplayable:
        return ()


def _disagreements(ours: Runner, theirs: Runner) -> int:
    return sum(
        list(map(history.amount, stacks)) != list(map(Decimal, peers))
        for history, stacks, peers in zip(ours.inputs, ours.results, theirs.results, strict=True)
    )
