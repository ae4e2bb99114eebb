"""`liarpoker judge`. The results in showdowns.jsonl come from a separate, plain model of the rules."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from liarpoker.cli import app

CASES = Path(__file__).with_name("showdowns.jsonl")
ANN = {"name": "Ann", "put_in": 1000, "behind": 9000, "hidden": "Ah Ad"}
BOB = {"name": "Bob", "put_in": 1000, "behind": 9000, "hidden": "Kh Kd"}
ANN_WINS = {"id": "x", "chips": {"Ann": 11_000, "Bob": 9000}, "caught": [], "retired": [], "jackpots": {}}


def case(bob: dict | None = None, **changes: object) -> str:
    fields = {"id": "x", "variant": "holdem", "table": "gm", "min_bet": 100, "board": "2c 7d 9h Js Ts"}
    return json.dumps(fields | {"players": [ANN, BOB | (bob or {})]} | changes)


def judge(*arguments: str, stdin: str | bytes = "") -> tuple[int, list[dict]]:
    result = CliRunner().invoke(app, ["judge", *arguments], input=stdin, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_every_published_case_gives_its_expected_result():
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    code, results = judge(str(CASES))
    assert (code, len(results)) == (0, 339)
    for given, result in zip(cases, results, strict=True):
        expected = {"id": given["id"]} | given["expect"]
        assert result.keys() == expected.keys(), given["id"]
        assert "error" in expected or result == expected


@pytest.mark.parametrize("arguments", [(), ("-",)])
def test_standard_input_is_the_default_and_expect_is_ignored(arguments):
    assert judge(*arguments, stdin=case(expect={"error": "no"})) == (0, [ANN_WINS])


def test_p5_a_bet_that_nobody_matched_goes_back():
    assert judge(stdin=case({"put_in": 4000, "behind": 6000})) == (0, [ANN_WINS])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_windows_files_blank_lines_and_loosely_written_values_are_read(encoding):
    text = f"{case(board='2C 7d  9h js 10s')}\r\n\r\n{case(min_bet=100.0, variant=' Holdem', table='GM')}\r\n"
    assert judge(stdin=text.encode(encoding)) == (0, [ANN_WINS, ANN_WINS])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (case(variant="snap"), "not one of holdem"),
        (case(board="2c 7d"), "board: the number of cards must be 5"),
        (case({"hidden": "Kh 1x"}), "Bob, hidden: an unknown card"),
        (case({"up": "Kh"}), "Bob, up: the number of cards must be 0"),
        (case({"shown": ""}), "Bob, shown: the number of cards must be 2"),
        (case({"declare": "low"}), "only a high/low hand"),
        (case({"accuses": ["Cat"]}), "Bob, accuses: only another player"),
        (case({"name": "Ann"}), "the same name"),
        (case({"folded": True}), "two players who have not folded"),
    ],
)
def test_a_case_that_breaks_a_rule_gets_the_reason_and_is_no_failure(line, reason):
    code, (result,) = judge(stdin=line)
    assert (code, result["id"]) == (0, "x")
    assert reason in result["error"]


@pytest.mark.parametrize(
    ("line", "case_id", "reason"),
    [
        ("{", None, "not JSON"),
        pytest.param("[" * 5000, None, "not JSON", id="deep"),
        ("[]", None, "not a JSON object"),
        ('{"id": 7}', 7, "variant"),
        (case({"put_in": -1}), "x", "players.1.put_in"),
        (case(min_bet=0), "x", "min_bet"),
        (case({"behind": "1.000"}), "x", "players.1.behind"),
        (case({"behind": 1.5}), "x", "players.1.behind"),
        (case({"acuses": ["Ann"]}), "x", "players.1.acuses"),
        (case({"hidden": 5}), "x", "players.1.hidden"),
    ],
)
def test_an_unreadable_line_is_named_and_the_rest_go_on(line, case_id, reason):
    code, (first, bad, last) = judge(stdin=f"{case()}\n\n{line}\n{case()}")
    assert (code, first, bad["id"], last) == (1, ANN_WINS, case_id, ANN_WINS)
    assert bad["error"].startswith(f"line 3: {reason}")


def test_files_that_each_begin_with_a_byte_order_mark_can_be_joined():
    assert judge(stdin=f"{case()}\r\n".encode("utf-8-sig") * 2) == (0, [ANN_WINS, ANN_WINS])


def test_a_missing_file_is_named(tmp_path):
    result = CliRunner().invoke(app, ["judge", str(tmp_path / "none.jsonl")], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "none.jsonl: No such file" in result.stderr
