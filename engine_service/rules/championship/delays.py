"""GM tables that cannot open as planned, and the notice that people get of them (C30)."""

from collections.abc import Sequence
from dataclasses import replace

from engine_service.rules.calendar import SIGN_UP, covers, local, next_time
from engine_service.rules.championship import timetable
from engine_service.rules.championship.state import Game, Plan
from engine_service.rules.championship.step import Step
from engine_service.rules.room.lateness import GRACE, after_notice, shortly
from shared.model.notices import TableDropped, TableScheduled
from shared.model.units import MINUTE, Seconds, Time


def held_up(game: Game, now: Time) -> list[Plan]:
    """Those whose sign-up or opening is overdue, by a pause, an outage or a scheduler that stood still."""
    return [] if game.blitz else [plan for plan in game.day.plans if now - _due(game, plan, now) > GRACE]


def ask_again(step: Step, lost: Seconds) -> None:
    """A table whose time came while the game stood still is held up, even if it was waiting for another."""
    day = step.game.day
    if lost > GRACE and not step.game.blitz:
        plans = (replace(plan, signing_up=False) if plan.at <= step.now else plan for plan in day.plans)
        step.put(replace(day, plans=tuple(plans)))


def put_off(step: Step, late: Sequence[Plan], *, tell_new_time: bool = True) -> None:
    """One of them opens shortly if it can. Otherwise the day waits for its regular times, if it must."""
    if not late:
        return
    zone, moved = step.game.settings.timezone, _new_plans(step, late)
    timetable.revise(step, {plan.at: moved.get(plan.at) for plan in late})
    for plan in late:
        if (new := moved.get(plan.at)) is None:
            step.announce(TableDropped(plan.at, zone), also_to=plan.signed_up)
        elif tell_new_time:
            cleared = plan.signed_up != new.signed_up
            step.announce(TableScheduled(new.at, zone, moved=True, cleared=cleared), also_to=plan.signed_up)


def _new_plans(step: Step, late: Sequence[Plan]) -> dict[Time, Plan]:
    """By their old times."""
    game = step.game
    others = [plan for plan in game.day.plans if plan not in late]

    def at(plan: Plan, time: Time) -> Plan:
        while any(other.at == time for other in others):
            time += MINUTE
        return replace(plan, at=time, signing_up=False)

    first = max(late, key=lambda plan: (plan.regular, plan.at))
    if soon := shortly(game, max(first.at, game.day.free_since), step.now, timetable.least_play(game)):
        return {first.at: at(first, soon)}
    if not first.regular or any(other.regular for other in others):
        return {}
    times = timetable.regular_times(step, step.now)
    one_day = {max(t, after_notice(step.now)) for t in times if t < timetable.next_day_start(game, times[0])}
    regular = [plan for plan in late if plan.regular][-len(one_day) :]
    return {
        plan.at: replace(at(plan, time), signed_up=())
        for plan, time in zip(regular, sorted(one_day), strict=False)
    }


def _due(game: Game, plan: Plan, now: Time) -> Time:
    """Neither waiting for another table nor quiet hours that end before this one make it late."""
    if plan.signing_up:
        return now if game.gm_table else max(plan.at, game.day.free_since)
    zone, quiet = game.settings.timezone, game.settings.quiet_hours
    due = max(plan.at - SIGN_UP, min(game.day.began_at, plan.at))
    if quiet and covers(quiet, local(due, zone).time()):
        return min(next_time(quiet.end, zone, due), plan.at)
    return due
