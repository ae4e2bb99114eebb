"""Prints the frames' types, and all the model's that they hold, for `tsc` to check the page against."""

import json
from dataclasses import MISSING, fields, is_dataclass
from datetime import time
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from shared.model import answers, commands, finale, notices
from web import frames

_PLAIN = {bool: "boolean", int: "number", float: "number", NoneType: "null"}
_PLAIN |= dict.fromkeys((str, Fraction, time), "string")
_ALIASES = {
    "Answer": answers.Answer,
    "Bankrolls": finale.Bankrolls,
    "FromPage": frames.FromPage,
    "News": notices.News,
    "PageCommand": frames.PageCommand,
    "Question": answers.Question,
    "ToPage": frames.ToPage,
}


def declarations():
    declared = {}

    def spelt(shape):
        origin, parts = get_origin(shape), get_args(shape)
        if origin in (Union, UnionType):
            return f"({' | '.join(map(spelt, parts))})"
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin is dict:
            return f"{{ [key: string]: {spelt(parts[1])} }}"
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(spelt, parts))}]"
        if origin in (tuple, frozenset):
            return f"{spelt(parts[0])}[]"
        if shape not in _PLAIN and shape not in declared:
            declared[shape] = None
            declared[shape] = interface(shape) if is_dataclass(shape) else enumeration(shape)
        return _PLAIN.get(shape, shape.__name__)

    def interface(shape):
        """A page may leave out a default, and the server never does."""
        is_sent = shape.__module__ == commands.__name__ or shape in (frames.Hello, *get_args(frames.FromPage))
        hints = get_type_hints(shape)
        optional = {each.name for each in fields(shape) if is_sent and each.default is not MISSING} - {"kind"}
        lines = (
            f"  {each.name}{'?' * (each.name in optional)}: {spelt(hints[each.name])};\n"
            for each in fields(shape)
        )
        return f"export interface {shape.__name__} {{\n{''.join(lines)}}}"

    def enumeration(shape):
        assert issubclass(shape, Enum), shape
        return f"export type {shape.__name__} = {' | '.join(json.dumps(each.value) for each in shape)};"

    spelt(frames.Hello)
    aliases = [f"export type {name} = {spelt(shape)};" for name, shape in _ALIASES.items()]
    assert len({shape.__name__ for shape in declared}) == len(declared), "two types have one name"
    return "\n".join([*aliases, *declared.values()])


if __name__ == "__main__":
    print(declarations())
