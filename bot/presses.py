"""What a button's 64 bytes of data hold: a game, a command, and whose question it answers.

Anyone can send any data, so nothing here is trusted: the engine checks the presser's right to the command.
"""

from dataclasses import Field, astuple, dataclass, fields, replace
from typing import Literal, TypeAlias, get_args

from shared.model.betting import StandingBet
from shared.model.books import ReadBooks
from shared.model.commands import (
    AddWord,
    Announce,
    ChangeSetting,
    Command,
    EndSeason,
    LeftGroup,
    SetTimezone,
    StopWeekly,
    TakeOver,
)
from shared.model.duels import Order
from shared.model.units import GameId
from shared.type_adapters import adapter


@dataclass(frozen=True, slots=True)
class MenuPage:
    """A page of one of the bot's menus."""

    name: str
    path: tuple[str, ...] = ()
    kind: Literal["page"] = "page"


Pressable: TypeAlias = Command | MenuPage

_NO, _ON_A_PANEL = "no", "!"
_COLON = "|"
"""Stands for one inside a value, such as a time of day."""
_NESTED: dict[str, type[StandingBet | Order]] = {"stand": StandingBet, "order": Order}
_SHAPES: dict[str, type[Pressable]] = {
    str(fields(shape)[-1].default): shape
    for shape in get_args(Pressable)
    # Free text, and what only the bot itself may say.
    if shape
    not in (
        AddWord,
        Announce,
        ChangeSetting,
        SetTimezone,
        TakeOver,
        EndSeason,
        StopWeekly,
        LeftGroup,
        ReadBooks,
    )
}


@dataclass(frozen=True, slots=True)
class Press:
    command: Pressable | None
    """None is the No of a question."""
    game: GameId | None = None
    asked: int | None = None
    """The Telegram id of the one person who may answer a question, or turn a menu's pages."""
    on_a_panel: bool = False
    """The question is asked on a live message, which must stay when it has been answered."""


def pack(press: Press) -> str:
    """
    >>> from shared.model.betting import Move
    >>> from shared.model.commands import Act
    >>> pack(Press(Act(Move.CALL, 200, StandingBet(table=1, hand=7, round=0, bet=300)), game=26))
    '1a::act:call:200:1,7,0,300'
    """
    *values, kind = astuple(press.command) if press.command else (_NO,)
    defaults = [field.default for field in fields(press.command)] if press.command else []
    values = [None if value is default else value for value, default in zip(values, defaults, strict=False)]
    game, asked = ("" if number is None else f"{number:x}" for number in (press.game, press.asked))
    return ":".join([game, asked + _ON_A_PANEL * press.on_a_panel, kind, *map(_packed, values)]).rstrip(":")


def unpack(data: str) -> Press:
    """Raises ValueError for data that no button of ours has."""
    game, asked, kind, *values = data.split(":")
    ids = [int(number, 16) if number else None for number in (game, asked.removesuffix(_ON_A_PANEL))]
    blank = Press(None, ids[0], ids[1], asked.endswith(_ON_A_PANEL))
    if blank.game is not None and not 0 < blank.game < 2**31:
        raise ValueError("no such game")
    if kind == _NO:
        return blank
    if (shape := _SHAPES.get(kind)) is None:
        raise ValueError("no such command")
    given = {
        field.name: _unpacked(field, value)
        for field, value in zip(fields(shape), values, strict=False)
        if value
    }
    return replace(blank, command=adapter(shape).validate_python(given))


def _packed(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "y" if value else "n"
    if isinstance(value, tuple):
        return ",".join(map(_packed, value))
    return str(value).replace(":", _COLON)


def _unpacked(field: Field[object], text: str) -> object:
    if shape := _NESTED.get(field.name):
        return dict(zip((part.name for part in fields(shape)), text.split(","), strict=True))
    text = text.replace(_COLON, ":")
    return text.split(",") if "tuple[" in str(field.type) else text
