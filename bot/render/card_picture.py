"""A playing card, with a colour for each suit and the suit drawn as a shape."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, pi, sin
from typing import TypeAlias

from PIL import Image, ImageDraw

from bot.render.canvas import font

WIDTH, HEIGHT = 164, 232
COLOURS = {"s": "#1b1d22", "h": "#d9252c", "d": "#1667d6", "c": "#16873b"}
_PIP, _PIP_AT = 50, (82, 162)
_LOOKALIKES = str.maketrans("ТКВ", "TKB")
"""The built-in font has no Cyrillic."""
_CYRILLIC_DE = (
    [(48, 106), (48, 88), (116, 88), (116, 106)],
    [(58, 88), (68, 62), (70, 26), (104, 26), (104, 88)],
)

Point: TypeAlias = tuple[float, float]


@lru_cache(maxsize=128)
def face(rank: str, suit: str) -> Image.Image:
    """`rank` is as the reader's language writes it."""
    card = Image.new("RGBA", (WIDTH, HEIGHT))
    pen, colour = ImageDraw.Draw(card), COLOURS[suit]
    pen.rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 20, "white")
    if rank == "Д":
        for stroke in _CYRILLIC_DE:
            pen.line(stroke, colour, 12, joint="curve")
    else:
        pen.text((WIDTH / 2, 94), rank.translate(_LOOKALIKES), colour, font(104), anchor="ms", stroke_width=2)
    for shape in _SHAPES[suit]:
        pen.polygon([(_PIP_AT[0] + x * _PIP, _PIP_AT[1] + y * _PIP) for x, y in shape], colour)
    return card


def _turn(steps: int = 48) -> Iterable[float]:
    return (2 * pi * step / steps for step in range(steps))


def _heart(scale: float, rise: float) -> list[Point]:
    """A negative scale turns it over, for a spade."""
    curve = ((16 * sin(t) ** 3, 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) for t in _turn())
    return [(x / 16 * abs(scale), -(y + 2.5) / 14.5 * scale - rise) for x, y in curve]


def _leaf(x: float, y: float) -> list[Point]:
    return [(x + 0.46 * cos(t), y + 0.46 * sin(t)) for t in _turn()]


_STEM = [(-0.08, -0.1), (0.08, -0.1), (0.12, 0.6), (0.36, 1.0), (-0.36, 1.0), (-0.12, 0.6)]
_SHAPES: dict[str, list[list[Point]]] = {
    "h": [_heart(0.95, 0)],
    "d": [[(0, -1.05), (0.8, 0), (0, 1.05), (-0.8, 0)]],
    "s": [_heart(-0.88, 0.2), _STEM],
    "c": [_leaf(0, -0.54), _leaf(-0.5, 0.2), _leaf(0.5, 0.2), _leaf(0, -0.05), _STEM],
}
