"""A GM adds a table to the day, chooses a table's variant, or calls one off (C19)."""

from dataclasses import replace
from datetime import time

from engine_service.rules.calendar import covers, local, next_time
from engine_service.rules.championship.days import reminders, timetable
from engine_service.rules.championship.days.schedule_checks import LAST_HAND, waking_hours
from engine_service.rules.championship.state import DayStatus, Step, TablePlan
from engine_service.rules.championship.tables import seating
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.room.lateness import meets_quiet_hours
from engine_service.rules.setting_types import read_time
from shared.model.answers import Done
from shared.model.commands import NEXT_TABLE
from shared.model.notices import GmActed, GmAction, TableScheduled
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, Time

MOST_PLANS = 12


def call_table(step: Step, gm: PlayerId, at: str | None, variant: str | None) -> Done:
    if variant is not None and variant not in VARIANTS:
        raise Refused(Refusal(Code.UNKNOWN_VARIANT, choices=tuple(VARIANTS)))
    if variant and step.game.blitz:
        if plans := step.game.day.plans:
            timetable.revise(step, {plans[0].at: replace(plans[0], variant=variant)})
        else:
            step.put(replace(step.game, chosen_variant=variant))
        step.announce(GmActed(gm, GmAction.PICKED_VARIANT, value=variant))
        return Done()
    _open_the_plans(step)
    plan = None if at is None else _planned(step, at)
    if plan and variant:
        timetable.revise(step, {plan.at: replace(plan, variant=variant)})
        step.announce(GmActed(gm, GmAction.PICKED_VARIANT_AT, name=_clock(step, plan), value=variant))
    elif plan:
        raise Refused(Refusal(Code.TABLE_PLANNED, at=plan.at, name=step.game.settings.timezone))
    elif at == NEXT_TABLE:
        raise Refused(Code.NO_TABLE_TO_COME)
    else:
        _add(step, gm, at, variant)
    return Done()


def call_off(step: Step, gm: PlayerId, at: str) -> Done:
    """A regular table needs another to stand in for it, so that the day still has one (C30)."""
    _open_the_plans(step)
    if (plan := _planned(step, at) or _drawn_from(step, _read(at))) is None:
        raise Refused(Code.NO_SUCH_PLAN)
    others = [each for each in step.game.day.plans if each is not plan]
    if plan.regular and not others:
        raise Refused(Code.LAST_TABLE)
    stand_in = {}
    if plan.regular:  # An extra table that takes its place also takes the variant that was picked for it.
        last = others[-1]
        variant = last.variant or (None if last.regular else plan.variant)
        stand_in = {last.at: replace(last, regular=True, variant=variant)}
    timetable.revise(step, {plan.at: None, **stand_in})
    step.announce(GmActed(gm, GmAction.CALLED_OFF, value=_clock(step, plan)), also_to=plan.signed_up)
    return Done()


def _open_the_plans(step: Step) -> None:
    """Before the morning's news, the day's tables are those that the calendar shows."""
    step.require_running()
    if step.game.blitz:
        raise Refused(Code.NOT_IN_BLITZ)
    if step.game.day.status is DayStatus.CLOSED or step.game.day.hurried:
        raise Refused(Code.DAY_CLOSED)
    timetable.plan_day(step)


def _add(step: Step, gm: PlayerId, at: str | None, variant: str | None) -> None:
    game, zone = step.game, step.game.settings.timezone
    if len(game.day.plans) >= MOST_PLANS:
        raise Refused(Refusal(Code.TOO_MANY_TABLES, number=MOST_PLANS))
    when = step.now if at is None else next_time(_read(at), zone, step.now)
    if at is None:
        step.require_unpaused()
        if game.gm_table or any(plan.at <= step.now for plan in game.day.plans):
            raise Refused(Code.TABLE_ALREADY_OPEN)
    else:
        _require_room(step, when)
    if variant is None:
        variant = timetable.variant_for_an_extra(game, when)
        step.put(replace(game.day, extra_tables=game.day.extra_tables + 1))
    timetable.add(step, [TablePlan(when, regular=False, variant=variant, signing_up=at is None)])
    seating.release_held(step)
    step.announce(GmActed(gm, GmAction.CALLED_TABLE))
    if at is not None:
        step.announce(TableScheduled(when, zone, moved=False))
        reminders.open_sign_ups(step, only=when)


def _require_room(step: Step, at: Time) -> None:
    game, settings = step.game, step.game.settings
    # Any later, and the day would close after the next should have begun.
    day_ends = timetable.next_day_start(game, max([step.now, *(plan.at for plan in game.day.plans)]))
    if at > (latest := day_ends - settings.gm_table_length - LAST_HAND):
        raise Refused(Refusal(Code.PAST_THE_DAY, at=latest, name=settings.timezone))
    if settings.quiet_hours and meets_quiet_hours(game, at):
        raise Refused(Refusal(Code.QUIET_THEN, choices=(waking_hours(settings.quiet_hours),)))
    if any(plan.at == at for plan in game.day.plans):  # by another name, in the hour that summer time skips
        raise Refused(Refusal(Code.TABLE_PLANNED, at=at, name=settings.timezone))


def _planned(step: Step, at: str) -> TablePlan | None:
    wanted = None if at == NEXT_TABLE else f"{_read(at):%H:%M}"
    return next((plan for plan in step.game.day.plans if wanted in (None, _clock(step, plan))), None)


def _drawn_from(step: Step, of_day: time) -> TablePlan | None:
    """The regular table of the range that has this time in it, since the calendar may show only that."""
    settings = step.game.settings
    for span in (span for span in settings.gm_table_times if covers(span, of_day)):
        for plan in step.game.day.plans:
            drawn = local(plan.at, settings.timezone).time()
            if plan.regular and (covers(span, drawn) or drawn == span.end):
                return plan
    return None


def _clock(step: Step, plan: TablePlan) -> str:
    return f"{local(plan.at, step.game.settings.timezone):%H:%M}"


def _read(time_of_day: str) -> time:
    try:
        return read_time(time_of_day)
    except ValueError:
        raise Refused(Code.BAD_TIME) from None
