"""What only a championship's GM does: ending its tables and its days, and making it a blitz (P11)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from engine_service.rules.championship import settings
from engine_service.rules.championship.days import closing, leaders_choice
from engine_service.rules.championship.days.schedule_checks import require_workable
from engine_service.rules.championship.state import DayStatus, Step
from engine_service.rules.championship.tables import gm_tables
from engine_service.rules.exceptions import Refused
from shared.model import commands
from shared.model.answers import Confirm, Consequence, Done, Effect
from shared.model.game import ChampionshipSettings, Format, Status
from shared.model.notices import GmActed, GmAction
from shared.model.refusals import Code
from shared.model.units import PlayerId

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
    step.announce(GmActed(caller, GmAction.CHANGED_FORMAT, value=game_format))
    step.redraw_game()
    return Done()


def end_table(step: Step, gm: PlayerId, order: commands.EndTable) -> Confirm | None:
    gm_table = step.game.gm_table
    if gm_table is None or gm_table.closing:
        raise Refused(Code.NO_TABLE_OPEN)
    if order.gm_table not in (None, gm_table.number):
        raise Refused(Code.OUT_OF_DATE)
    if not order.confirmed:
        closes_day = step.game.day.is_planned and not step.game.day.plans
        told = (Consequence(Effect.CLOSES_DAY), *closing.consequences(step)) if closes_day else ()
        yes = commands.EndTable(gm_table.number, confirmed=True)
        return Confirm(yes, final=gm_table.final, consequences=told)
    step.announce(GmActed(gm, GmAction.ENDED_TABLE))
    gm_tables.end(step)
    return None


def next_day(step: Step, gm: PlayerId, order: commands.NextDay) -> Confirm | None:
    """On a closed day this also passes over a choice that the leader has not made."""
    step.require_running()
    step.require_unpaused()
    day = step.game.day
    closed = day.status is DayStatus.CLOSED
    meant_this = order.day in (None, day.number) and order.closed in (None, closed)
    if not meant_this:
        raise Refused(Code.OUT_OF_DATE)
    if day.hurried and day.leaders_choice is None:
        raise Refused(Code.OUT_OF_DATE if order.confirmed else Code.DAY_IS_ENDING)
    if not order.confirmed:
        yes = commands.NextDay(day.number, confirmed=True, closed=closed)
        return Confirm(yes, consequences=tuple(_if_hurried(step)))
    step.announce(GmActed(gm, GmAction.ENDED_DAY))
    hurry(step)
    return None


def hurry(step: Step) -> None:
    """The day closes as soon as its running hands are over."""
    step.put(replace(step.game.day, hurried=True, plans=(), next_at=step.now))
    leaders_choice.lapse(step)
    if step.game.gm_table:
        gm_tables.end(step)


def _if_hurried(step: Step) -> Iterator[Consequence]:
    game, day = step.game, step.game.day
    if day.leaders_choice:
        yield Consequence(Effect.SKIPS_PICK, day.leaders_choice.asked)
    if day.status is DayStatus.CLOSED:
        return
    if game.gm_table and not game.gm_table.closing:
        yield Consequence(Effect.CLOSES_TABLE)
    if day.plans or not day.is_planned:
        yield Consequence(Effect.DROPS_TABLES)
    at_the_close = closing.consequences(step, hurried=True)
    if day.has_final and all(each.effect is not Effect.LEAVES_ONE for each in at_the_close):
        yield Consequence(Effect.DROPS_FINAL)
    yield from at_the_close
