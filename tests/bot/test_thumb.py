"""A player's panel is enough to act on: raise sizes, the "?", and what just happened."""

import pytest

from bot.features.table import hint, sizing
from bot.features.table.panel import seat_panel
from bot.features.table.questions import BetSize
from bot.presses import MenuPage, unpack
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from engine_service.rules.poker.variants import VARIANTS
from shared.model.answers import ConfirmMove, Played
from shared.model.betting import Move
from shared.model.commands import Act
from shared.model.views import Phase
from shared.model.wire import Person
from tests.bot.test_render_games import played
from tests.championship.scenes import (
    CALL,
    JACKS,
    accuse,
    bets,
    dealt,
    finish,
    fold_round,
    next_hand,
    reveal,
    showdown,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT

FMT = Formatter("en", "liarpoker_bot", 1)
MENU = Menu(FMT, asked=7, direct=True)


def buttons(screen):
    return {button.label: unpack(button.data).command for row in screen.keyboard for button in row}


def raised_to_300():
    match = dealt(ante=0)
    match.do(to_act(match), Act(Move.RAISE, 300))
    return match


def test_the_panel_has_the_least_half_the_pot_the_pot_and_all_in_with_their_prices():
    match = dealt(ante=0)
    for _ in range(3):
        match.do(to_act(match), Act(Move.CALL))
    offered = buttons(seat_panel(FMT, match.seat(to_act(match))))
    assert list(offered)[:4] == ["Check", "Bet 100", "Bet 150 · ½ pot", "Bet 300 · pot"]
    all_in = next(command for label, command in offered.items() if label.startswith("All-in"))
    assert isinstance(match.send(to_act(match), all_in), ConfirmMove)


def test_a_raise_of_the_pot_counts_the_call_and_the_panel_says_what_just_happened():
    match = raised_to_300()
    panel = seat_panel(FMT, match.seat(to_act(match)))
    assert [label for label in buttons(panel) if label.startswith(("Raise", "To"))] == [
        "Raise to 600",
        "To 650 · ½ pot",
        "To 1,000 · pot",
    ]
    assert "raised to 300</i>" in panel.text.split("Just now")[1]


def test_more_or_less_steps_only_through_legal_sizes_and_plays_the_one_shown():
    match = raised_to_300()
    table = match.table
    least, most = table.turn.options.raise_to
    seat = match.seat(to_act(match))
    for amount in (None, 0, 700, 10**9):
        offered = buttons(
            seat_panel(FMT, seat, BetSize(table.turn.stand, sizing.within_limits(table, table.turn, amount)))
        ).values()
        steps = [each for each in offered if isinstance(each, MenuPage) and each.name == "size"]
        assert steps
        assert all(least <= int(step.path[0]) <= most for step in steps)
    answer = match.send(
        to_act(match), buttons(seat_panel(FMT, seat, BetSize(table.turn.stand, 700)))["Raise to 700"]
    )
    assert isinstance(answer, Played)
    assert answer.deed.total == 700


def test_the_question_mark_has_the_ranks_and_five_lines_for_every_game():
    for game in (*VARIANTS, "honest"):
        steps, _marks, ranks = hint.five_lines(MENU.fmt, game).split("\n\n")
        assert [line[:2] for line in steps.split("\n")[1:]] == ["1.", "2.", "3.", "4.", "5."]
        assert ("five of a kind" in ranks) == (game != "honest")


@pytest.mark.parametrize("language", ["en", "ja", "ru"])
def test_the_question_mark_explains_the_marks_by_the_names(language):
    fmt = Formatter(language, "liarpoker_bot", 1)
    marks = [mark for name, mark in fmt.say.entry("table.marks").items() if name != "playing"]
    text = hint.five_lines(fmt, "holdem")
    assert [mark for mark in (*marks, fmt.say("table.dealer").strip()) if mark not in text] == []


def test_the_next_hand_repeats_the_verdict_until_its_flop():
    match = showdown(chips={ANN: 30_000})
    reveal(match, {ANN: JACKS})
    finish(match, {BOB: accuse(ANN), CAT: accuse(BOB)})
    next_hand(match)
    fmt = Formatter("en", "liarpoker_bot", 1, {ANN: Person(1, "Ann", "en"), CAT: Person(3, "Cat", "en")})
    panel = seat_panel(fmt, match.seat(BOB)).text
    assert "Fined for lying: Ann (−28,690)" in panel
    assert "Fined for a false accusation: Cat (−8,910)" in panel
    while not match.table.board:
        bets(match, CALL)
    assert "Fined" not in seat_panel(fmt, match.seat(BOB)).text
    fold_round(match)
    next_hand(match)
    panel = seat_panel(fmt, match.seat(BOB)).text
    assert "Last hand" in panel
    assert "Fined" not in panel


def test_a_named_size_is_not_rounded():
    match = dealt(ante=5)
    for _ in range(3):
        match.do(to_act(match), Act(Move.CALL))
    assert list(buttons(seat_panel(FMT, match.seat(to_act(match)))))[2:4] == [
        "Bet 158 · ½ pot",
        "Bet 315 · pot",
    ]


def test_in_stud_the_question_mark_is_no_fourth_card_and_a_hand_is_named_with_its_open_cards():
    moments = played("stud").moments.values()
    choosing = next(seats[0] for table, seats in moments if table.phase is Phase.TURNING_UP)
    assert [len(row) for row in seat_panel(FMT, choosing).keyboard] == [3, 1]
    later = next(seats[0] for table, seats in moments if table.street == 2)
    assert FMT.cards(later.line.open) in seat_panel(FMT, later).text.partition("Your cards")[2]
