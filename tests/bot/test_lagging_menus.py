"""The home GM's menus in a group whose edits lag: every tap is on the menu as it was first drawn."""

from shared.model.commands import EndHalf
from shared.model.game import Format
from shared.model.notices import PlayersRotated, RaceBegan
from tests.bot.bench import Bench
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM
from tests.tournament.scenes import drawn


async def test_every_tap_of_a_rotation_counts_and_only_a_menu_that_shows_them_can_confirm():
    bench = Bench(match := drawn(Format.HOME, 6))
    await bench.type(GM, "/rotate 1 2")
    (first,) = bench.said
    pop_ups = [await bench.press(GM, first, name) for name in ("Ann", "Dan", "Eve", "Cat", "Cat")]
    assert (pop_ups[0], pop_ups[-1]) == (
        "🀄 Seats 2 will go: Bob",
        "🀄 Seats 2, 4, 5 will go: Bob, Dan, Eve",
    )

    behind = await bench.press(GM, first, "Yes")
    assert (behind.startswith("Nothing was done"), behind.endswith(pop_ups[-1])) == (True, True)
    assert not match.news(PlayersRotated)
    await bench.press(GM, bench.said[-1], "Yes")
    assert [each.out for each in match.news(PlayersRotated)] == [(BOB, DAN, EVE)]
    assert (await bench.press(GM, first, "Fay")).startswith("That has already happened")


async def test_so_does_every_tap_of_the_race():
    bench = Bench(match := drawn(Format.HOME, 3))
    match.do(GM, EndHalf())
    match.do(GM, EndHalf())
    await bench.type(GM, "/chiprace")
    (first,) = bench.said
    pop_ups = [await bench.press(GM, first, name) for name in ("Ann", "Bob", "Ann")]
    assert pop_ups[-1] == "Ann 3\nIn order of standing: 3, 4, 6"

    assert (await bench.press(GM, first, "Yes")).startswith("Nothing was done")
    assert not match.news(RaceBegan)
    await bench.press(GM, bench.said[-1], "Yes")
    assert [each.chips for each in match.news(RaceBegan)] == [{ANN: 3, BOB: 4, CAT: 6}]
