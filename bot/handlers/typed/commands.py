"""Typed commands that are one engine command each."""

import re
from collections.abc import Callable

from bot.handlers.typed import Unclear, or_else, words
from bot.handlers.typed.amounts import read_count
from bot.handlers.typed.cards import read_cards
from bot.handlers.typed.variants import read_variant
from shared.model import commands
from shared.model.betting import Move
from shared.model.commands import Command
from shared.model.game import Format
from shared.model.readers.spelling import fold
from shared.model.readers.words import NONE
from shared.model.units import Time

_TABLE = re.compile(r"#?(?:table|стол|卓|テーブル) ?([0-9]{1,9})")


def _new_game(text: str, _: Time) -> Command:
    if (chosen := words.FORMATS.get(text or Format.CHAMPIONSHIP)) is None:
        raise Unclear("trouble.format")
    return commands.OpenGame(chosen)


@or_else("trouble.show")
def _show(text: str, sent_at: Time) -> Command:
    """Without cards it opens the picker. A declaration alone is for the real cards."""
    if not text:
        return commands.ComposeHand()
    side, cards = words.SIDES.take(text)
    real = not cards or cards in words.REAL
    return commands.Show(None if real else read_cards(cards), side=side, sent_at=sent_at)


@or_else("trouble.draw")
def _draw(text: str, sent_at: Time) -> Command:
    return commands.Exchange(() if text in NONE else read_cards(text), sent_at=sent_at)


@or_else("trouble.open")
def _open(text: str, sent_at: Time) -> Command:
    return commands.TurnUp(read_cards(text), sent_at=sent_at)


@or_else("trouble.seat")
def _sit(text: str, _: Time) -> Command:
    table, seat = _TABLE.search(fold(text)), _TABLE.sub("", fold(text), count=1)
    return commands.Sit(read_count(seat, most=9) if seat else None, int(table[1]) if table else None)


@or_else("trouble.count")
def _add_robots(text: str, _: Time) -> Command:
    return commands.AddRobots(read_count(text or "1", most=100))


def _move(move: Move) -> Callable[[str, Time], Command]:
    return lambda _, sent_at: commands.Act(move, sent_at=sent_at)


TYPED: dict[str, Callable[[str, Time], Command]] = {
    **{move.value: _move(move) for move in (Move.FOLD, Move.CHECK)},
    "show": _show,
    "draw": _draw,
    "open": _open,
    "pass": lambda _, sent_at: commands.Accuse(sent_at=sent_at),
    "newgame": _new_game,
    "join": lambda *_: commands.Join(),
    "quit": lambda *_: commands.Quit(),
    "word": lambda text, _: commands.AddWord(text),
    "sit": _sit,
    "table": lambda text, _: commands.OpenTable(read_variant(text)),
    "cards": lambda *_: commands.ViewSeat(),
    "leave": lambda *_: commands.Leave(),
    "away": lambda *_: commands.GoAway(),
    "addbot": _add_robots,
    "announce": lambda text, _: commands.Announce(text),
    "endtable": lambda *_: commands.EndTable(),
    "nextday": lambda *_: commands.NextDay(),
    "pause": lambda *_: commands.Pause(),
    "resume": lambda *_: commands.Resume(),
    "cancelgame": lambda *_: commands.CancelGame(),
}
