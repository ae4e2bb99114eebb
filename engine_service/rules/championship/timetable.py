"""When a day's GM tables are (C19, C22), and what happens to one that comes late (C30)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle, islice

from engine_service.rules.calendar import SIGN_UP, next_span, next_time
from engine_service.rules.championship.state import Game, Plan
from engine_service.rules.championship.step import Step
from engine_service.rules.poker.variants import VARIANTS
from shared.model.notices import TableScheduled
from shared.model.units import MINUTE, Time

TOO_LATE = 30 * MINUTE


def announce_time(game: Game, began_at: Time) -> Time:
    """`announce_time`, or the first moment at which a sign-up could open if that is sooner."""
    settings = game.settings
    starts = (next_span(span, settings.timezone, began_at)[0] for span in settings.gm_table_times)
    return min(next_time(settings.announce_time, settings.timezone, began_at - 1), min(starts) - SIGN_UP)


def plan_day(step: Step) -> None:
    game, day = step.game, step.game.day
    if game.blitz:
        step.put(replace(game, picked_variant=None))
        add(
            step,
            [Plan(step.now, regular=True, variant=game.picked_variant, final=day.has_final, signing_up=True)],
        )
        return
    if day.number == 1:
        times = on_day_one(game, day.began_at, _regular_times(step, day.began_at))
    else:
        times = _regular_times(step, max(day.began_at, step.now - TOO_LATE))
    # A table that the GM has already called for a regular time is that regular table.
    picks = {plan.at: plan.variant for plan in day.plans}
    step.put(replace(day, plans=tuple(plan for plan in day.plans if plan.at not in times)))
    final_at = times[-1] if day.has_final else None
    add(step, (Plan(at, regular=True, variant=picks.get(at), final=at == final_at) for at in times))


def on_day_one(game: Game, began_at: Time, times: Iterable[Time]) -> list[Time]:
    """C22: day 1 has only the tables that come before day 2, or else one soon after its start."""
    tomorrow = next_day_start(game, began_at)
    return [at for at in times if at < tomorrow] or [began_at + SIGN_UP]


def variants(game: Game, plans: Iterable[Plan]) -> tuple[str, ...]:
    """What these tables will play if they open next. A GM's pick uses no turn."""
    turns = rotation(game)
    return tuple(plan.variant or next(turns) for plan in plans)


def rotation(game: Game) -> Iterator[str]:
    return islice(cycle(VARIANTS), game.variant_turns % len(VARIANTS), None)


def has_final(game: Game, day: int) -> bool:
    """C32, for a day that would begin with those who are left now."""
    return day >= game.settings.last_day or (day > 1 and game.left == 2 and not game.joining)


def add(step: Step, plans: Iterable[Plan]) -> None:
    day = step.game.day
    step.put(replace(day, plans=tuple(sorted((*day.plans, *plans), key=lambda plan: plan.at))))


def move_if_late(step: Step) -> bool:
    """Moves the regular tables that are left to the next regular times. Returns whether it did."""
    game, day = step.game, step.game.day
    regular = [plan for plan in day.plans if plan.regular]
    if (
        game.blitz
        or game.gm_table
        or not regular
        or step.now - max(regular[0].at, day.free_since) <= TOO_LATE
    ):
        return False
    times: list[Time] = []
    while len(times) < len(regular):
        times += _regular_times(step, times[-1] + MINUTE if times else step.now)
    step.put(replace(day, plans=tuple(plan for plan in day.plans if not plan.regular)))
    add(
        step,
        (
            replace(plan, at=at, signing_up=False, signed_up=())
            for plan, at in zip(regular, times, strict=False)
        ),
    )
    step.announce(TableScheduled(times[0], game.settings.timezone, moved=True))
    return True


def next_day_start(game: Game, after: Time) -> Time:
    return next_time(game.settings.day_start, game.settings.timezone, after)


def _regular_times(step: Step, since: Time) -> list[Time]:
    """The next time of each of `gm_table_times`, in order. A range draws one of its minutes."""
    game, times = step.game, set()
    for index, span in enumerate(game.settings.gm_table_times):
        start, end = next_span(span, game.settings.timezone, since)
        minutes = range(max(int(end - start) // MINUTE, 0) + 1)
        times.add(end - MINUTE * step.lots.choice(f"day/{game.day.number}/time/{index}", minutes))
    return sorted(times)
