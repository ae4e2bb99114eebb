"""What only a championship's GM does: its tables, its days, and making it a blitz (P11)."""

from dataclasses import replace
from typing import cast

from engine_service.rules.calendar import next_time
from engine_service.rules.championship import gm_tables, pick, settings, tables, timetable
from engine_service.rules.championship.state import Plan, Stage
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.workable import LAST_HAND, require_workable
from engine_service.rules.forms import read_time
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.signals import Refused
from shared.model import commands
from shared.model.answers import Confirm, Done
from shared.model.game import ChampionshipSettings, Format, Status
from shared.model.notices import GmActed, GmDeed, TableScheduled
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, Time

MOST_PLANS = 12
_CATALOGUES = {Format.CHAMPIONSHIP: settings.CHAMPIONSHIP, Format.BLITZ: settings.BLITZ}


def reopen(step: Step, caller: PlayerId, game_format: Format) -> Done | None:
    """In the lobby a GM can still change the format. Settings that the two differ in start afresh."""
    game, old, new = step.game, step.rules.catalogue, _CATALOGUES.get(game_format)
    if caller not in game.gms or game.status is not Status.LOBBY or new is None or new is old:
        return None
    afresh = new.in_proportion(new.differences(old.defaults, new.defaults), game.amounts_for)
    step.put(
        replace(
            game,
            format=game_format,
            settings=cast("ChampionshipSettings", new.changed(game.settings, afresh)),
        )
    )
    if not step.game.blitz:
        require_workable(step.game.settings)
    step.announce(GmActed(caller, GmDeed.CHANGED_FORMAT, value=game_format))
    step.redraw_game()
    return Done()


def _pick_variant(step: Step, gm: PlayerId, at: str | None, variant: str) -> bool:
    """Returns whether it was for a table that is to come anyway."""
    game, when = step.game, None if at is None else _next(step, at)
    if variant not in VARIANTS:
        raise Refused(Refusal(Code.UNKNOWN_VARIANT, choices=tuple(VARIANTS)))
    if meant := [plan for plan in game.day.plans if game.blitz or plan.at == when]:
        plans = (replace(plan, variant=variant) if plan in meant else plan for plan in game.day.plans)
        step.put(replace(game.day, plans=tuple(plans)))
    elif game.blitz:
        step.put(replace(game, picked_variant=variant))
    else:
        return False
    step.announce(GmActed(gm, GmDeed.PICKED_VARIANT, value=variant))
    return True


def call_table(step: Step, gm: PlayerId, at: str | None, variant: str | None) -> None:
    if variant is not None and _pick_variant(step, gm, at, variant):
        return
    step.require_running()
    game, day = step.game, step.game.day
    if game.blitz:
        raise Refused(Code.NOT_IN_BLITZ)
    if day.stage is Stage.CLOSED or day.hurried:
        raise Refused(Code.DAY_CLOSED)
    if at is None and (game.gm_table or (day.plans and day.plans[0].at <= step.now)):
        raise Refused(Code.TABLE_ALREADY_OPEN)
    if len(day.plans) >= MOST_PLANS:
        raise Refused(Refusal(Code.TOO_MANY_TABLES, number=MOST_PLANS))
    when = step.now if at is None else _next(step, at)
    if any(plan.at == when for plan in day.plans):
        raise Refused(Refusal(Code.TABLE_PLANNED, at=when, name=game.settings.timezone))
    # Any later, and the day would close after the next should have begun.
    day_ends = timetable.next_day_start(game, max([step.now, *(plan.at for plan in day.plans)]))
    latest = day_ends - game.settings.gm_table_length - LAST_HAND
    if at is not None and when > latest:
        raise Refused(Refusal(Code.PAST_THE_DAY, at=latest, name=game.settings.timezone))
    timetable.add(step, [Plan(when, regular=False, variant=variant, signing_up=at is None)])
    tables.release_held(step)
    step.announce(GmActed(gm, GmDeed.CALLED_TABLE))
    if at is not None:
        step.announce(TableScheduled(when, game.settings.timezone, moved=False))


def call_off(step: Step, gm: PlayerId, at: str) -> Done:
    """A regular table needs another to stand in for it, so that the day still has one (C30)."""
    day, when = step.game.day, _next(step, at)
    if (plan := next((each for each in day.plans if each.at == when), None)) is None or step.game.blitz:
        raise Refused(Code.NO_SUCH_PLAN)
    others = [each for each in day.plans if each is not plan]
    if plan.regular and not others:
        raise Refused(Code.LAST_TABLE)
    if plan.regular:
        others[-1] = replace(others[-1], regular=True, final=others[-1].final or plan.final)
    step.put(replace(day, plans=tuple(others)))
    called_off = GmActed(gm, GmDeed.CALLED_OFF, value=f"{read_time(at):%H:%M}")
    step.announce(called_off, also_to=plan.signed_up)
    return Done()


def end_table(step: Step, gm: PlayerId, order: commands.EndTable) -> Confirm | None:
    gm_table = step.game.gm_table
    if gm_table is None or gm_table.closing:
        raise Refused(Code.NO_TABLE_OPEN)
    if order.gm_table not in (None, gm_table.number):
        raise Refused(Code.OUT_OF_DATE)
    if not order.confirmed:
        return Confirm(commands.EndTable(gm_table.number, confirmed=True), final=gm_table.final)
    step.announce(GmActed(gm, GmDeed.ENDED_TABLE))
    gm_tables.end(step)
    return None


def next_day(step: Step, gm: PlayerId, order: commands.NextDay) -> Confirm | None:
    """On a closed day this also passes over a pick that the leader has not made."""
    step.require_running()
    step.require_unpaused()
    day = step.game.day
    closed = day.stage is Stage.CLOSED
    meant_this = order.day in (None, day.number) and order.closed in (None, closed)
    if not meant_this or (day.hurried and day.pick is None):
        raise Refused(Code.OUT_OF_DATE)
    if not order.confirmed:
        return Confirm(commands.NextDay(day.number, confirmed=True, closed=closed))
    step.announce(GmActed(gm, GmDeed.ENDED_DAY))
    step.put(replace(day, hurried=True, plans=(), next_at=step.now))
    pick.conclude(step, None)
    if step.game.gm_table:
        gm_tables.end(step)
    return None


def _next(step: Step, time_of_day: str) -> Time:
    try:
        return next_time(read_time(time_of_day), step.game.settings.timezone, step.now)
    except ValueError:
        raise Refused(Code.BAD_TIME) from None
