"""Forty computer players finish a championship at the default settings, and a plain recount agrees."""

import asyncio
from dataclasses import replace

import pytest

from engine_service.rules.events import HandDealt
from shared.model.notices import DayAnnounced, DayClosed, GameOver, HandOver, LeaderChose, MinBetChanged
from tests.scheduler import forty
from tests.scheduler.journal import account, facts_of
from tests.scheduler.recount import Mismatch, recount

SEED = 1
STEP = 240
"""Seconds to a move, so that a table plays a hand or two in its time."""


@pytest.fixture(scope="module")
def journal(tmp_path_factory):
    return asyncio.run(forty.play(tmp_path_factory.mktemp("forty"), SEED, STEP, hurried=True))


def test_every_day_agrees_with_the_recount(journal):
    days = recount(journal)

    assert days[0].players == len(facts_of(journal, GameOver)[0].places) == 40
    reasons = {reason for day in days for reason in day.retired}
    assert reasons == {"ruined", "short", "culled", "picked", "broke"}, "choose a seed that tries every rule"


# The recount can fail: each of these forges one thing in a copy of the journal.


def with_fact(journal, kind, forge, where=lambda fact: True):
    """The last such fact is forged. A forgery of None drops it."""
    real = [fact for fact in facts_of(journal, kind) if where(fact)][-1]
    swapped = ([forge(fact) if fact is real else fact for fact in entry.facts] for entry in journal)
    return [
        replace(entry, facts=tuple(filter(None, facts)))
        for entry, facts in zip(journal, swapped, strict=True)
    ]


def with_payment(journal, reason, forge):
    """The first such payment becomes those that `forge` lists."""
    at, entry = next((at, entry) for at, entry in enumerate(journal) if entry.paid(reason))
    real = entry.paid(reason)[0]
    payments = (*forge(real), *(payment for payment in entry.payments if payment is not real))
    return [*journal[:at], replace(entry, payments=payments), *journal[at + 1 :]]


def with_players_swapped(lines):
    """The last two keep their places and change their names."""
    *others, one, another = lines
    return (*others, replace(one, player=another.player), replace(another, player=one.player))


def retiring(reason, at_least=1):
    return lambda news: sum(each.reason == reason for each in news.retirements) >= at_least


def caught(forgery, match):
    with pytest.raises(Mismatch, match=match):
        recount(forgery)


def test_a_wrong_minimum_bet_is_caught(journal):
    caught(with_fact(journal, DayAnnounced, lambda day: replace(day, min_bet=day.min_bet + 1)), "minimum bet")


def test_a_skipped_day_is_caught(journal):
    caught(with_fact(journal, DayAnnounced, lambda day: replace(day, day=day.day + 1)), "day's number")


def test_a_level_that_the_final_missed_is_caught(journal):
    first = facts_of(journal, MinBetChanged)[0]
    caught(with_fact(journal, MinBetChanged, lambda _: None, lambda news: news is first), "overdue")


@pytest.mark.parametrize("stake", ["antes", "blinds"])
def test_a_hand_at_other_stakes_is_caught(journal, stake):
    def forge(hand):
        first, *others = getattr(hand.stakes, stake)
        return replace(hand, stakes=replace(hand.stakes, **{stake: (first + 1, *others)}))

    caught(with_fact(journal, HandDealt, forge), f"the {stake} of hand")


def test_a_blind_that_was_not_posted_in_full_is_caught(journal):
    caught(with_payment(journal, "bet", lambda bet: [replace(bet, chips=bet.chips - 1)]), "chips posted")


@pytest.mark.parametrize("times", [0, 2])
@pytest.mark.parametrize("reason", ["start", "bonus", "retirement"])
def test_a_payment_not_made_exactly_once_is_caught(journal, reason, times):
    caught(with_payment(journal, reason, lambda payment: [payment] * times), f"{reason} payments")


def test_a_pot_paid_to_somebody_else_is_caught(journal):
    caught(with_payment(journal, "win", lambda win: [replace(win, target=account(-99))]), "bankrolls after")


@pytest.mark.parametrize(
    ("kind", "reason"),
    [(HandOver, "ruined"), (HandOver, "broke"), (DayClosed, "short"), (DayClosed, "culled")],
)
def test_a_player_who_was_spared_is_caught(journal, kind, reason):
    def forge(news):
        return replace(news, retirements=tuple(each for each in news.retirements if each.reason != reason))

    caught(with_fact(journal, kind, forge, retiring(reason)), "retirements")


def test_retirements_in_the_wrong_order_are_caught(journal):
    def forge(close):
        return replace(close, retirements=with_players_swapped(close.retirements))

    caught(with_fact(journal, DayClosed, forge, retiring("culled", 2)), "retirements at the close")


def test_a_pick_of_somebody_who_is_safe_is_caught(journal):
    def forge(pick):
        return replace(pick, retirement=replace(pick.retirement, player=pick.leader))

    caught(with_fact(journal, LeaderChose, forge, lambda pick: pick.retirement), "stands low enough")


def test_wrong_standings_are_caught(journal):
    def forge(close):
        return replace(close, standings=with_players_swapped(close.standings))

    caught(with_fact(journal, DayClosed, forge), "the standings")


def test_wrong_places_are_caught(journal):
    def forge(end):
        return replace(end, places=with_players_swapped(end.places))

    caught(with_fact(journal, GameOver, forge), "the places")
