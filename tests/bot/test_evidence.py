"""The accuser's panel: the evidence under each hand, and how sure one must be."""

from dataclasses import replace
from functools import cache

import pytest

from bot.features.table.panel import seat_panel
from bot.features.table.questions import WholeTable
from bot.render.formatter import Formatter
from shared.locales import plain
from shared.model.commands import EndTable, Exchange, ScheduleTable, Show, Sit
from shared.model.notices import DayAnnounced
from shared.model.views import Phase
from shared.model.wire import Person
from tests.championship.scenes import (
    CALL,
    CHECK,
    JACKS,
    accuse,
    bets,
    call_down,
    cards,
    dealt,
    finish,
    open_table,
    put_table,
    raise_to,
    reveal,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT, GM

PEOPLE = {p: Person(p, name, "en") for p, name in enumerate(("Ann", "Bob", "Cat", "Dan", "Eve", "Fay"), 1)}


def panel(match, player=ANN, language="en"):
    return plain(seat_panel(Formatter(language, "liarpoker_bot", 1, PEOPLE), match.seat(player)).text)


@cache
def after_a_day_of_lies(variant, now=0):
    """Six are at a showdown on day 2. Bob has bet in every round, and he and Cat lie whenever they can."""
    match = open_table(6, 6, now=now)
    for _ in range(3):
        _to_the_accusations(match)
        finish(match)
    match.do(GM, EndTable())
    match.wait_for(lambda: len(match.news(DayAnnounced)) == 2)
    match.do(GM, ScheduleTable(variant=variant))
    for player in PEOPLE:
        match.do(player, Sit(player))
    _to_the_accusations(match)
    return match


def _to_the_accusations(match):
    match.wait_for(lambda: match.table.hand)
    while (table := match.table).phase is not Phase.SHOWING:
        if (turn := table.turn) is None:
            match.wait(table.prompt.seconds)
        else:
            match.do(turn.player, raise_to(turn.options.raise_to[0]) if turn.player == BOB else CALL)
    for player, boldness in ((BOB, 1), (CAT, 0)):
        for lie in match.seat(player).showing.lies[boldness:][:1]:
            match.do(player, Show(lie.claim.cards, side=lie.claim.side))
    reveal(match)


def test_each_hand_has_its_odds_and_how_it_was_bet():
    match = dealt(3)
    bets(match, CALL, CALL, CHECK, CHECK, raise_to(100), CALL, CALL, raise_to(100), raise_to(200), CALL, CALL)
    call_down(match)
    reveal(match, {BOB: JACKS})
    assert "Bob: J♥ J♦ · three jacks\n\u20031 in 56 · bet twice\nCat: Q♥ Q♦" in panel(match)
    assert "pair of queens\n\u2003top 18% · called\n" in panel(match)
    assert "pair of aces\n\u2003top 17% · bet once\n" in panel(match, CAT)


def test_calling_the_blind_is_no_call_of_a_bet():
    match = showdown()
    reveal(match)
    assert panel(match, BOB).count("no bets") == 2


def test_a_hand_that_was_stored_without_its_betting_says_nothing_of_it():
    match = dealt()
    (table,) = match.state.tables.values()
    put_table(match, replace(table, play=replace(table.play, conduct=())))
    bets(match, raise_to(300))
    call_down(match)
    reveal(match)
    assert "pair of queens\n\u2003top 18%\n" in panel(match)


def test_in_draw_it_says_how_many_were_exchanged_and_that_the_odds_leave_that_out():
    match = dealt(2, variant="draw", hands={BOB: "As 2d 7c 9h Js"})
    call_down(match)
    match.do(ANN, Exchange(()))
    match.do(BOB, Exchange(cards("2d 7c 9h Js")))
    call_down(match)
    reveal(match)
    assert " · drew 4 · no bets\nThe odds are for five cards as dealt." in panel(match)


def test_a_record_is_given_once_it_has_come_out():
    match, fmt = after_a_day_of_lies("holdem"), Formatter("en", "liarpoker_bot", 1, PEOPLE)
    assert (panel(match).count("lied\u00a03/3"), panel(match).count("lied")) == (2, 2)
    whole = seat_panel(fmt, match.seat(ANN), WholeTable(match.table.hand)).text
    assert (whole.count("lied 3 of 3"), whole.count("lied 0 of 3")) == (2, 3)
    question = seat_panel(fmt, match.seat(ANN), match.send(ANN, accuse(BOB))).text
    assert question.count(" of 3") == 1


@pytest.mark.parametrize(
    ("setup", "stakes", "sure"),
    [
        # Cat risks 8,910 of 9,900. She would gain Ann's fine of 9,405, or Bob's and no pot either.
        ({}, "Keep 9,900, or 990 if you accuse wrongly.", "Accusing pays if over 49% sure."),
        (
            {"chips": {BOB: 1100}},
            "Keep 9,900, or 990 if you accuse wrongly.",
            "Accusing pays if over 49–90% sure.",
        ),
        # Ruin costs all 4,900, and not just the fine.
        (
            {"chips": {CAT: 5000}},
            "Keep 4,900. Accuse wrongly, and you are out.",
            "Accusing pays if over 34% sure.",
        ),
        (
            {"bounty": 0},
            "Keep 9,900, or 990 if you accuse wrongly.",
            "Catching a lie would gain you no chips.",
        ),
    ],
)
def test_it_says_once_how_sure_one_must_be(setup, stakes, sure):
    match = showdown(**setup)
    reveal(match)
    assert panel(match, CAT).split("\n")[-2:] == [stakes, sure]


def test_the_question_says_how_sure_one_must_be_of_that_rival():
    match = showdown(chips={BOB: 1100})
    reveal(match)
    for rival, sure in ((ANN, "49%"), (BOB, "90%")):
        asking = match.send(CAT, accuse(rival))
        question = seat_panel(Formatter("en", "liarpoker_bot", 1, PEOPLE), match.seat(CAT), asking).text
        assert f"Accusing pays if over <b>{sure}</b> sure." in question


def test_a_liar_is_reminded_of_their_real_cards_and_that_the_figures_count_on_the_lie():
    match = showdown()
    reveal(match, {BOB: JACKS})
    assert "You show J♥ J♦ · three jacks\nYou really hold  K♥ K♦" in panel(match, BOB)
    assert ("your own lie" in panel(match, BOB), "lie" in panel(match, ANN)) == (True, False)


@pytest.mark.parametrize("accuser", [BOB, CAT])
def test_the_question_tells_only_a_liar_that_its_figures_count_on_their_lie(accuser):
    match = showdown()
    reveal(match, {BOB: JACKS})
    asking = match.send(accuser, accuse(ANN))
    question = seat_panel(Formatter("en", "liarpoker_bot", 1, PEOPLE), match.seat(accuser), asking).text
    assert "Accuse Ann?" in plain(question)
    assert ("your own lie" in question) == (accuser == BOB)


def test_a_fine_that_ruins_promises_nothing_to_keep():
    match = showdown(chips={CAT: 1100})
    reveal(match)
    asking = match.send(CAT, accuse(ANN))
    question = seat_panel(Formatter("en", "liarpoker_bot", 1, PEOPLE), match.seat(CAT), asking).text
    assert "If it is honest, you are out of the game." in plain(question)


def test_a_card_that_is_seen_twice_is_said_to_prove_nothing():
    for lies, is_told in (({}, False), ({BOB: JACKS}, False), ({BOB: "Ah Js"}, True)):
        match = showdown()
        reveal(match, lies)
        assert ("dealt twice" in panel(match, CAT)) is is_told
