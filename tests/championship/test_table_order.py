"""C19, C21 and C24: which variant a GM table plays, and how private tables give way."""

from engine_service.rules.events import HandDealt
from shared.model.answers import DoneResult
from shared.model.commands import EndTable, NextDay, OpenTable, Quit, RetireRival, ScheduleTable, Sit
from shared.model.notices import DayAnnounced, DayClosed, GmTableOpened
from shared.model.refusals import Code
from shared.model.units import MINUTE
from shared.model.views import HoldReason, Phase
from tests.championship.private_scenes import at, bets_at, deal, field, gather, private_hand
from tests.championship.scenes import FOLD, begun, blitz, close_day, fallen, fold_round
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match, moment


def played(match: Match) -> list[str]:
    return [each.variant for each in match.news(GmTableOpened)]


def test_c19_variants_take_turns_through_all_five_as_announced():
    match = begun(3, cull_every=60)
    for _ in range(6):
        close_day(match)
    assert played(match) == ["holdem", "draw", "stud", "holdem-hilo", "stud-hilo", "holdem"]
    assert [each.variants for each in match.news(DayAnnounced)] == [(variant,) for variant in played(match)]


def test_c19_a_gms_pick_and_an_extra_table_use_no_turn():
    match = begun(3)
    assert match.refusal(GM, ScheduleTable(variant="snap")) is Code.UNKNOWN_VARIANT
    match.do(GM, ScheduleTable("21:00", "stud-hilo"))
    match.do(GM, ScheduleTable("15:00"))
    match.do(GM, ScheduleTable(variant="stud"))
    assert match.game.table_variants == ("holdem", "stud-hilo")
    close_day(match)
    close_day(match)
    assert played(match) == ["stud", "holdem", "stud-hilo", "holdem"]


def test_c19_a_pick_made_before_the_day_is_announced_adds_no_second_table():
    match = begun(3)
    match.wait_until(moment("06-02 07:00"))
    match.do(GM, ScheduleTable("21:00", "stud"))
    match.wait_until(moment("06-02 09:00"))
    assert (match.game.table_times, match.game.table_variants) == ((moment("06-02 21:00"),), ("stud",))


def test_c19_c31_in_a_blitz_the_pick_is_for_the_next_table():
    match = blitz(4)
    match.do(GM, ScheduleTable(variant="stud"))
    for _ in range(2):
        match.do(GM, EndTable())
        match.wait(0)
        if match.game.pick:
            match.do(match.game.pick.leader, RetireRival())
    assert played(match) == ["holdem", "stud", "draw"]


def test_c21_a_running_hand_is_finished_and_the_next_waits_for_the_gm_table_to_end():
    match = private_hand(ANN, BOB)
    match.do(GM, ScheduleTable())
    bets_at(match, ANN, FOLD)
    match.wait(5 * MINUTE)
    assert (at(match, ANN).held, len(match.events(HandDealt))) == (HoldReason.GM_TABLE, 1)
    assert match.refusal(CAT, OpenTable()) is match.refusal(CAT, Sit(table=1)) is Code.GM_TABLE_FIRST
    match.do(GM, EndTable())
    match.wait(5)
    assert match.table.phase is Phase.BETTING


def test_c21_a_player_in_a_private_hand_goes_to_the_gm_table_when_it_ends():
    match = private_hand(ANN, BOB, bonus=500)
    match.do(GM, ScheduleTable())
    assert (match.do(ANN, Sit()).result, match.chips(ANN)) == (DoneResult.MOVING, [9950])
    bets_at(match, ANN, FOLD)
    assert (at(match, ANN).private, match.chips(ANN), at(match, BOB).private.tag) == (None, [10_450], 1)


def test_p9_someone_who_retires_after_this_hand_is_promised_no_other_seat():
    match = private_hand(ANN, BOB, CAT)
    match.do(GM, ScheduleTable())
    assert match.do(CAT, Quit()).result is DoneResult.QUITTING
    assert match.refusal(CAT, Sit()) is Code.RETIRED


def test_c21_those_who_signed_up_are_taken_from_their_private_tables():
    match = field(turn_time="1h")
    match.wait_until(moment("06-01 20:55"))
    gather(match, ANN, BOB)
    gather(match, CAT)
    assert {match.do(player, Sit()).result for player in (BOB, CAT)} == {DoneResult.SIGNED_UP}
    match.wait_until(moment("06-01 21:01"))
    assert [at(match, each).private is None for each in (ANN, BOB, CAT)] == [False, False, True]
    bets_at(match, ANN, FOLD)
    match.wait(5)
    assert (at(match, BOB).id, at(match, BOB).phase) == (at(match, CAT).id, Phase.BETTING)


def test_c21_c32_the_final_takes_everyone_as_their_private_hand_ends():
    match = field(2, turn_time="1h", last_day=1)
    match.wait_until(moment("06-01 20:55"))
    gather(match, ANN, BOB)
    match.wait_until(moment("06-01 21:20"))
    bets_at(match, ANN, FOLD)
    match.wait(5)
    assert (match.table.final, match.table.phase) == (True, Phase.BETTING)


def test_c24_the_day_waits_for_a_private_hand_and_none_starts_meanwhile():
    match = field(turn_time="2h")
    match.give({ANN: 120})
    match.wait_until(moment("06-01 20:55"))
    gather(match, ANN, BOB)
    gather(match, CAT, DAN)
    match.wait_until(moment("06-01 21:30"))
    bets_at(match, CAT, FOLD)
    match.wait(MINUTE)
    assert (match.news(DayClosed), at(match, CAT).held) == ([], HoldReason.CLOSE_OF_DAY)
    bets_at(match, ANN, FOLD)
    assert fallen(match.news(DayClosed)[0]) == [(ANN, 4, "short")]
    match.wait(5)
    assert at(match, CAT).phase is Phase.BETTING


def test_c24_c26_private_tables_run_again_only_after_the_leaders_choice():
    match = field(5, cull_every=1)
    match.give({5: 200})
    gather(match, ANN, BOB)
    deal(match, ANN)
    match.do(GM, NextDay())
    fold_round(match)
    match.wait(MINUTE)
    assert match.table.held is HoldReason.CLOSE_OF_DAY
    match.do(match.game.pick.leader, RetireRival())
    match.wait(5)
    assert (match.table.phase, match.table.min_bet) == (Phase.BETTING, 120)


def test_c23_a_private_hand_that_runs_into_the_next_day_keeps_its_stakes():
    match = field(turn_time="2h")
    match.wait_until(moment("06-02 02:59"))
    gather(match, ANN, BOB)
    match.wait(5 * MINUTE)
    assert (match.game.min_bet, match.table.turn.options.raise_to) == (120, (200, 400))
