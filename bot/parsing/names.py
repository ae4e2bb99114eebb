"""Which command a message is."""

import re
from collections.abc import Container
from typing import NamedTuple

from bot.parsing import words
from bot.parsing.amounts import is_chips
from shared.model.readers.spelling import fold

_COMMAND = re.compile(
    r"[/／](?P<name>[\wＡ-Ｚａ-ｚ]*)(?:[@＠](?P<bot>\w+))?(?P<rest>.*)", re.DOTALL | re.ASCII
)
"""A Japanese keyboard gives full-width letters, and puts no space before what follows the name."""
_RUN_TOGETHER = re.compile(r"(?P<name>[a-z]+)(?P<number>[0-9]\w*)")
_PARTICLES = "にをで"


class TypedCommand(NamedTuple):
    name: str
    """Empty if it is none of ours."""
    text: str = ""
    addressee: str = ""


def read_command(message: str, known: Container[str], *, direct: bool) -> TypedCommand:
    """In a group, only what starts with a slash can be one: the rest is talk."""
    if (typed := _COMMAND.fullmatch(message.strip())) is None:
        return _read_move(message) if direct else TypedCommand("")
    name, rest, addressee = fold(typed["name"]), typed["rest"], (typed["bot"] or "").lower()
    if not name:
        return _read_move(rest)._replace(addressee=addressee)
    if parts := _RUN_TOGETHER.fullmatch(name):
        name, rest = parts["name"], parts["number"] + rest
    return (
        TypedCommand(name, rest.strip(), addressee)
        if name in known
        else TypedCommand("", addressee=addressee)
    )


def _read_move(message: str) -> TypedCommand:
    """Nothing but an amount may stand beside the word, so that "should I fold" folds nobody."""
    name, rest = words.MOVES.take(message)
    amount = rest.rstrip(_PARTICLES)
    is_size = name in ("bet", "raise") and (
        words.UP_TO.take(amount)[1] in words.SIZES or amount in words.ALL_IN
    )
    is_amount = name not in ("fold", "check") and is_chips(amount)
    return TypedCommand(name, amount) if name and (not rest or is_size or is_amount) else TypedCommand("")
