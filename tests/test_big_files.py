"""Oversized and hostile files, given to the real commands with 500 MB of address space."""

import json

import pytest
from typer.testing import CliRunner

from benchmarks.rules.hostile import FILES, capped, refusal
from engine_service.rules.dice import Dice
from liarpoker.cli import app
from tests import warm
from tests.replay.histories import written


@pytest.fixture
def program():
    """What it has imported for the other two commands counts against the cap as well."""
    return [warm.python(imports="files"), "-m", "liarpoker"]


@pytest.mark.parametrize("hostile", FILES, ids=lambda each: f"{each.command}: {each.name}")
def test_a_hostile_file_is_refused_with_the_reason(hostile, program):
    result, _ = refusal(hostile, program)
    assert hostile.reason in result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    assert result.returncode == (2 if hostile.command == "verify" else 1)


def test_an_honest_record_of_ten_thousand_hands_verifies(tmp_path, program):
    dice = Dice("seed")
    log = [
        {
            "hand": hand,
            "variant": "holdem",
            "cards": {player: " ".join(dice.own_cards(hand, player, 2)) for player in range(1, 10)},
            "board": " ".join(dice.board(hand, 5)),
        }
        for hand in range(1, 10_001)
    ]
    heading = {"record": "liarpoker 1", "format": "blitz", "commitment": dice.commitment, "seed": dice.seed}
    (file := tmp_path / "record.json").write_text(
        json.dumps(heading | {"hands": len(log), "names": {}, "log": log}, indent=4), "utf-16"
    )
    result = capped("verify", file, program)
    assert result.stdout.startswith("OK: every card of 10000 hands")
    assert "The record lists no lots" in result.stdout


def test_a_long_file_of_hands_is_played_up_to_a_fault_whose_line_is_named(tmp_path, program):
    text = "".join(f"[{number}]\n{written()}" for number in range(1, 3001))
    (file := tmp_path / "year.phhs").write_text(text)
    assert capped("replay", file, program).stdout.endswith("3000 ok, 0 differed, 0 failed\n")
    file.write_text(f"{text}oops\n")
    assert f"(at line {len(text.splitlines()) + 1}, column 5)" in capped("replay", file, program).stdout


@pytest.mark.parametrize(("command", "code"), [("judge", 1), ("replay", 1), ("verify", 2)])
def test_a_file_in_a_windows_code_page_is_refused_with_its_line_and_the_cure(tmp_path, command, code):
    (file := tmp_path / "saved.phh").write_text('{\n"name":\n"Zoë"}', "cp1252")
    result = CliRunner().invoke(app, [command, str(file)], catch_exceptions=False)
    assert "line 3 is not UTF-8 or UTF-16 text; save the file as UTF-8" in result.output
    assert result.exit_code == code
