"""A picture of every bankroll by day. It holds only figures: the names go in its caption."""

from collections.abc import Sequence
from functools import partial
from itertools import count, pairwise
from math import dist, sqrt
from typing import TypeAlias

from bot.render.canvas import Canvas, font
from shared.model.units import Chips

COLOURS = {
    "🟥": "#e5383b",
    "🟦": "#1e78dc",
    "🟩": "#2da44e",
    "🟧": "#f7861b",
    "🟪": "#9b4fd1",
    "🟨": "#dcb000",
    "🟫": "#8a5a3c",
}
"""For the best places, with the emoji that stands for each in the caption."""
_OTHERS, _PAPER, _GRID, _INK = "#b4b8c0", "#fbfaf7", "#e3e1db", "#4a4d55"
_SIZE = (2400, 1600)
_LEAST_GAP = 0.13
"""Between gridlines, as a share of the height."""
_LEFT, _TOP, _RIGHT, _BOTTOM = 300, 100, 2290, 1450
_BADGE = 52
_SPOTS_A_DAY = 20

Point: TypeAlias = tuple[float, float]


def bankrolls(best_first: Sequence[Sequence[Chips]]) -> bytes:
    """A PNG. Each course starts at day 0.

    Height goes by the square root of the chips, or the champion's last day would flatten all the others.
    """
    canvas = Canvas(*_SIZE, _PAPER)
    pen, figures = canvas.pen, font(84)
    days, most = max(max(map(len, best_first)) - 1, 1), max(max(map(max, best_first)), 1)

    def point(day: int, chips: Chips) -> Point:
        return _LEFT + (_RIGHT - _LEFT) * day / days, _BOTTOM - (_BOTTOM - _TOP) * sqrt(chips / most)

    for chips in _gridlines(most):
        pen.line([point(0, chips), point(days, chips)], _GRID, 4)
        pen.text((_LEFT - 40, point(0, chips)[1]), short(chips), _INK, figures, anchor="rm")
    for day in range(0, days + 1, _round_step(days / 14)):
        pen.text((point(day, 0)[0], _BOTTOM + 65), str(day), _INK, figures, anchor="mt")

    courses = [[point(day, chips) for day, chips in enumerate(course)] for course in best_first]
    placed = list(zip(count(1), COLOURS.values(), courses, badges(courses[: len(COLOURS)])))[::-1]
    for course in courses[len(COLOURS) :]:
        pen.line(course, _OTHERS, 5, joint="curve")
    for place, colour, course, _ in placed:
        pen.line(course, colour, 22 if place == 1 else 14, joint="curve")
    for place, colour, _, spot in placed:
        pen.circle(spot, _BADGE, colour, _PAPER, 5)
        pen.text(spot, str(place), "white", font(72), anchor="mm", stroke_width=1)
    return canvas.png()


def _gridlines(most: Chips) -> list[Chips]:
    """
    >>> _gridlines(140_000)
    [0, 5000, 20000, 50000, 100000]
    """
    kept = [0]
    while (chips := _round_step((sqrt(kept[-1] / most) + _LEAST_GAP) ** 2 * most)) <= most:
        kept.append(chips)
    return kept


def badges(courses: Sequence[Sequence[Point]]) -> list[Point]:
    """Each at its line's peak, since most lines end together at 0; or as near as it hides no other.

    >>> badges([[(0, 900), (1000, 0)], [(0, 900), (1000, 0)]])
    [(1000, 0), (900.0, 90.0)]
    """
    taken: list[Point] = []
    for course in courses:
        peak = min(course[1:] or course, key=lambda at: at[1])
        along = (
            (x + (to_x - x) * part / _SPOTS_A_DAY, y + (to_y - y) * part / _SPOTS_A_DAY)
            for (x, y), (to_x, to_y) in pairwise(course)
            for part in range(_SPOTS_A_DAY)
        )
        free = (at for at in (peak, *along) if all(dist(at, other) > 2 * _BADGE for other in taken))
        taken.append(min(free, key=partial(dist, peak), default=peak))
    return taken


def short(chips: Chips) -> str:
    """
    >>> [short(chips) for chips in (0, 500, 2500, 40_000, 1_200_000)]
    ['0', '500', '2.5k', '40k', '1.2M']
    """
    size, unit = next(
        (each for each in ((10**9, "G"), (10**6, "M"), (1000, "k")) if chips >= each[0]), (1, "")
    )
    return f"{chips / size:g}{unit}"


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is large enough."""
    return next(step for power in count() for digit in (1, 2, 5) if (step := digit * int(10**power)) >= least)
