"""A player is warned before their clock runs out, once, and nobody else hears of it."""

from functools import partial

from engine_service.rules import game as rules
from shared.model.betting import EarlyMove, Move
from shared.model.commands import Act, Pause, QueueMove
from shared.model.notices import Notice, TimeIsShort
from tests.championship.scenes import dealt, to_act
from tests.simulation.driver import GM


def warnings(match):
    return match.apply(partial(rules.warn, table=match.table.id, now=match.now)).notices


def test_the_warning_comes_with_a_quarter_of_the_turn_left_and_only_once():
    match = dealt()
    match.wait(44)
    assert warnings(match) == ()
    match.wait(1)
    table = match.table
    assert warnings(match) == (Notice(TimeIsShort(table.id, table.prompt.id, 15), to=to_act(match)),)
    assert warnings(match) == ()


def test_nobody_is_warned_during_a_pause():
    match = dealt()
    match.do(GM, Pause())
    match.wait(50)
    assert warnings(match) == ()


def test_a_player_whose_move_is_queued_needs_no_warning():
    match = dealt()
    waiting = next(line.player for line in match.table.seats if line.bet == 50)
    match.do(waiting, QueueMove(match.seat(waiting).early.stand, EarlyMove.CALL))
    assert match.state.tables[match.table.id].wait.warn_at is not None
    match.do(to_act(match), Act(Move.CALL))
    assert to_act(match) == waiting
    assert match.state.tables[match.table.id].wait.warn_at is None
