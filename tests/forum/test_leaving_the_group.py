"""Someone who leaves the group plays on as they were, and can still check the deal (F2)."""

from dataclasses import replace

from shared.model.commands import GoAway, LeftGroup
from shared.model.game import Format
from shared.model.notices import DecksSealed, PlayerLeftGroup
from tests.simulation.driver import ANN, BOB, GM
from tests.tournament.scenes import all_in, dealt, in_both


@in_both
def test_leaving_the_group_does_not_end_being_away(game_format):
    match = dealt(game_format)
    match.do(ANN, GoAway())
    match.do(ANN, LeftGroup())
    assert match.seat(ANN).line.away
    told = [PlayerLeftGroup(ANN, gets_decks=game_format is Format.FORUM)]
    assert [match.news(PlayerLeftGroup, to) for to in (None, ANN, GM, BOB)] == [told, told, told, []]


def test_they_get_each_list_of_decks_once_in_private():
    match = dealt(Format.FORUM)
    match.do(ANN, LeftGroup())
    match.do(ANN, LeftGroup())
    match.state = replace(match.state, game=replace(match.state.game, hands=190))
    all_in(match)
    match.wait_for(lambda: len(match.news(DecksSealed)) == 2)
    assert match.news(DecksSealed, to=ANN) == match.news(DecksSealed)
    assert match.news(DecksSealed, to=BOB) == []
