import json
from pathlib import Path

import pytest

from liarpoker.replay.command import run
from tests.replay.histories import DEALT, written

GOOD = written(finishing_stacks=[950, 900.0, 1150])
DIFFERENT = written(finishing_stacks=[950, 900.5, 1149.5])
ILLEGAL = written(f"{DEALT}, p1 f")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text):
    Path(name).write_text(text)
    return Path(name)


def json_lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_each_hand_of_each_file_gets_a_line_in_order(capsys):
    files = [saved("two.phhs", f"[1]\n{GOOD}[2]\n{written()}"), saved("one.phh", GOOD)]
    assert run(files, as_json=True) == 0
    assert json_lines(capsys) == [
        {"file": "two.phhs", "hand": 1, "stacks": [950, 900, 1150]},
        {"file": "two.phhs", "hand": 2, "stacks": [950, 900, 1150]},
        {"file": "one.phh", "hand": 1, "stacks": [950, 900, 1150]},
    ]


def test_an_illegal_hand_gets_an_error_and_the_next_is_played(capsys):
    assert run([saved("two.phhs", f"[1]\n{ILLEGAL}[2]\n{GOOD}")], as_json=True) == 1
    assert json_lines(capsys) == [
        {"file": "two.phhs", "hand": 1, "error": "action 4 ('p1 f'): out of turn: p3 is to act"},
        {"file": "two.phhs", "hand": 2, "stacks": [950, 900, 1150]},
    ]


def test_a_hand_that_differs_from_its_record_fails_and_keeps_the_stacks_of_the_rules(capsys):
    assert run([saved("one.phh", DIFFERENT)], as_json=True) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"file": "one.phh", "hand": 1, "stacks": [950, 900, 1150]}
    assert "differs from the recorded 950 900.5 1149.5" in printed.err


@pytest.mark.parametrize("unreadable", ["missing.phh", "."])
def test_a_file_that_cannot_be_read_gets_an_error_and_the_next_is_played(capsys, unreadable):
    assert run([Path(unreadable), saved("one.phh", GOOD)], as_json=True) == 1
    first, second = json_lines(capsys)
    assert (first["file"], first["hand"]) == (unreadable, None)
    assert first["error"].startswith("cannot read the file: ")
    assert "stacks" in second


def test_without_json_the_lines_are_for_people_and_end_in_a_count(capsys):
    assert run([saved("night.phhs", f"[1]\n{GOOD}[2]\n{DIFFERENT}[3]\n{ILLEGAL}")], as_json=False) == 1
    assert capsys.readouterr().out.splitlines() == [
        "night.phhs [1]: 950 900 1150",
        "night.phhs [2]: 950 900 1150 differs from the recorded 950 900.5 1149.5",
        "night.phhs [3]: error: action 4 ('p1 f'): out of turn: p3 is to act",
        "1 ok, 1 differed, 1 failed",
    ]


def test_a_hand_in_money_is_played_in_cents_and_printed_in_money(capsys):
    money = {"blinds_or_straddles": [0.1, 0.25, 0], "min_bet": 0.25, "starting_stacks": [10, 9.5, 20.05]}
    good = written(f"{DEALT}, p3 cbr 0.75, p1 f, p2 f", finishing_stacks=[9.9, 9.25, 20.4], **money)
    small = written(f"{DEALT}, p3 cbr .3", **money)
    assert run([saved("cash.phhs", f"[1]\n{good}[2]\n{small}")], as_json=True) == 1
    assert capsys.readouterr() == (
        '{"file": "cash.phhs", "hand": 1, "stacks": [9.90, 9.25, 20.40]}\n'
        '{"file": "cash.phhs", "hand": 2, '
        '"error": "action 4 (\'p3 cbr .3\'): the smallest bet or raise is to 0.50"}\n',
        "",
    )
