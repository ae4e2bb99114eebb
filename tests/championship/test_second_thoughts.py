"""Where a choice made earlier, or a bare command, would otherwise work against its player."""

from shared.model.commands import Show, Sit
from shared.model.views import Phase
from tests.championship.private_scenes import at, field, gather
from tests.championship.scenes import call_down, dealt, show
from tests.simulation.driver import ANN, BOB


def test_c8_a_prepared_lie_that_the_real_cards_overtake_is_flagged_and_waited_for_but_stands():
    match = dealt(2)
    match.do(ANN, show("Ks Qs"))
    call_down(match)
    assert match.seat(ANN).showing.useless
    match.do(BOB, Show())
    assert [match.seat(each).showing.done for each in (ANN, BOB)] == [False, True]
    match.wait(44)
    assert match.table.phase is Phase.SHOWING
    match.wait(1)
    assert match.seat(ANN).line.shown.cards == ("Ks", "Qs")


def test_c17_a_bare_sit_takes_the_open_table_rather_than_reopen_a_closed_one():
    match = field()
    for _ in range(2):
        gather(match, ANN)
        match.wait(700)
    tag = gather(match, BOB)
    match.do(ANN, Sit())
    assert at(match, ANN).private.tag == tag
