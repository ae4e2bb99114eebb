"""Values that no button offers and nobody means, and small damage to good input."""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, get_args, get_origin

NUMBERS = (*range(-2, 12), 52, 53, 100, 300, 1000, 10**9, 2**31, 2**63, -(2**63) - 1, 10**30)
TEXTS = (
    *("", " ", "\n", "\0", "-", "0", "-0", "1e400", "nan", "inf", "1/0", "1" * 5000, "０", "²", "٣", "1_0"),
    *("As", "As As", "10h", "Т♥", "A♠️", "holdem", "stud-hilo", "draw", "high", "both", "off", "now", "none"),
    *("21:00", "24:00", "9pm", "21時", "23:00-07:00", "9999-12-31 23:59", "0001-01-01 00:00", "02-30 10:00"),
    *("UTC+99", "Europe/Berlin", "../UTC", "1k", "1,5к", "1万", "3bb", "pot", "MB/0", "5%", "1h", "+5", "-5"),
    *("<b>", "&", "%s", "{0}", "';--", "=1", "\u202e", "🃏" * 70, "Ann", "turn_time", "min_bets", "timezone"),
    *("start_chips", "ante", "gm_table_times", "quiet_hours", "big_blinds", "liar_keeps", "friendly", "week"),
)


def value(shape, chance):
    """Any value of this type. A field often keeps its default, so that more gets past the first check."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is UnionType:
        return value(chance.choice(arguments), chance)
    if origin is Literal:
        return arguments[0]
    if origin is tuple:
        return tuple(value(arguments[0], chance) for _ in range(chance.choice((0, 1, 1, 2, 2, 3, 5, 60))))
    if is_dataclass(shape):
        given = (each for each in fields(shape) if each.default is MISSING or chance.random() < 0.6)
        return shape(**{each.name: value(each.type, chance) for each in given})
    if issubclass(shape, Enum):
        return chance.choice(list(shape))
    floats = (0.0, -1.0, 2e9, 1e308, float("inf"), float("nan"))
    return chance.choice(
        {NoneType: (None,), bool: (True, False), int: NUMBERS, float: floats, str: TEXTS}[shape]
    )


def words(chance):
    return chance.choice(("", " ", " ", ",")).join(chance.choices(TEXTS, k=chance.choice((1, 1, 2, 3))))


def damaged(good: bytes, chance) -> bytes:
    data = bytearray(good)
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 1, 1, 2, 8, 40))
        elsewhere = chance.randrange(len(good))
        data[start:end] = chance.choice(
            (
                b"",
                chance.randbytes(1),
                good[elsewhere : elsewhere + chance.randint(1, 30)],
                chance.choice(TEXTS).encode(),
                str(chance.choice(NUMBERS)).encode(),
                chance.choice((b"null", b"true", b"[]", b"{}", b'""', b"1.5", b"[" * 3000, b":", b",")),
            )
        )
    return bytes(data)
