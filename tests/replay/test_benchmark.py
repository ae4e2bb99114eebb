"""A slice of the replay benchmark. Its times are not judged here."""

import pytest

from benchmarks.rules import replay
from engine_service.rules.poker import pots
from liarpoker.replay.history import Unplayable

IN_CENTS = """
[1]
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [0.05, 0.10, 0]
min_bet = 0.10
starting_stacks = [10, 10, 10]
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 AsKd", "p3 cbr 0.30", "p1 f", "p2 f"]

[2]
variant = "PO"
"""


def measured(records, repeats=1):
    return {figure.name: figure.value for figure in replay.run(records, repeats)}


def test_both_sides_end_seeded_hands_with_the_same_stacks():
    figures = measured(replay.seeded(hands=20, seed=1), repeats=2)
    assert figures["hands"] == 20
    assert figures["hands whose stacks disagree"] == 0


def test_a_broken_award_is_noticed(monkeypatch):
    monkeypatch.setattr(pots, "split_evenly", lambda pot, winners: {0: pot})
    assert measured(replay.seeded(hands=5, seed=1))["hands whose stacks disagree"] > 0


def test_a_file_is_compared_in_its_own_unit_and_other_variants_are_left_out(tmp_path):
    (file := tmp_path / "night.phhs").write_text(IN_CENTS)
    figures = measured(replay.recorded([file]))
    assert figures["hands"] == figures["hands left out, which a side cannot read"] == 1
    assert figures["hands whose stacks disagree"] == 0


def test_a_repeat_needs_a_hand_of_its_own():
    with pytest.raises(Unplayable, match="2 repeats"):
        replay.run(replay.seeded(hands=1, seed=1), repeats=2)
