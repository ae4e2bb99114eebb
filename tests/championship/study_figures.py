"""The study's figures. Intervals are 95%, and take the game as the unit, since its hands are alike."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from statistics import NormalDist, fmean, stdev
from typing import TypeAlias

from shared.model.game import RetireReason
from shared.model.units import PlayerId, is_robot
from tests.championship.study_game import ABSENTEE, BONUS_TAKER, DayCount, Exit, Result

Figure: TypeAlias = tuple[str, str]

_Z = NormalDist().inv_cdf(0.975)
_PODIUM = 3


def figures(games: Sequence[Result]) -> Iterator[Figure]:
    """Of two or more games with the same settings."""
    yield "games", str(len(games))
    yield from _length(games)
    yield from _showdowns(games)
    yield from _retirements(games)
    yield from _places(games, "absentee", ABSENTEE)
    yield from _places(games, "bonus taker", BONUS_TAKER)
    podiums = [_PODIUM - sum(game.place(p) <= _PODIUM for p in (ABSENTEE, BONUS_TAKER)) for game in games]
    robots = sum(len(game.exits) - 1 for game in games)
    yield "a computer player: in the top three", f"{sum(podiums) / robots:.1%}"


def ratio(parts: Sequence[int], wholes: Sequence[int]) -> tuple[float, float]:
    """Of two totals over games, and half the width of its interval.

    >>> ratio([1, 2, 3], [10, 20, 30])
    (0.1, 0.0)
    """
    if not any(wholes):
        return float("nan"), float("nan")
    value = sum(parts) / sum(wholes)
    misses = [part - value * whole for part, whole in zip(parts, wholes, strict=True)]
    return value, _Z * stdev(misses) / sqrt(len(misses)) / fmean(wholes)


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """An interval for a share, which holds near 0 and 1 too.

    >>> [round(end, 4) for end in (*wilson(50, 100), *wilson(0, 200))]
    [0.4038, 0.5962, 0.0, 0.0188]
    """
    middle, half = hits + _Z**2 / 2, _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    return max(middle - half, 0.0) / (tries + _Z**2), (middle + half) / (tries + _Z**2)


def quartiles(values: Sequence[int]) -> list[int]:
    """By nearest rank, so each is a day or a place that occurred.

    >>> quartiles([8, 1, 2, 3, 4, 5, 6, 7])
    [2, 4, 6]
    """
    return [sorted(values)[ceil(len(values) * quarter / 4) - 1] for quarter in (1, 2, 3)]


def left_after(game: Result, day: int) -> int:
    """A game that is over has its champion left."""
    return 1 + sum(each.day > day for each in game.exits)


def _length(games: Sequence[Result]) -> Iterator[Figure]:
    days = [len(game.days) for game in games]
    yield "days in a game", _spread(days)
    yield "games that reach a final", _share(sum(game.final for game in games), len(games))
    yield "hands in a game", f"{fmean(_totals(games, lambda day: day.hands)):.0f}"


def _showdowns(games: Sequence[Result]) -> Iterator[Figure]:
    days, lies = [len(game.days) for game in games], _totals(games, lambda day: day.lies)
    right, wrong = _totals(games, lambda day: day.right), _totals(games, lambda day: day.wrong)
    accusations = _totals(games, lambda day: day.right + day.wrong)
    ruins = [_ruins(game.exits) for game in games]
    first_ruins = [_ruins([each for each in game.exits if each.day == 1]) for game in games]
    percent, number = "{:.1%} ± {:.1%}", "{:.2f} ± {:.2f}"
    for name, form, parts, wholes in (
        ("shown hands that are lies", percent, lies, _totals(games, lambda day: day.shown)),
        ("lies that are caught", percent, _totals(games, lambda day: day.caught), lies),
        ("hands a day", number, _totals(games, lambda day: day.hands), days),
        ("accusations a day", number, accusations, days),
        ("right accusations a day", number, right, days),
        ("wrong accusations a day", number, wrong, days),
        ("ruins a day", number, ruins, days),
        ("ruins on day 1", number, first_ruins, [1] * len(games)),
    ):
        yield name, form.format(*ratio(parts, wholes))


def _retirements(games: Sequence[Result]) -> Iterator[Figure]:
    exits = [each for game in games for each in game.exits if is_robot(each.player)]
    yield "computer players: day of retirement", _spread([each.day for each in exits])
    yield "computer players: reasons", _reasons(exits)
    for day in range(1, max(len(game.days) for game in games) + 1):
        left = fmean(left_after(game, day) for game in games)
        running = sum(len(game.days) > day for game in games)
        reasons = Counter(each.reason for game in games for each in game.exits if each.day == day)
        gone = ", ".join(f"{reason} {count / len(games):.2f}" for reason, count in _commonest(reasons))
        yield f"after day {day}", f"{left:.1f} players left, {running} games go on; retired: {gone or 'none'}"


def _places(games: Sequence[Result], name: str, player: PlayerId) -> Iterator[Figure]:
    places = [game.place(player) for game in games]
    yield f"{name}: place", _spread(places)
    yield f"{name}: in the top three", _share(sum(place <= _PODIUM for place in places), len(games))
    yield f"{name}: champion", _share(places.count(1), len(games))
    if exits := [each for game in games for each in game.exits if each.player == player]:
        yield f"{name}: day of retirement", _spread([each.day for each in exits])
        yield f"{name}: reasons", _reasons(exits)


def _totals(games: Sequence[Result], count: Callable[[DayCount], int]) -> list[int]:
    return [sum(map(count, game.days)) for game in games]


def _ruins(exits: Sequence[Exit]) -> int:
    return sum(each.reason is RetireReason.RUINED for each in exits)


def _spread(values: Sequence[int]) -> str:
    lower, median, upper = quartiles(values)
    return f"median {median}, quartiles {lower} and {upper}, range {min(values)} to {max(values)}"


def _share(hits: int, tries: int) -> str:
    low, high = wilson(hits, tries)
    return f"{hits} of {tries}, {hits / tries:.1%} ({low:.1%} to {high:.1%})"


def _reasons(exits: Sequence[Exit]) -> str:
    reasons = Counter(each.reason for each in exits)
    return ", ".join(f"{reason} {count / len(exits):.1%}" for reason, count in _commonest(reasons))


def _commonest(reasons: Counter[RetireReason]) -> list[tuple[RetireReason, int]]:
    """Ties go by name, so that the order in which games finished cannot show."""
    return sorted(reasons.items(), key=lambda item: (-item[1], item[0]))
