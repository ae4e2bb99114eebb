"""When a day's GM tables are and what they play, how late ones are put off, and the next day's start.

The rules are C19, C22 and C30.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice

from engine_service.rules.calendar import SIGN_UP, covers, local, next_span, next_time
from engine_service.rules.championship.state import Game, Step, TablePlan
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.room.lateness import GRACE, after_notice, meets_quiet_hours, shortly
from shared.model.notices import TableDropped, TableScheduled
from shared.model.units import DAY, HOUR, MINUTE, Seconds, Time

_NOTICE_OF_A_DAY = 2 * HOUR


def announce_time(game: Game, began_at: Time) -> Time:
    """`announce_time`, or the first moment at which a sign-up could open if that is sooner."""
    morning = next_time(game.settings.announce_time, game.settings.timezone, began_at - 1)
    return min(morning, _first_table(game, began_at) - SIGN_UP)


def plan_day(step: Step) -> None:
    """Once for each day. If that is late, so may its tables be."""
    game, day = step.game, step.game.day
    if day.is_planned:
        return
    if game.blitz:
        step.put(replace(game, chosen_variant=None))
        add(
            step,
            [
                TablePlan(
                    step.now, regular=True, variant=game.chosen_variant, final=day.has_final, signing_up=True
                )
            ],
        )
        return
    if day.ends_with_duels:
        step.put(replace(day, planned=True))
        return
    times = regular_times(step, day.began_at)
    if day.number == 1:
        times = on_day_one(game, day.began_at, times)
    # A table that the GM has already called for a regular time is that regular table.
    chosen = {plan.at: plan.variant for plan in day.plans}
    step.put(replace(day, planned=True, plans=tuple(plan for plan in day.plans if plan.at not in times)))
    final_at = times[-1] if day.has_final else None
    add(step, (TablePlan(at, regular=True, variant=chosen.get(at), final=at == final_at) for at in times))


def on_day_one(game: Game, began_at: Time, times: list[Time]) -> list[Time]:
    """C22: only the tables that come before day 2, or else one soon after the start if quiet hours allow."""
    tomorrow, soon = next_day_start(game, began_at), began_at + SIGN_UP
    today = [at for at in times if at < tomorrow]
    return today or (times if meets_quiet_hours(game, soon, least_play(game)) else [soon])


def least_play(game: Game) -> Seconds:
    """What a table must have before quiet hours, to be worth opening at a time that nobody chose."""
    return game.settings.gm_table_length / 2


def variants(game: Game, plans: Iterable[TablePlan]) -> tuple[str, ...]:
    """What these tables will play if they open next."""
    names, turn, played = tuple(VARIANTS), game.variant_turns, []
    for plan in plans:
        played.append(plan.variant or names[turn % len(names)])
        turn += plan.takes_a_turn
    return tuple(played)


def variant_for_an_extra(game: Game, at: Time) -> str | None:
    """The day's first plays whatever is next when it opens, and each later one the variant after that."""
    if not (earlier := game.day.extra_tables):
        return None
    turns_before = sum(plan.takes_a_turn for plan in game.day.plans if plan.at < at)
    return next(islice(rotation(game), turns_before + earlier, None))


def rotation(game: Game) -> Iterator[str]:
    return islice(cycle(VARIANTS), game.variant_turns % len(VARIANTS), None)


def has_final(game: Game, day: int) -> bool:
    """C32, for a day that would begin with those who are left now."""
    is_heads_up = day > 1 and game.left == 2 and not game.joining and game.ends_at is None
    return day >= game.settings.last_day or is_heads_up


def has_duels(game: Game) -> bool:
    """D8, for a day that would begin now."""
    return game.settings.daily_duels and game.settings.duel_hands > 0 and not game.blitz


def add(step: Step, plans: Iterable[TablePlan]) -> None:
    day = step.game.day
    step.put(replace(day, plans=tuple(sorted((*day.plans, *plans), key=lambda plan: plan.at))))


def revise(step: Step, changes: Mapping[Time, TablePlan | None]) -> None:
    """Replaces or drops the tables at these times. The rest keep their variants, and the day its final."""
    game, old = step.game, step.game.day.plans
    shown = zip(old, variants(game, old), strict=True)
    kept = [(new, variant) for plan, variant in shown if (new := changes.get(plan.at, plan))]
    plans: list[TablePlan] = []
    for plan, variant in sorted(kept, key=lambda each: each[0].at):
        as_shown = plan.variant or variants(game, [*plans, plan])[-1] == variant
        plans.append(plan if as_shown else replace(plan, variant=variant))
    if any(plan.final for plan in old):
        last = max((plan.at for plan in plans if plan.regular), default=None)
        plans = [replace(plan, final=plan.at == last) for plan in plans]
    step.put(replace(game.day, plans=tuple(plans)))


def day_after(game: Game, closed_at: Time) -> Time:
    """The next `day_start`; or the one that the last table ran past, if its tables are still well ahead."""
    passed, opened_at = next_day_start(game, closed_at - DAY), game.day.opened_at
    if opened_at and opened_at < passed and _first_table(game, passed) - closed_at >= _NOTICE_OF_A_DAY:
        return passed
    return next_day_start(game, closed_at)


def next_day_start(game: Game, after: Time) -> Time:
    return next_time(game.settings.day_start, game.settings.timezone, after)


def regular_times(step: Step, since: Time) -> list[Time]:
    """The next time of each of `gm_table_times`, in order. A range draws one of its minutes."""
    game, times = step.game, set()
    for index, span in enumerate(game.settings.gm_table_times):
        start, end = next_span(span, game.settings.timezone, since)
        minutes = range(max(int(end - start) // MINUTE, 0) + 1)
        times.add(end - MINUTE * step.lots.choice(f"day/{game.day.number}/time/{index}", minutes))
    return sorted(times)


def _first_table(game: Game, since: Time) -> Time:
    return min(next_span(span, game.settings.timezone, since)[0] for span in game.settings.gm_table_times)


def held_up(game: Game, now: Time) -> list[TablePlan]:
    """Those whose sign-up or opening is overdue, by a pause, an outage or a scheduler that stood still."""
    return [] if game.blitz else [plan for plan in game.day.plans if now - _due(game, plan, now) > GRACE]


def ask_again(step: Step, lost: Seconds) -> None:
    """A table whose time came while the game stood still is held up, even if it was waiting for another."""
    day = step.game.day
    if lost > GRACE and not step.game.blitz:
        plans = (replace(plan, signing_up=False) if plan.at <= step.now else plan for plan in day.plans)
        step.put(replace(day, plans=tuple(plans)))


def put_off(step: Step, late: Sequence[TablePlan], *, tell_new_time: bool = True) -> None:
    """One of them opens shortly if it can. Otherwise the day waits for its regular times, if it must."""
    if not late:
        return
    zone, moved = step.game.settings.timezone, _new_plans(step, late)
    revise(step, {plan.at: moved.get(plan.at) for plan in late})
    for plan in late:
        if (new := moved.get(plan.at)) is None:
            step.announce(TableDropped(plan.at, zone), also_to=plan.signed_up)
        elif tell_new_time:
            cleared = plan.signed_up != new.signed_up
            step.announce(TableScheduled(new.at, zone, moved=True, cleared=cleared), also_to=plan.signed_up)


def _new_plans(step: Step, late: Sequence[TablePlan]) -> dict[Time, TablePlan]:
    """By their old times."""
    game = step.game
    others = [plan for plan in game.day.plans if plan not in late]

    def at(plan: TablePlan, time: Time) -> TablePlan:
        while any(other.at == time for other in others):
            time += MINUTE
        return replace(plan, at=time, signing_up=False)

    first = max(late, key=lambda plan: (plan.regular, plan.at))
    if soon := shortly(game, max(first.at, game.day.free_since), step.now, least_play(game)):
        return {first.at: at(first, soon)}
    if not first.regular or any(other.regular for other in others):
        return {}
    times = regular_times(step, step.now)
    one_day = {max(t, after_notice(step.now)) for t in times if t < next_day_start(game, times[0])}
    regular = [plan for plan in late if plan.regular][-len(one_day) :]
    return {
        plan.at: replace(at(plan, time), signed_up=())
        for plan, time in zip(regular, sorted(one_day), strict=False)
    }


def _due(game: Game, plan: TablePlan, now: Time) -> Time:
    """Neither waiting for another table nor quiet hours that end before this one make it late."""
    if plan.signing_up:
        return now if game.gm_table else max(plan.at, game.day.free_since)
    zone, quiet = game.settings.timezone, game.settings.quiet_hours
    due = max(plan.at - SIGN_UP, min(game.day.began_at, plan.at))
    if quiet and covers(quiet, local(due, zone).time()):
        return min(next_time(quiet.end, zone, due), plan.at)
    return due
