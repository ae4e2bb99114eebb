from collections import Counter

from engine_service.rules.poker import pots
from engine_service.rules.poker.limits import Limit
from tests.replay.against_pokerkit import Report, compare
from tests.replay.pokerkit_hands import play_hand


def test_replay_agrees_with_pokerkit():
    report = compare(hands=150, seed=1)
    assert report.passed, str(report)
    assert report.coverage["hands with a side pot"] > 30


def test_a_seed_repeats_its_hands():
    assert play_hand(seed=1, number=1) == play_hand(seed=1, number=1) != play_hand(seed=2, number=1)


def test_a_broken_betting_rule_is_noticed(monkeypatch):
    monkeypatch.setattr(Limit, "smallest", lambda limit, bet, last_raise: bet + limit.min_bet)
    assert "the core has" in str(compare(hands=15, seed=1))


def test_a_broken_award_is_noticed(monkeypatch):
    monkeypatch.setattr(pots, "split_evenly", lambda pot, winners: {0: pot})
    assert "replay ends with" in str(compare(hands=15, seed=1))


def test_a_run_that_compares_under_four_fifths_of_its_hands_fails():
    assert Report(hands=100, left_out=Counter({"short big blind": 20})).passed
    assert not Report(hands=100, left_out=Counter({"short big blind": 21})).passed
