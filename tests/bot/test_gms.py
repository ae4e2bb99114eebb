"""P11: unmaking a GM, whom a GM may remove, and questions that say what a yes will do."""

import pytest

from shared.model import commands
from shared.model.game import Format
from shared.model.refusals import Code
from tests.bot.bench import Bench, told
from tests.championship.scenes import begun, blitz, close_day, dealt, lobby, open_table, reveal, showdown
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM, moment
from tests.tournament.scenes import drawn

in_every_format = pytest.mark.parametrize("game_format", Format)


def with_gms(game_format, *appointed):
    match = lobby(4, game_format)
    match.do(GM, commands.Join())
    for player in appointed:
        match.do(GM, commands.AppointGm(player))
    return match


@pytest.mark.parametrize("typed", ["/gm off Ann", "/gm ann off", "/gm снять Ann", "/gm Ann 解任"])
async def test_a_gm_is_unmade_and_plays_on(typed):
    bench = Bench(match := with_gms(Format.CHAMPIONSHIP, ANN))
    assert await bench.type(GM, typed) == "Should Ann no longer be a GM?"
    await bench.choose(GM, "Yes")
    assert told(match).endswith("Gil dismissed Ann as a GM.")
    assert (match.refusal(ANN, commands.Begin()), match.state.players[ANN].retired) == (Code.GM_ONLY, None)


async def test_off_alone_appoints_nobody_and_the_last_gm_stays():
    bench = Bench(match := lobby(3), {BOB: "Geoff", CAT: "Off"})
    assert (await bench.type(GM, "/gm off")).startswith("A game needs a GM.")
    assert await bench.type(GM, "/gm off Geoff") == "Geoff is not a GM."
    assert match.game.gms == (GM,)


@in_every_format
def test_a_gm_who_is_kicked_is_no_longer_one(game_format):
    match = with_gms(game_format, ANN)
    match.do(GM, commands.Begin())
    match.do(GM, commands.Pause())
    match.do(GM, commands.Kick(ANN))
    for order in (commands.Resume(), commands.AdjustChips(BOB, 5, reason="spite"), commands.CancelGame()):
        assert match.refusal(ANN, order) is Code.GM_ONLY


def test_a_gm_who_leaves_the_group_is_no_longer_one_unless_they_are_the_last():
    match = with_gms(Format.CHAMPIONSHIP, ANN)
    match.do(GM, commands.LeftGroup())
    match.do(ANN, commands.LeftGroup())
    assert match.game.gms == (ANN,)


@pytest.mark.parametrize("typed", ["/kick Gil", "/gm off Gil"])
async def test_only_the_founder_or_an_admin_removes_the_founder(typed):
    bench = Bench(match := with_gms(Format.CHAMPIONSHIP, ANN))
    assert (await bench.type(ANN, typed)).startswith("Gil is the first GM.")
    assert (await bench.type(GM, typed)).count("Gil") == 1
    assert "Yes" in bench.labels[0]
    match.do(BOB, commands.TakeOver())
    await bench.type(BOB, typed)
    await bench.choose(BOB, "Yes")
    assert match.game.gms == (ANN, BOB)


@in_every_format
def test_someone_removed_from_a_lobby_stays_out_and_someone_who_left_does_not(game_format):
    match = lobby(3, game_format)
    match.do(GM, commands.Kick(ANN))
    match.do(BOB, commands.Quit())
    match.do(BOB, commands.Join())
    assert match.refusal(ANN, commands.Join()) is Code.RETIRED
    match.do(GM, commands.Begin())
    assert match.refusal(ANN, commands.Join()) is Code.RETIRED


async def test_nextday_says_who_would_retire_and_that_the_pick_would_be_skipped():
    bench = Bench(match := begun(5, cull_every=1))
    match.give({ANN: 20_000, DAN: 5000, EVE: 50})
    assert await bench.type(GM, "/nextday") == (
        "Close this day now, and begin the next?\n"
        "• Today's tables still to come are not played.\n"
        "• As things stand, that retires Eve, Dan.\n"
        "• The leader may then retire one more."
    )
    await bench.choose(GM, "Yes")
    assert {each.player for each in match.game.standings if each.retired} == {DAN, EVE}
    assert await bench.type(GM, "/nextday") == (
        "This day has closed. Begin the next one now?\n• The leader, Ann, loses the pick."
    )


async def test_nextday_says_what_becomes_of_the_final():
    bench = Bench(match := begun(2, last_day=1))
    assert "The final moves to the next day." in await bench.type(GM, "/nextday")
    match.give({BOB: 1})
    assert (await bench.type(GM, "/nextday")).endswith("Bob.\n• That ends the game: only Ann is left.")


async def test_endtable_says_when_it_closes_the_day_too():
    bench = Bench(match := open_table(3, seated=0))
    match.give({CAT: 1})
    assert await bench.type(GM, "/endtable") == "Close the table after the running hand?"
    match.wait_until(moment("06-01 21:00"))
    assert (await bench.type(GM, "/endtable")).endswith("closes too.\n• As things stand, that retires Cat.")


@in_every_format
@pytest.mark.parametrize(("caller", "typed"), [(GM, "/kick Bob"), (BOB, "/quit")])
async def test_a_removal_says_that_it_ends_the_game_and_asks_again_if_it_has_come_to(
    game_format, caller, typed
):
    bench = Bench(match := lobby(3, game_format))
    match.do(GM, commands.Begin())
    assert "ends the game" not in await bench.type(caller, typed)
    match.do(CAT, commands.Quit())
    assert (await bench.choose(caller, "Yes")).endswith("That ends the game: only Ann is left.")
    await bench.choose(caller, "Yes")
    match.wait_for(lambda: match.over)


async def test_the_other_questions():
    async def asked(match, typed):
        return await Bench(match).type(GM, typed)

    match = showdown(2)
    assert "accusation" not in await asked(match, "/void")
    reveal(match)
    assert "No accusation is judged." in await asked(match, "/void")
    assert "every card that was dealt is published" in await asked(dealt(), "/cancelgame")
    assert "published" not in await asked(lobby(2), "/cancelgame")
    assert "less than the minimum bet of 100" in await asked(begun(3), "/adjust Ann -9901 fine")
    assert "minimum bet" not in await asked(begun(3), "/adjust Ann -9900 fine")
    assert "Their chips (10,500) go to the house." in await asked(blitz(3), "/kick Ann")

    match = drawn(Format.HOME, 3)
    assert "The big blind becomes 150." in await asked(match, "/nextday")
    assert "play ends" not in await asked(match, "/endtable")
    match.do(GM, commands.EndHalf())
    assert "play ends" in await asked(match, "/endtable")


async def test_a_variant_alone_is_for_the_next_table_and_nothing_alone_opens_one():
    bench = Bench(match := begun(3))
    await bench.type(GM, "/gmtable stud")
    assert told(match).endswith("Gil picked seven-card stud for the table at 21:00.")
    assert (await bench.type(GM, "/gmtable")).startswith("Open an extra table, or pick")
    assert (match.tables, match.game.table_variants) == ([], ("stud",))
    match.wait_until(moment("06-01 21:00"))
    assert (await bench.type(GM, "/gmtable draw")).startswith("No table is still to come today.")
    close_day(match)
    assert (await bench.type(GM, "/gmtable off 21:00")).startswith("This day has closed.")
    match.wait_until(moment("06-02 04:00"))
    await bench.type(GM, "/gmtable")
    assert "Call off 21:00" in bench.labels
