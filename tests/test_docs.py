"""The docs' tables and examples are held to the product."""

import json
import re
from pathlib import Path

from bot.routing.catalogue import COMMANDS
from engine_service.rules.dice import Dice
from engine_service.rules.lots import Lots
from engine_service.rules.tournament import decks
from liarpoker import verify
from shared.model.game import Format
from tests.live import second_checker
from tests.simulation.driver import Match


def page(name):
    return (Path(__file__).parents[1] / "docs" / name).read_text(encoding="utf-8")


def test_the_guides_list_every_command_and_no_other():
    guides = ("playing.md", "gm.md", "tournaments.md")
    tables = "".join(page(guide).partition("## Commands")[2] for guide in guides)
    assert set(re.findall(r"`/(\w+)", tables)) == set(COMMANDS)


def test_the_rules_list_every_setting():
    table = page("rules.md").partition("## Settings")[2].partition("###")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == set(Match().game.setting_texts)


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
    text = page("provable-deal.md")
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
