from pathlib import Path

import pytest
from typer.testing import CliRunner

from liarpoker.cli import app
from tests.replay.histories import DEALT, UNSEEN, written

NAMES = ["Ann", "Bob", "Cy"]


@pytest.fixture
def replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options, charset="utf-8"):
        Path("night.phhs").write_text(text)
        result = CliRunner(charset).invoke(app, ["replay", "night.phhs", *options])
        return result.exit_code, result.output.splitlines()

    return run


def test_a_hand_is_told_from_the_blinds_to_the_stacks(replay):
    story = (
        "d dh p1 AsAh, d dh p2 ????, d dh p3 ????, p3 cbr 300, p1 cc, p2 f, d db 2c7dTh, p1 cc, p3 cbr 200, "
        "p1 cbr 700, p3 cc, p1 sm -, p3 sm QsQh, d db Js, d db 3c"
    )
    assert replay(written(story, players=NAMES, antes=[0, 100, 0]), "--story") == (
        0,
        [
            "night.phhs [1]",
            "Stacks: Ann 1000, Bob 1000, Cy 1000",
            "  Bob antes 100",
            "  Ann posts the small blind, 50",
            "  Bob posts the big blind, 100",
            "  Ann is dealt A♠ A♥",
            "  Cy raises to 300",
            "  Ann calls 250",
            "  Bob folds",
            "Flop: 2♣ 7♦ 10♥ (pot 800)",
            "  Ann checks",
            "  Cy bets 200",
            "  Ann raises to 700 and is all-in",
            "  Cy calls 500 and is all-in",
            "  Ann shows A♠ A♥",
            "  Cy shows Q♠ Q♥",
            "Turn: 2♣ 7♦ 10♥ J♠ (pot 2200)",
            "River: 2♣ 7♦ 10♥ J♠ 3♣ (pot 2200)",
            "Ann wins 2200 (pair)",
            "Stacks: Ann 2200, Bob 800, Cy 0",
            "",
            "1 ok, 0 differed, 0 failed",
        ],
    )


def test_a_bet_that_nobody_matched_is_told_going_back(replay):
    _, lines = replay(written(), "--story")
    assert lines[-5:-3] == ["  p3 takes back 200 that nobody matched", "p3 wins 250"]


def test_a_story_stops_at_the_action_that_cannot_be_played_and_the_next_is_told(replay):
    code, lines = replay(f"[1]\n{written(f'{DEALT}, p3 cc, p2 f')}[2]\n{written()}", "--story")
    stop = lines.index("night.phhs [1]: error: action 5 ('p2 f'): out of turn: p1 is to act")
    assert (code, lines[stop - 1], lines[stop + 2]) == (1, "  p3 calls 100", "night.phhs [2]")


def test_a_dead_small_blind_is_not_posted(replay):
    _, lines = replay(written(f"{UNSEEN}, p2 f, p3 f", blinds_or_straddles=[100, 0, 0]), "--story")
    assert lines[2:4] == ["  p1 posts the big blind, 100", "  p2 folds"]


def test_one_hand_can_be_chosen_by_its_heading(replay):
    text = f"[1]\nvariant = 'PO'\n[7]\n{written()}"
    assert replay(text, "--hand", "7") == (0, ["night.phhs [7]: 950 900 1150", "1 ok, 0 differed, 0 failed"])
    code, lines = replay(text, "--story", "--hand", "3")
    assert (code, lines[0]) == (
        1,
        "night.phhs: error: there is no hand [3]; the first is [1] and the last [7]",
    )


def test_a_terminal_without_suits_still_gets_the_story(replay):
    code, lines = replay(written(f"{DEALT}, p3 f, p1 f"), "--story", charset="ascii")
    assert (code, lines[4]) == (0, r"  p1 is dealt A\u2660 A\u2665")


def test_a_story_is_not_json(replay):
    assert replay(written(), "--story", "--json")[0] == 2
