"""Whole typed commands, and the words that they take."""

import pytest

from bot.parsing import UnclearInput, words
from bot.parsing.commands import (
    read_add_robots,
    read_draw,
    read_new_game,
    read_open,
    read_show,
    read_sit,
    read_table,
)
from bot.parsing.timing import read_begin, read_gm_table
from bot.parsing.variants import read_variant
from shared import locales
from shared.model import commands
from shared.model.cards import Side
from shared.model.game import Format
from shared.model.readers.dates import take_date
from shared.model.readers.words import SWITCH

PARSERS = {
    "addbot": read_add_robots,
    "draw": read_draw,
    "newgame": read_new_game,
    "open": read_open,
    "show": read_show,
    "sit": read_sit,
    "table": read_table,
}


def read(text):
    name, _, rest = text.partition(" ")
    if name in PARSERS:
        return [PARSERS[name](rest, 5)]
    return list({"begin": read_begin, "gmtable": read_gm_table}[name](rest).values())


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("show as 10♥", commands.Show(("As", "Th"), sent_at=5)),
        ("show As 2d LOW", commands.Show(("As", "2d"), side=Side.LOW, sent_at=5)),
        ("show lo As 2d", commands.Show(("As", "2d"), side=Side.LOW, sent_at=5)),
        ("show ♠A♦2ロー", commands.Show(("As", "2d"), side=Side.LOW, sent_at=5)),
        ("show Тп 2б оба", commands.Show(("As", "2d"), side=Side.BOTH, sent_at=5)),
        ("show both", commands.Show(side=Side.BOTH, sent_at=5)),
        ("show 本物 ハイ", commands.Show(side=Side.HIGH, sent_at=5)),
        ("show", commands.ComposeHand()),
        ("draw 2c,7h", commands.Exchange(("2c", "7h"), sent_at=5)),
        *[(f"draw {none}", commands.Exchange((), sent_at=5)) for none in ("None", "０", "なし", "ничего")],
        ("open kd", commands.TurnUp(("Kd",), sent_at=5)),
        ("sit #table12 4", commands.Sit(4, 12)),
        ("sit стол 2", commands.Sit(None, 2)),
        ("sit ３番", commands.Sit(3)),
        ("addbot 3人", commands.AddRobots(3)),
        ("newgame", commands.OpenGame(Format.CHAMPIONSHIP)),
        ("newgame ＢＬＩＴＺ", commands.OpenGame(Format.BLITZ)),
        ("table", commands.OpenTable()),
        ("table Stud", commands.OpenTable("stud")),
        ("table どろー", commands.OpenTable("draw")),
        ("table Snap", commands.OpenTable("snap")),
        ("gmtable now", commands.ScheduleTable()),
        ("gmtable stud", commands.ScheduleTable("next", "stud")),
        ("gmtable now stud high/low", commands.ScheduleTable(None, "stud-hilo")),
        ("gmtable stud-hilo now", commands.ScheduleTable(None, "stud-hilo")),
        ("gmtable now snap", commands.ScheduleTable(None, "snap")),
        ("gmtable draw 21:30", commands.ScheduleTable("21:30", "draw")),
        ("gmtable 5-card draw at 9 PM", commands.ScheduleTable("21:00", "draw")),
        ("gmtable 午後9時にスタッドハイロー", commands.ScheduleTable("21:00", "stud-hilo")),
        ("gmtable холдем сегодня в 9 вечера", commands.ScheduleTable("21:00", "holdem")),
        ("gmtable 9pm off", commands.CancelTable("21:00")),
        ("gmtable отмена 21.00", commands.CancelTable("21:00")),
        *[(f"begin {now}", commands.Begin()) for now in ("", "NOW", "今すぐ", "сейчас")],
        ("begin 中止", commands.Begin("off")),
        ("begin 明日の21時30分から", commands.Begin("tomorrow 21:30")),
        ("begin 6pm on Saturday", commands.Begin("sat 18:00")),
        ("begin во вторник в 18", commands.Begin("tue 18:00")),
        ("begin 16.01.2027 18.00", commands.Begin("2027-01-16 18:00")),
    ],
)
def test_what_is_typed_is_read(text, command):
    assert read(text) == [command]


def test_an_hour_that_could_be_morning_or_evening_gives_a_command_for_each():
    assert read("begin sat 9") == [commands.Begin("sat 09:00"), commands.Begin("sat 21:00")]
    assert read("gmtable 9 draw") == [commands.ScheduleTable(at, "draw") for at in ("09:00", "21:00")]


@pytest.mark.parametrize(
    "text",
    [
        *("show As 1x", "show high As Kd low", "draw", "open", "sit 10", "addbot 0", "addbot 1.000"),
        *("newgame chess", "gmtable 25:00", "gmtable stud soon", "gmtable off", "gmtable tomorrow 21:00"),
    ],
)
def test_what_is_unclear_is_not_guessed(text):
    with pytest.raises(UnclearInput) as unclear:
        read(text)
    assert locales.wording("en")(str(unclear.value))


@pytest.mark.parametrize("language", sorted(locales.languages()))
@pytest.mark.parametrize(
    ("section", "reader"),
    [
        ("variant", read_variant),
        ("format", words.FORMATS.get),
        ("start_day", lambda text: take_date(text)[0]),
        ("preset", lambda text: words.PRESETS.get(text) or text.lower()),
    ],
)
def test_what_the_bot_calls_a_thing_can_be_typed(language, section, reader):
    names = {key: name for key, name in locales.wording(language).entry(section).items() if "_" not in key}
    assert {key: reader(name) for key, name in names.items()} == {key: key for key in names}


@pytest.mark.parametrize("language", sorted(locales.languages()))
def test_the_bots_words_for_on_and_off_can_be_typed(language):
    say = locales.wording(language)
    assert [SWITCH.get(say(f"settings.{word}")) for word in ("on", "off")] == [True, False]
