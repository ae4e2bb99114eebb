"""The study's figures. Intervals are 95%, and take the game as the unit, since its hands are alike."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from statistics import NormalDist, fmean, stdev
from typing import TypeAlias

from shared.model.game import RetireReason
from tests.championship.study_game import DayCount, Exit, Result
from tests.championship.study_people import Kind

Figure: TypeAlias = tuple[str, str]

_Z = NormalDist().inv_cdf(0.975)
_PODIUM = 3
_A_TABLEFUL = 4


def figures(games: Sequence[Result]) -> Iterator[Figure]:
    """Of two or more games with the same set-up."""
    yield from _length(games)
    yield from _showdowns(games)
    yield "reasons for retiring", _reasons([each for game in games for each in game.exits])
    if any(game.duels for game in games):
        yield from _duels(games)
    for kind in Kind:
        yield from _places(games, kind)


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
    yield "minutes of the last sitting", _spread([round(game.minutes) for game in games])
    left = (fmean(left_after(game, day) for game in games) for day in range(1, max(days)))
    yield "players left after each day", " ".join(f"{each:.1f}" for each in left)


def _showdowns(games: Sequence[Result]) -> Iterator[Figure]:
    days, lies = [len(game.days) for game in games], _totals(games, lambda day: day.lies)
    full_days = _totals(games, lambda day: day.players >= _A_TABLEFUL)
    accusing_days = _totals(games, lambda day: day.players >= _A_TABLEFUL and day.right + day.wrong > 0)
    percent, number = "{:.1%} ± {:.1%}", "{:.2f} ± {:.2f}"
    for name, form, parts, wholes in (
        ("hands a day", number, _totals(games, lambda day: day.hands), days),
        ("private hands a day", number, _totals(games, lambda day: day.private_hands), days),
        ("shown hands that are lies", percent, lies, _totals(games, lambda day: day.shown)),
        ("lies that are caught", percent, _totals(games, lambda day: day.caught), lies),
        ("right accusations a day", number, _totals(games, lambda day: day.right), days),
        ("wrong accusations a day", number, _totals(games, lambda day: day.wrong), days),
        ("days with an accusation, of those with four players or more", percent, accusing_days, full_days),
    ):
        yield name, form.format(*ratio(parts, wholes))


def _duels(games: Sequence[Result]) -> Iterator[Figure]:
    """An absentee never looks, so their duels are left out of the times."""
    duels = [
        duel
        for game in games
        for duel in game.duels
        if all(game.kinds[each] is not Kind.ABSENTEE for each in duel.players)
    ]
    yield "hours in a game", _spread([round(game.hours) for game in games])
    yield "hours in a duel", _spread([round(duel.hours) for duel in duels])
    prompt = sum(duel.hours <= 36 and not duel.timed_out for duel in duels)
    yield "duels over in 36 hours with no time-out", _share(prompt, len(duels))
    short, days = (
        sum(_totals(games, count)) for count in (lambda day: day.short_of_hands, lambda day: day.players)
    )
    yield "players' days with fewer than five hands", _share(short, days)
    for name, attends in (("regulars who attend", True), ("regulars who only look", False)):
        if places := [
            game.place(player)
            for game in games
            for player, kind in game.kinds.items()
            if kind is Kind.REGULAR and (player in game.attendees) is attends
        ]:
            podiums = _share(sum(place <= _PODIUM for place in places), len(places))
            yield name, f"median place {quartiles(places)[1]}; in the top three {podiums}"


def _places(games: Sequence[Result], kind: Kind) -> Iterator[Figure]:
    places = [[game.place(player) for player, each in game.kinds.items() if each is kind] for game in games]
    if every := [place for some in places for place in some]:
        mean = "mean {:.1f} ± {:.1f}".format(*ratio(list(map(sum, places)), list(map(len, places))))
        podiums = _share(sum(place <= _PODIUM for place in every), len(every))
        yield kind, f"median place {quartiles(every)[1]}, {mean}; in the top three {podiums}"


def _totals(games: Sequence[Result], count: Callable[[DayCount], int]) -> list[int]:
    return [sum(map(count, game.days)) for game in games]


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
