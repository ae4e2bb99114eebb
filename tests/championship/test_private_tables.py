"""C17 and C18: private tables and their limit."""

import pytest

from shared.model.answers import DoneResult
from shared.model.commands import AddRobots, ChooseVariant, Invite, Leave, NextDay, OpenTable, Sit
from shared.model.limits import MOST_PRIVATE_TABLES
from shared.model.notices import HandOver, Invited, MarkedAway, PrivateTableClosed
from shared.model.refusals import Code
from shared.model.units import HOUR, MINUTE
from shared.model.views import Phase, Win
from tests.championship.private_scenes import at, bets_at, deal, field, gather, private_hand
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    bets,
    blitz,
    fold_round,
    lobby,
    raise_to,
    seated,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM

ROBOT = -1


def test_c17_a_guest_is_told_in_private_and_play_begins_when_two_are_there():
    match = field()
    tag = match.do(ANN, OpenTable("draw")).tag
    assert set(match.do(ANN, Invite(BOB)).others) == {CAT, DAN}
    match.do(ANN, Invite(BOB))
    assert (match.news(Invited, to=BOB), match.news(Invited)) == ([Invited(tag, ANN, "draw")], [])
    match.wait(MINUTE)
    assert match.table.phase is Phase.WAITING
    match.do(BOB, Sit())
    match.wait(5)
    assert (match.table.phase, match.table.variant) == (Phase.BETTING, "draw")


def test_c17_what_cannot_be_opened_or_joined():
    match = field()
    assert match.refusal(ANN, OpenTable("snap")) is Code.UNKNOWN_VARIANT
    assert match.refusal(ANN, Invite(BOB)) is Code.NOT_AT_PRIVATE_TABLE
    assert match.refusal(ANN, Sit(table=7)) is Code.NO_SUCH_TABLE
    _, other = gather(match, ANN), gather(match, BOB)
    assert match.refusal(ANN, Invite(99)) is Code.NO_SUCH_PLAYER
    assert match.refusal(ANN, Sit(table=other)) is Code.ALREADY_SEATED
    assert match.refusal(CAT, Sit()) is Code.WHICH_TABLE
    match.give({DAN: 0})
    assert match.refusal(DAN, Sit(table=other)) is Code.NO_CHIPS
    assert lobby(2).refusal(ANN, OpenTable()) is Code.NOT_STARTED
    assert blitz(2).refusal(ANN, OpenTable()) is Code.NO_PRIVATE_TABLES


def test_c17_a_table_seats_nine():
    match = field(10)
    assert match.refusal(10, Sit(table=gather(match, *range(1, 10)))) is Code.TABLE_FULL


def test_c17_tables_run_side_by_side_each_under_its_own_hashtag():
    match = field()
    tags = [gather(match, ANN, BOB), gather(match, CAT, DAN)]
    deal(match, CAT)
    bets_at(match, ANN, FOLD)
    bets_at(match, CAT, FOLD)
    assert [each.tag for each in match.news(HandOver)] == tags == [1, 2]
    assert match.chips(ANN, BOB, CAT, DAN) == [9950, 10_050, 9950, 10_050]


def test_c17_players_come_and_go_between_hands_and_owe_no_hands():
    match = private_hand(ANN, BOB, CAT)
    match.do(DAN, Sit(4))
    assert (match.do(BOB, Leave()).result, match.seat(DAN).line.dealt_in) == (DoneResult.LEAVING, False)
    fold_round(match)
    deal(match, ANN)
    assert (seated(match), match.seat(DAN).line.bet) == ([ANN, CAT, DAN], 100)


def test_c17_a_table_closes_after_ten_idle_minutes_and_reports_its_results():
    match = private_hand(ANN, BOB)
    match.wait(30)
    match.do(ANN, Leave())
    match.wait(10 * MINUTE - 1)
    assert seated(match) == [BOB]
    match.wait(1)
    assert match.tables == []
    assert match.news(PrivateTableClosed) == [PrivateTableClosed(1, 1, (Win(BOB, 50), Win(ANN, -50)))]


def test_c17_an_invitation_stands_all_day_and_opens_its_table_again():
    match = field()
    tag = gather(match, ANN, variant="stud")
    match.do(ANN, Invite(everyone=True))
    match.wait(HOUR)
    assert match.tables == []
    match.do(BOB, Sit())
    assert (match.table.private.tag, match.news(Invited, to=ANN)) == (tag, [Invited(tag, BOB, "stud")])
    match.wait(HOUR)
    match.do(GM, NextDay())
    assert match.refusal(CAT, Sit(table=tag)) is Code.NO_SUCH_TABLE


def test_c17_the_variant_changes_when_everyone_seated_agrees_and_not_in_a_running_hand():
    match = private_hand(ANN, BOB, CAT)
    assert match.refusal(ANN, ChooseVariant("stud-hilo")) is Code.GM_TABLES_ONLY
    results = [match.do(player, ChooseVariant("stud")).result for player in (ANN, ANN, BOB, CAT)]
    assert (results, match.table.variant) == ([DoneResult.PROPOSED] * 3 + [DoneResult.VARIANT_SET], "holdem")
    fold_round(match)
    deal(match, ANN)
    assert match.table.phase is Phase.TURNING_UP


@pytest.mark.parametrize("answer", ["holdem", "draw"])
def test_c17_a_refusal_or_another_proposal_undoes_the_agreement_so_far(answer):
    match = private_hand(ANN, BOB)
    match.do(ANN, ChooseVariant("stud"))
    match.do(BOB, ChooseVariant(answer))
    assert match.do(BOB, ChooseVariant("stud")).result is DoneResult.PROPOSED


def test_c17_a_proposal_passes_when_the_last_who_had_not_agreed_leaves():
    match = private_hand(ANN, BOB, CAT)
    match.do(ANN, ChooseVariant("draw"))
    match.do(BOB, ChooseVariant("draw"))
    match.do(CAT, Leave())
    fold_round(match)
    deal(match, ANN)
    assert match.table.variant == "draw"


def test_c17_computer_players_come_at_once_and_do_not_play_on_alone():
    match = field(2)
    match.do(GM, AddRobots(2))
    gather(match, ANN)
    match.do(ANN, Invite(ROBOT))
    match.do(ANN, Invite(ROBOT - 1))
    assert seated(match) == [ROBOT - 1, ROBOT, ANN]
    match.do(ANN, Leave())
    match.wait(5)
    assert (match.tables, match.news(HandOver)) == ([], [])


def test_p7_at_a_private_table_two_missed_turns_stand_a_player_up():
    match = private_hand(ANN, BOB)
    match.wait(5 * MINUTE)
    assert (match.news(MarkedAway, to=ANN), seated(match)) == ([MarkedAway(keeps_seat=False)], [BOB])


@pytest.mark.parametrize(("ante", "cap"), [(0, 1300), ("MB/10", 1330)])
def test_c18_after_three_players_put_in_400_the_cap_is_the_pot_and_a_minimum_bet(ante, cap):
    match = private_hand(ANN, BOB, CAT, ante=ante)
    bets(match, raise_to(400), CALL, CALL)
    assert match.table.turn.options.raise_to == (100, cap)
    bets(match, raise_to(500))
    assert match.table.turn.options.raise_to == (600, cap)
    assert match.refusal(BOB, raise_to(cap + 1)) is Code.RAISE_TOO_LARGE


@pytest.mark.parametrize(
    ("variant", "span"), [("holdem", (200, 400)), ("draw", (100, 400)), ("stud", (200, 300))]
)
def test_c18_the_first_rounds_cap(variant, span):
    match = private_hand(ANN, BOB, variant=variant)
    match.wait_for(lambda: match.table.turn)
    assert match.table.turn.options.raise_to == span


def test_c18_a_raise_adds_a_minimum_bet_or_goes_exactly_to_the_cap():
    match = private_hand(ANN, BOB, CAT)
    assert match.refusal(CAT, raise_to(199)) is Code.RAISE_TOO_SMALL
    bets(match, raise_to(350))
    assert match.refusal(ANN, raise_to(399)) is Code.RAISE_TOO_SMALL
    bets(match, raise_to(400))
    assert match.refusal(BOB, raise_to(500)) is Code.CANNOT_RAISE


def test_c18_there_is_no_all_in_and_only_a_call_can_be_short():
    match = field()
    match.give({CAT: 150})
    gather(match, ANN, BOB, CAT)
    deal(match, ANN)
    assert match.refusal(CAT, ALL_IN) is Code.NO_ALL_IN
    assert match.refusal(CAT, raise_to(150)) is Code.CANNOT_RAISE
    bets(match, CALL, CALL, CHECK, CHECK, CHECK)
    assert match.refusal(CAT, raise_to(50)) is Code.CANNOT_RAISE
    bets(match, CHECK, raise_to(200), CALL, CALL)
    assert (match.chips(CAT), at(match, CAT).pot) == ([0], 750)


def test_a_game_has_so_many_private_tables_at_most():
    match = field(MOST_PRIVATE_TABLES + 1)
    for player in range(1, MOST_PRIVATE_TABLES + 1):
        match.do(player, OpenTable())
    assert match.refusal(MOST_PRIVATE_TABLES + 1, OpenTable()) is Code.ALL_TABLES_TAKEN
    match.do(MOST_PRIVATE_TABLES + 1, Sit(table=1))
