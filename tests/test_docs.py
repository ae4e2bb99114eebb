"""The docs' tables and examples are held to the product."""

import json
import re
from pathlib import Path

from bot.handlers.catalogue import COMMANDS
from liarpoker import verify
from tests.live import second_checker
from tests.simulation.driver import Match


def page(name):
    return (Path(__file__).parents[1] / "docs" / name).read_text(encoding="utf-8")


def test_the_guides_list_every_command_and_no_other():
    tables = page("playing.md").partition("## Commands")[2] + page("gm.md").partition("## Commands")[2]
    assert set(re.findall(r"`/(\w+)", tables)) == set(COMMANDS)


def test_the_rules_list_every_setting():
    table = page("rules.md").partition("## Settings")[2].partition("###")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == set(Match().game.setting_texts)


def test_the_example_of_a_record_passes_both_checkers(tmp_path):
    example = re.search(r"```json\n(.+?)```", page("provable-deal.md"), re.DOTALL)[1]
    (tmp_path / "record.json").write_text(example, encoding="utf-8")
    assert verify.run(tmp_path / "record.json", None) == 0
    assert second_checker.accepts(json.loads(example))
