"""A typed move does what it says, or nothing."""

import pytest

from bot.parsing.names import TypedCommand, read_command
from bot.routing.catalogue import COMMANDS
from shared.model.betting import Move, PlayedMove
from shared.model.commands import AppointGm
from shared.model.game import Format
from shared.model.views import Phase
from tests.bot.bench import Bench
from tests.championship.scenes import CALL, FOLD, bets, raise_to, to_act
from tests.simulation.driver import ANN, BOB, CAT, GM
from tests.tournament.scenes import dealt, drawn


@pytest.fixture
def bench():
    """Ann owes 250 more."""
    match = dealt(Format.HOME)
    bets(match, raise_to(300))
    return Bench(match)


@pytest.mark.parametrize(
    ("message", "deed"),
    [
        *(
            (call, PlayedMove(Move.CALL, 300))
            for call in ("/call", "/call 250", "/call 3bb", "call", "コール", "Колл!")
        ),
        *(
            (message, PlayedMove(Move.RAISE, 1000))
            for message in (
                "raise 1000",
                "/raise1k",
                "/レイズ 1000",
                "1000にレイズ",
                "рейз до 1 000",
                "/raise1 000",
            )
        ),
        ("raise pot", PlayedMove(Move.RAISE, 1000)),
        ("Fold", PlayedMove(Move.FOLD, 50)),
    ],
)
async def test_what_is_played(bench, message, deed):
    assert await bench.type(ANN, message) == ""
    assert bench.match.table.last_deed == (ANN, deed)


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("/call 100", "A call costs 250, so nothing was done."),
        ("call 2bb", "A call costs 250"),
        ("/call 0", "You cannot check"),
        ("/call if cheap", "Send /call alone"),
        ("/allin next hand", "Send /allin alone"),
        ("/allin 500", "Ann, all-in 10,000?"),
        ("all in", "Ann, all-in 10,000?"),
        ("raise", "Give your total"),
        ("600", "A number alone"),
        ("7 30", "A number alone"),
        ("standings", "Did you mean /standings?"),
        *((talk, "I don't know") for talk in ("should I fold", "call?", "don't call", "пас", "/", "")),
    ],
)
async def test_what_is_not(bench, message, answer):
    assert any(line.startswith(answer) for line in (await bench.type(ANN, message)).split("\n"))
    assert to_act(bench.match) == ANN


@pytest.mark.parametrize(
    ("message", "typed"),
    [
        ("call", TypedCommand("")),
        ("/raise300@Liarpoker_bot", TypedCommand("raise", "300", "liarpoker_bot")),
        ("／レイズ３００", TypedCommand("raise", "300")),
        ("/weather2", TypedCommand("")),
    ],
)
def test_in_a_group_a_command_needs_its_slash(message, typed):
    assert read_command(message, COMMANDS, direct=False) == typed


async def test_numbers_alone_are_a_pick_from_someone_who_is_asked_for_one():
    match = drawn(Format.FORUM, 3)
    match.wait_for(lambda: match.table.phase is Phase.PICKING_BOARD)
    bench = Bench(match)
    assert (await bench.type(BOB, "7 30")).startswith("A number alone")
    assert await bench.type(ANN, "7 30") == "You picked 7 30. Pick 3 more."


@pytest.mark.parametrize("is_gm", [False, True])
async def test_time_with_a_length_asks_for_time(bench, is_gm):
    if is_gm:
        bench.match.do(GM, AppointGm(ANN))
    assert (await bench.type(CAT, "/time 60")).startswith("It is not your turn")
    assert await bench.type(ANN, "/time 60") == "You have more time."
    assert bench.match.table.prompt.seconds == 60


@pytest.mark.parametrize(("big_blind", "half"), [(20, 25), (90, 113), (180, 225)])
async def test_half_the_pot_is_exact_and_so_is_legal_at_the_forum(big_blind, half):
    match = dealt(Format.FORUM, big_blinds=big_blind)
    bets(match, CALL, FOLD, CALL)
    assert await Bench(match).type(BOB, "/bet half") == ""
    assert match.table.last_deed == (BOB, PlayedMove(Move.BET, half))


async def test_a_named_size_that_takes_every_chip_asks_first():
    match = dealt(Format.HOME, chips={CAT: 350})
    assert "\nCat, all-in 350?\n" in await Bench(match).type(CAT, "/raise pot")
