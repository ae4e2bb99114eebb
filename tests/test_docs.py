"""The docs' tables and examples are held to the product."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.routing.catalogue import COMMANDS
from engine_service.rules.dice import Dice
from engine_service.rules.lots import Lots
from engine_service.rules.tournament import decks
from liarpoker import verify
from liarpoker.cli import app
from shared.model.game import Format
from shared.settings import Settings
from tests.live import second_checker
from tests.simulation.driver import Match

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def anchors(file):
    headings = re.findall(r"^#+ (.+)", file.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def sources():
    folders = ("benchmarks", "bot", "engine_service", "liarpoker", "scheduler", "shared", "tests", "web")
    return [file for folder in folders for file in (ROOT / folder).rglob("*.py")]


def test_the_manual_is_short():
    assert len(MANUAL) <= 12
    assert sum(len(file.read_text("utf-8").split()) for file in MANUAL) <= 20_000


@pytest.mark.parametrize("file", MANUAL, ids=lambda file: file.name)
def test_every_link_leads_to_a_file_and_a_heading(file):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
        target = file.parent / path if path else file
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_page_that_the_code_mentions_exists():
    texts = (file.read_text("utf-8") for file in (*sources(), ROOT / "docker-compose.yml"))
    mentioned = {name for text in texts for name in re.findall(r"docs/([\w-]+\.md)", text)}
    assert "running.md" in mentioned
    assert mentioned <= {file.name for file in MANUAL}


def test_every_file_on_the_way_of_a_press_exists():
    files = re.findall(r"`([\w/]+\.py)`", page("architecture.md").partition("## One press")[2])
    assert len(files) > 15
    assert [file for file in files if not (ROOT / file).exists()] == []


def test_every_rule_that_the_code_cites_is_in_the_rulebook():
    rulebook = page("rules.md") + page("tournament-rules.md")
    cited = {
        rule for file in sources() for rule in re.findall(r"\(([PCDHFK]\d\d?)\)", file.read_text("utf-8"))
    }
    assert len(cited) > 20
    assert cited <= set(re.findall(r"^\*\*([PCDHFK]\d+)\. ", rulebook, re.MULTILINE))


def test_the_reference_lists_every_setting_of_the_server():
    section = page("reference.md").partition("## Settings")[2].partition("\n## ")[0]
    assert {name.upper() for name in Settings.model_fields} <= set(re.findall(r"`([A-Z_]+)`", section))


def test_the_example_for_the_judge_gives_its_result():
    case, result = re.findall(r"```json\n(.+?)```", page("reference.md").partition("## Judge")[2], re.DOTALL)[
        :2
    ]
    assert CliRunner().invoke(app, ["judge"], input=case.replace("\n", "")).stdout == result


def test_the_guides_list_every_command_and_no_other():
    guides = ("playing.md", "gm.md")
    tables = "".join(page(guide).partition("## Commands")[2] for guide in guides)
    assert set(re.findall(r"`/(\w+)", tables)) == set(COMMANDS)


def test_the_rules_list_every_setting():
    table = page("rules.md").partition("## Settings")[2].partition("###")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == {
        *Match().game.setting_texts,
        *Match(Format.BLITZ).game.setting_texts,
    }


def test_the_tournaments_rules_list_every_setting_with_its_default():
    table = page("tournament-rules.md").partition("## Settings")[2].partition("###")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|(.*?)\|", table, re.MULTILINE)
    for column, game_format in enumerate((Format.HOME, Format.FORUM), start=1):
        listed = {row[0]: row[column].strip() for row in rows if row[column].strip()}
        assert listed == Match(game_format).game.setting_texts


def test_the_example_of_a_record_passes_both_checkers(tmp_path):
    example = re.search(r"```json\n(.+?)```", page("provable-deal.md"), re.DOTALL)[1]
    (tmp_path / "record.json").write_text(example, encoding="utf-8")
    assert verify.run(tmp_path / "record.json", None) == 0
    assert second_checker.accepts(json.loads(example))


def test_the_tournaments_test_vectors_are_what_the_rules_and_the_second_checker_give():
    text = (ROOT / "tests/live/vectors.txt").read_text("utf-8")
    seed, salt = (re.search(rf"^{name}=(\w+)", text, re.MULTILINE)[1] for name in ("seed", "salt"))
    *vectors, password = re.findall(r"\| `(.+)` \|", text.partition("For a tournament,")[2])
    dice = Dice(seed, salt)
    lots = Lots(dice, record=lambda _: None)
    seats = lots.seats("half/1/seats", [1, 2, -1], 10)
    ours = decks.shuffle(dice, 1), lots.picks(1, decks.NUMBERS, 5), sorted(seats, key=seats.get)
    theirs = (
        second_checker.shuffle(seed, salt, "deck/1", second_checker.CARDS),
        second_checker.shuffle(seed, salt, "picks/1", range(1, 53))[:5],
        second_checker.shuffle(seed, salt, "half/1/seats", range(1, 11))[:3],
    )
    for draws in (ours, theirs):
        assert [" ".join(map(str, draw)) for draw in draws] == vectors
    assert password == decks.password(dice) == f"{second_checker.number(seed, '', 'password'):064x}"[:32]
