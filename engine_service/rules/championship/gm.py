"""What a GM may do. Every act is announced and recorded (P11)."""

from dataclasses import replace

from engine_service.rules.championship import (
    adjustments,
    lobby,
    pauses,
    pick,
    seats,
    setup,
    sittings,
    timetable,
    voiding,
)
from engine_service.rules.championship.calendar import next_time
from engine_service.rules.championship.retirement import end
from engine_service.rules.championship.standings import ranked
from engine_service.rules.championship.state import Game, Plan, Stage
from engine_service.rules.championship.step import Step
from engine_service.rules.forms import read_time
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.signals import Refused
from shared.model import commands
from shared.model.answers import Answer, Confirm, Done
from shared.model.game import PauseReason, RetireReason, Status
from shared.model.notices import GmActed, GmDeed, GmSaid, TableScheduled
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, Time, is_robot

MOST_PLANS = 12
LONGEST_ANNOUNCEMENT = 1000
MOST_LINES = 50


def command(step: Step, gm: PlayerId, order: commands.GmCommand) -> Answer:
    require_gm(step.game, gm)
    if isinstance(order, commands.SetupCommand):
        return setup.command(step, gm, order)
    question: Confirm | None = None
    match order:
        case commands.Announce():
            _announce(step, gm, order.text.strip())
        case commands.Export():
            step.require_running()
            step.announce(GmActed(gm, GmDeed.EXPORTED))
        case commands.Adjust():
            question = adjustments.adjust(step, gm, order)
        case commands.VoidHand():
            question = voiding.void(step, gm, order)
        case commands.CallTable():
            _call_table(step, gm, order.at, order.variant)
        case commands.Pause():
            _pause(step, gm)
        case commands.Resume():
            _resume(step, gm)
        case commands.Appoint():
            _appoint(step, gm, order.player)
        case commands.EndTable():
            question = _end_table(step, gm, order)
        case commands.NextDay():
            question = _next_day(step, gm, order)
        case commands.Kick():
            question = _kick(step, gm, order)
        case commands.CancelGame():
            question = _cancel(step, gm, order)
    return question or Done()


def require_gm(game: Game, caller: PlayerId) -> None:
    if caller not in game.gms:
        raise Refused(Refusal(Code.GM_ONLY, player=game.gms[0]))


def take_over(step: Step, admin: PlayerId) -> Done:
    _add_gm(step, admin)
    step.announce(GmActed(admin, GmDeed.TOOK_OVER))
    return Done()


def _appoint(step: Step, gm: PlayerId, player: PlayerId) -> None:
    if is_robot(player) or step.find(player) is None:
        raise Refused(Code.NO_SUCH_PLAYER)
    _add_gm(step, player)
    step.announce(GmActed(gm, GmDeed.APPOINTED, player))


def _add_gm(step: Step, player: PlayerId) -> None:
    if player in step.game.gms:
        raise Refused(Refusal(Code.ALREADY_GM, player=player))
    step.put(replace(step.game, gms=(*step.game.gms, player)))
    step.redraw_game()


def _announce(step: Step, gm: PlayerId, text: str) -> None:
    if not 1 <= len(text) <= LONGEST_ANNOUNCEMENT or text.count("\n") >= MOST_LINES:
        raise Refused(Refusal(Code.BAD_ANNOUNCEMENT, number=LONGEST_ANNOUNCEMENT))
    step.announce(GmSaid(gm, text), also_to=[player.id for player in ranked(step) if player.id != gm])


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


def _call_table(step: Step, gm: PlayerId, at: str | None, variant: str | None) -> None:
    if variant is not None and _pick_variant(step, gm, at, variant):
        return
    step.require_running()
    game, day = step.game, step.game.day
    if game.blitz:
        raise Refused(Code.NOT_IN_BLITZ)
    if day.stage is Stage.CLOSED or day.hurried:
        raise Refused(Code.DAY_CLOSED)
    if at is None and (game.sitting or (day.plans and day.plans[0].at <= step.now)):
        raise Refused(Code.TABLE_ALREADY_OPEN)
    if len(day.plans) >= MOST_PLANS:
        raise Refused(Refusal(Code.TOO_MANY_TABLES, number=MOST_PLANS))
    when = step.now if at is None else _next(step, at)
    day_ends = max([timetable.next_day_start(game, step.now), *(plan.at for plan in day.plans)])
    if when > day_ends:
        raise Refused(Refusal(Code.PAST_THE_DAY, at=day_ends, name=game.settings.timezone))
    timetable.add(step, [Plan(when, regular=False, variant=variant, signing_up=at is None)])
    seats.release_held(step)
    step.announce(GmActed(gm, GmDeed.CALLED_TABLE))
    if at is not None:
        step.announce(TableScheduled(when, game.settings.timezone, moved=False))


def _pause(step: Step, gm: PlayerId) -> None:
    step.require_running()
    if step.game.stop and step.game.stop.reason is not PauseReason.QUIET_HOURS:
        raise Refused(Code.PAUSED)
    step.announce(GmActed(gm, GmDeed.PAUSED))
    pauses.pause(step, PauseReason.GM)


def _resume(step: Step, gm: PlayerId) -> None:
    if step.game.stop is None:
        raise Refused(Code.NOT_PAUSED)
    step.announce(GmActed(gm, GmDeed.RESUMED))
    pauses.resume(step)


def _end_table(step: Step, gm: PlayerId, order: commands.EndTable) -> Confirm | None:
    sitting = step.game.sitting
    if sitting is None or sitting.closing:
        raise Refused(Code.NO_TABLE_OPEN)
    if order.sitting not in (None, sitting.number):
        raise Refused(Code.OUT_OF_DATE)
    if not order.confirmed:
        return Confirm(commands.EndTable(sitting.number, confirmed=True))
    step.announce(GmActed(gm, GmDeed.ENDED_TABLE))
    sittings.end_sitting(step)
    return None


def _next_day(step: Step, gm: PlayerId, order: commands.NextDay) -> Confirm | None:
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
    if step.game.sitting:
        sittings.end_sitting(step)
    return None


def _kick(step: Step, gm: PlayerId, order: commands.Kick) -> Confirm | None:
    player = step.find(order.player)
    if player is None or player.retired is not None or player.leaving_game:
        raise Refused(Code.NO_SUCH_PLAYER)
    if not order.confirmed:
        return Confirm(replace(order, confirmed=True), player.id)
    step.announce(GmActed(gm, GmDeed.KICKED, player.id))
    lobby.remove(step, player.id, RetireReason.REMOVED)
    return None


def _cancel(step: Step, gm: PlayerId, order: commands.CancelGame) -> Confirm | None:
    if not order.confirmed:
        return Confirm(commands.CancelGame(confirmed=True))
    step.announce(GmActed(gm, GmDeed.CANCELLED))
    end(step, Status.CANCELLED)
    return None


def _next(step: Step, time_of_day: str) -> Time:
    try:
        return next_time(read_time(time_of_day), step.game.settings.timezone, step.now)
    except ValueError:
        raise Refused(Code.BAD_TIME) from None
