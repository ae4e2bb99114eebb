"""C25 to C27: forced retirement, the leader's pick and the standings."""

import pytest

from shared.model.answers import Confirm
from shared.model.commands import Begin, EndTable, Join, NextDay, Pause, Quit, Resume, RetireRival
from shared.model.notices import DayAnnounced, DayClosed, LeaderChose
from shared.model.refusals import Code
from shared.model.units import HOUR
from tests.championship.scenes import begun, bets, close_day, dealt, fallen, fold_round, raise_to
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM, Match


def ranked_by_number(players: int, **settings: object) -> Match:
    match = begun(players, **settings)
    match.give({player: 10_000 - player for player in range(1, players + 1)})
    return match


def at_the_pick(players: int) -> Match:
    match = ranked_by_number(players, cull_every=1)
    close_day(match)
    match.wait(0)
    return match


def test_c25_every_third_day_the_last_retires():
    match = ranked_by_number(5)
    retired = [fallen(close_day(match)) for _ in range(6)]
    assert retired == [[], [], [(EVE, 5, "culled")], [], [], [(DAN, 4, "culled")]]
    assert [day.day for day in match.news(DayAnnounced) if day.cull] == [3, 6]


@pytest.mark.parametrize(("players", "culled"), [(10, [10, 9]), (9, [9]), (3, [3]), (2, [])])
def test_c25_two_go_from_a_large_field_and_none_from_two(players, culled):
    match = ranked_by_number(players, cull_every=1)
    assert [each.player for each in close_day(match).retirements] == culled


def test_c25_the_field_is_counted_after_the_short_have_retired():
    match = ranked_by_number(10, cull_every=1)
    match.give({ANN: 0})
    assert fallen(close_day(match)) == [(ANN, 10, "short"), (10, 9, "culled")]


@pytest.mark.parametrize(("cull_absent", "first"), [("on", EVE), ("off", CAT)])
def test_c25_those_dealt_no_hand_since_the_last_cull_rank_lowest(cull_absent, first):
    match = dealt(watching=2, cull_every=1, cull_absent=cull_absent)
    fold_round(match)
    match.do(GM, EndTable())
    match.give({BOB: 2000, CAT: 1000, DAN: 50_000, EVE: 40_000})
    assert fallen(close_day(match)) == [(first, 5, "absent" if first == EVE else "culled")]
    assert fallen(close_day(match)) == [(CAT if first == EVE else BOB, 4, "culled")]


@pytest.mark.parametrize(("players", "candidates"), [(7, [4, 5, 6]), (6, [3, 4, 5]), (4, [3])])
def test_c26_the_leader_may_pick_from_fourth_down_or_third_in_a_small_field(players, candidates):
    pick = at_the_pick(players).game.pick
    assert (pick.leader, [each.player for each in pick.candidates]) == (ANN, candidates)


def test_c26_there_is_no_pick_if_nobody_stands_that_low():
    assert at_the_pick(3).refusal(ANN, RetireRival(BOB)) is Code.NO_PICK


def test_c26_the_leader_retires_one_player():
    match = at_the_pick(7)
    assert match.refusal(BOB, RetireRival(DAN)) is Code.LEADER_ONLY
    assert {match.refusal(ANN, RetireRival(player)) for player in (ANN, CAT, 7, 99)} == {
        Code.CANNOT_PICK_THAT
    }
    assert isinstance(match.send(ANN, RetireRival(DAN)), Confirm)
    match.do(ANN, RetireRival(DAN))
    (made,) = match.news(LeaderChose)
    assert (made.retirement.player, made.retirement.place, match.chips(DAN)) == (DAN, 6, [0])
    assert match.refusal(ANN, RetireRival(EVE)) is Code.NO_PICK


def test_c26_after_two_hours_that_no_pause_took_from_nobody_is_picked():
    match = at_the_pick(7)
    match.do(GM, Pause())
    match.wait(9 * HOUR)
    match.do(GM, Resume())
    match.wait(2 * HOUR - 1)
    assert (match.game.day, match.news(LeaderChose)) == (1, [])
    match.wait(1)
    assert (match.game.day, match.news(LeaderChose)) == (2, [LeaderChose(ANN, None, lapsed=True)])


@pytest.mark.parametrize("quitter", [ANN, CAT])
def test_c26_the_pick_lapses_without_its_leader_or_anyone_to_pick(quitter):
    match = at_the_pick(4)
    match.do(quitter, Quit())
    assert match.news(LeaderChose) == [LeaderChose(ANN, None, lapsed=True)]


def test_c26_only_a_leader_who_says_so_spares_everyone():
    match = at_the_pick(7)
    match.do(ANN, RetireRival())
    assert match.news(LeaderChose) == [LeaderChose(ANN, None, lapsed=False)]


def test_c26_nextday_still_offers_the_pick_and_a_second_one_passes_over_it():
    match = ranked_by_number(5, cull_every=1)
    match.do(GM, NextDay())
    assert (match.game.day, match.game.pick.leader) == (1, ANN)
    match.do(GM, NextDay())
    assert (match.game.day, match.game.pick, len(match.news(DayClosed))) == (2, None, 1)
    assert match.news(LeaderChose) == [LeaderChose(ANN, None, lapsed=True)]


def test_c27_standings_go_by_chips_counting_the_pot():
    match = dealt(2, watching=2, chips={ANN: 9000, CAT: 10_000, DAN: 10_001})
    bets(match, raise_to(5000))
    assert [(each.player, each.chips) for each in match.game.standings] == [
        (DAN, 10_001),
        (BOB, 10_000),
        (CAT, 10_000),
        (ANN, 9000),
    ]


def test_c27_equal_chips_go_by_hands_played():
    match = dealt(2, watching=20)
    fold_round(match)
    match.give({ANN: 10_000, BOB: 10_000})
    assert {each.player for each in match.game.standings[:2]} == {ANN, BOB}


def test_c27_a_full_tie_goes_by_lot():
    def leader(seed: int) -> int:
        match = Match(seed=str(seed))
        for player in (ANN, BOB, CAT):
            match.do(player, Join())
        match.do(GM, Begin())
        return match.game.standings[0].player

    assert {leader(seed) for seed in range(20)} == {ANN, BOB, CAT}
