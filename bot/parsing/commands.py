"""Typed commands that are one engine command each."""

import re

from bot.parsing import UnclearInput, or_else, words
from bot.parsing.amounts import read_count
from bot.parsing.cards import read_cards
from bot.parsing.variants import read_variant
from shared.model import commands
from shared.model.commands import Command
from shared.model.game import Format
from shared.model.readers.spelling import fold
from shared.model.readers.words import NONE
from shared.model.units import Time

_TABLE = re.compile(r"#?(?:table|стол|卓|テーブル) ?([0-9]{1,9})")


def read_new_game(text: str, _: Time) -> Command:
    if (chosen := words.FORMATS.get(text or Format.CHAMPIONSHIP)) is None:
        raise UnclearInput("trouble.format")
    return commands.OpenGame(chosen)


@or_else("trouble.show")
def read_show(text: str, sent_at: Time) -> Command:
    """Without cards it opens the card chooser. A declaration alone is for the real cards."""
    if not text:
        return commands.ComposeHand()
    side, cards = words.SIDES.take(text)
    real = not cards or cards in words.REAL
    return commands.Show(None if real else read_cards(cards), side=side, sent_at=sent_at)


@or_else("trouble.draw")
def read_draw(text: str, sent_at: Time) -> Command:
    return commands.Exchange(() if text in NONE else read_cards(text), sent_at=sent_at)


@or_else("trouble.open")
def read_open(text: str, sent_at: Time) -> Command:
    return commands.TurnUp(read_cards(text), sent_at=sent_at)


@or_else("trouble.seat")
def read_sit(text: str, _: Time) -> Command:
    table, seat = _TABLE.search(fold(text)), _TABLE.sub("", fold(text), count=1)
    return commands.Sit(read_count(seat, most=9) if seat else None, int(table[1]) if table else None)


@or_else("trouble.count")
def read_add_robots(text: str, _: Time) -> Command:
    return commands.AddRobots(read_count(text or "1", most=100))


def read_table(text: str, _: Time) -> Command:
    return commands.OpenTable(read_variant(text))
