"""A name is matched among everyone, and only then checked for suiting the command."""

import pytest

from shared.model.commands import AppointGm, EndHalf, Kick, OpenTable
from shared.model.game import Format
from tests.bot.bench import Bench, told
from tests.championship.scenes import begun, close_day, reveal, showdown
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM
from tests.tournament.scenes import drawn, places

NAMES = {ANN: "Ann Lee", BOB: "Geoff", CAT: "Jordan", DAN: "Dan", EVE: "Agent 47"}


@pytest.fixture
def bench():
    return Bench(begun(5), NAMES)


async def test_someone_who_is_a_gm_already_is_not_taken_for_another(bench):
    bench.match.do(GM, AppointGm(DAN))
    assert await bench.type(GM, "/gm Dan") == "Dan is a GM already."
    assert await bench.type(GM, "/gm gil") == "Gil is a GM already."
    assert bench.match.game.gms == (GM, DAN)


async def test_a_whole_name_is_acted_on_and_the_start_of_a_word_is_asked_about(bench):
    await bench.type(GM, "/gm ann  LEE")
    assert await bench.type(GM, "/gm Geo") == "Who should be a GM too?"
    assert (bench.match.game.gms, bench.labels) == ((GM, ANN), ["Geoff", "No"])
    await bench.choose(GM, "Geoff")
    assert bench.match.game.gms == (GM, ANN, BOB)


@pytest.mark.parametrize("typed", ["/gm ordan", "/kick eoff", "/stats ee", "/adjust nn +5 quiz", "/gm @"])
async def test_the_middle_of_a_word_names_nobody(bench, typed):
    assert (await bench.type(GM, typed)).startswith("Nobody in this game has that name.")
    assert bench.match.game.gms == (GM,)


@pytest.mark.parametrize(
    ("name", "typed", "language"),
    [
        ("山田花子", "花子", "ja"),
        ("Анна Ёлкина", "елк", "ru"),
        ("Mary-Ann", "ann", "en"),
        ("A" * 30, "a" * 30, "en"),
    ],
)
async def test_a_word_in_any_script(name, typed, language):
    bench = Bench(begun(3), {ANN: "ジョーダン", BOB: name}, language=language)
    assert name[:10] in await bench.type(GM, f"/kick {typed}")
    assert "ジョーダン" not in await bench.type(GM, "/kick ダン")


async def test_a_username_or_a_tapped_mention_tells_namesakes_apart():
    bench = Bench(begun(4), {ANN: "Dan", BOB: "Dan", CAT: "@dan_2"}, usernames={BOB: "Dan_2"})
    await bench.type(GM, "/gm Dan")
    assert bench.match.game.gms == (GM,)
    await bench.type(GM, "/gm @dan_2")
    await bench.type(GM, "/gm Dan", mentions={"Dan": ANN})
    assert bench.match.game.gms == (GM, BOB, ANN)
    assert "Dan #4 by +5" in await bench.type(GM, "/adjust Danny boy +5 quiz", mentions={"Danny boy": DAN})


async def test_a_mention_of_someone_who_is_not_in_the_game_is_not_their_namesake(bench):
    assert (await bench.type(GM, "/gm Dan", mentions={"Dan": 77})).startswith("Nobody in this game")
    answer = await bench.type(GM, "/adjust Dan Brown 5 quiz", mentions={"Dan Brown": 77})
    assert answer.startswith("Nobody in this game")


@pytest.mark.parametrize(
    "typed", ["/kick Dan", "/adjust Dan +5 quiz", "/time Dan 60", "/waive Dan", "/rotate Dan"]
)
async def test_someone_who_is_out_is_not_taken_for_another(typed):
    bench = Bench(drawn(Format.HOME, 5), NAMES | {CAT: "Daniel"})
    bench.match.do(GM, Kick(DAN))
    assert await bench.type(GM, typed) == "Dan is out of the game."


async def test_other_reasons_why_not():
    bench = Bench(begun(5, cull_every=1), NAMES | {CAT: "Daniel"})
    await bench.type(GM, "/addbot")
    assert await bench.type(GM, "/gm bolt") == "Bolt\xa0🤖 is a computer, and cannot be a GM."
    assert await bench.type(GM, "/kick Gil") == "Gil is a GM, and does not play."
    bench.match.do(ANN, OpenTable())
    await bench.type(ANN, "/invite Dan")
    assert await bench.type(ANN, "/invite Dan") == "Dan is invited already, or at your table."
    assert not told(bench.match, CAT).count("invites")
    bench.match.give({ANN: 30_000, DAN: 20_000, CAT: 9000, EVE: 5000})
    close_day(bench.match)
    assert await bench.type(ANN, "/pick Dan") == "Dan stands too high to be picked."


async def test_an_accusation_is_not_turned_on_someone_else():
    bench = Bench(showdown(3), {CAT: "Jordan"})
    reveal(bench.match)
    assert await bench.type(ANN, "/accuse Dan") == "Dan has shown no hand that you can accuse."
    assert "Accuse Jordan?" in await bench.type(ANN, "/accuse jor")


async def test_the_home_games_commands_take_names_with_spaces_and_numbers():
    bench = Bench(match := drawn(Format.HOME, 5), NAMES)
    await bench.type(GM, "/time Agent 47 2 min")
    await bench.type(GM, "/time Jor 90")
    assert [match.state.players[each].clock for each in (EVE, CAT)] == [120, None]
    await bench.choose(GM, "Jordan")
    assert match.state.players[CAT].clock == 90

    await bench.type(GM, "/rotate Ann Lee Agent 47, 2")
    assert match.state.game.drafts[GM].seats == (1, 2, 5)

    match.do(GM, EndHalf())
    match.do(GM, EndHalf())
    assert (await bench.type(GM, "/place Agent 47")).endswith("Which place does Agent 47 take?")
    await bench.type(GM, "/place Agent 47 2")
    assert places(match)[EVE] == 2


@pytest.mark.parametrize(
    ("typed", "name", "change", "reason"),
    [
        ("Ann Lee +500 100 points in the quiz", "Ann Lee", "+500", "100 points in the quiz"),
        ("Agent 47 500 quiz", "Agent 47", "+500", "quiz"),
        ("Agent 500 quiz", "Agent 47", "+500", "quiz"),
        ("Dan 500 quiz +3 bonus", "Dan", "+500", "quiz +3 bonus"),
        ("Dan, -20: late", "Dan", "−20", "late"),
        ("Dan +500 к празднику", "Dan", "+500", "к празднику"),
        ("花子＋１万５千　クイズ", "花子", "+15,000", "クイズ"),
        ("花子500 クイズ", "花子", "+500", "クイズ"),
    ],
)
async def test_an_adjustment_is_read_after_the_whole_name(typed, name, change, reason):
    answer = await Bench(begun(5), NAMES | {BOB: "花子"}).type(GM, f"/adjust {typed}")
    assert answer == f"Adjust the chips of {name} by {change}? Everyone is told why:\n{reason}"


async def test_an_adjustment_asks_about_what_is_in_doubt_and_forgets_nothing():
    bench = Bench(begun(5), NAMES | {ANN: "Dan Lee", DAN: "Dan Fox"})
    await bench.type(GM, "/adjust Dan +2 100 <points>")
    await bench.choose(GM, "Dan Fox")
    assert bench.labels == ["2", "2,100", "No"]
    assert (await bench.choose(GM, "2,100")).endswith("Dan Fox by +2,100? Everyone is told why:\n<points>")
    await bench.choose(GM, "Yes")
    assert bench.match.chips(DAN) == [12_100]
    assert (await bench.type(GM, "/adjust Agent 47")).startswith("Agent 47 has 10,000. Give or take")
