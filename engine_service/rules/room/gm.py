"""What a GM may do in any format. Every act is announced and recorded (P11)."""

from dataclasses import replace

from engine_service.rules.room import adjustments, lobby, pauses, setup, voiding
from engine_service.rules.room.ending import end
from engine_service.rules.room.state import Game
from engine_service.rules.room.step import AnyStep
from engine_service.rules.signals import Refused
from shared.model import commands
from shared.model.answers import Answer, Confirm, Done
from shared.model.game import PauseReason, RetireReason, Status
from shared.model.notices import GmActed, GmDeed, GmSaid
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, is_robot

LONGEST_ANNOUNCEMENT = 1000
MOST_LINES = 50


def command(step: AnyStep, gm: PlayerId, order: commands.GmCommand) -> Answer:
    if isinstance(order, commands.SetupCommand):
        return setup.command(step, gm, order)
    question: Confirm | None = None
    match order:
        case commands.Announce():
            _announce(step, gm, order.text.strip())
        case commands.Export():
            step.require_running()
            step.announce(GmActed(gm, GmDeed.EXPORTED))
        case commands.Pause():
            _pause(step, gm)
        case commands.Resume():
            _resume(step, gm)
        case commands.Appoint():
            _appoint(step, gm, order.player)
        case commands.Adjust():
            question = adjustments.adjust(step, gm, order)
        case commands.VoidHand():
            question = voiding.void(step, gm, order)
        case commands.Kick():
            question = _kick(step, gm, order)
        case commands.CancelGame():
            question = _cancel(step, gm, order)
        case _:
            raise Refused(Code.NOT_IN_THIS_FORMAT)
    return question or Done()


def require_gm(game: Game, caller: PlayerId) -> None:
    if caller not in game.gms:
        raise Refused(Refusal(Code.GM_ONLY, player=game.gms[0]))


def take_over(step: AnyStep, admin: PlayerId) -> Done:
    _add_gm(step, admin)
    step.announce(GmActed(admin, GmDeed.TOOK_OVER))
    return Done()


def _appoint(step: AnyStep, gm: PlayerId, player: PlayerId) -> None:
    if is_robot(player) or step.find(player) is None:
        raise Refused(Code.NO_SUCH_PLAYER)
    _add_gm(step, player)
    step.announce(GmActed(gm, GmDeed.APPOINTED, player))


def _add_gm(step: AnyStep, player: PlayerId) -> None:
    if player in step.game.gms:
        raise Refused(Refusal(Code.ALREADY_GM, player=player))
    step.put(replace(step.game, gms=(*step.game.gms, player)))
    step.redraw_game()


def _announce(step: AnyStep, gm: PlayerId, text: str) -> None:
    if not 1 <= len(text) <= LONGEST_ANNOUNCEMENT or text.count("\n") >= MOST_LINES:
        raise Refused(Refusal(Code.BAD_ANNOUNCEMENT, number=LONGEST_ANNOUNCEMENT))
    step.announce(GmSaid(gm, text), also_to=[player for player in lobby.entrants(step) if player != gm])


def _pause(step: AnyStep, gm: PlayerId) -> None:
    step.require_running()
    if step.game.stop and step.game.stop.reason is not PauseReason.QUIET_HOURS:
        raise Refused(Code.PAUSED)
    step.announce(GmActed(gm, GmDeed.PAUSED))
    pauses.pause(step, PauseReason.GM)


def _resume(step: AnyStep, gm: PlayerId) -> None:
    if step.game.stop is None:
        raise Refused(Code.NOT_PAUSED)
    step.announce(GmActed(gm, GmDeed.RESUMED))
    pauses.resume(step)


def _kick(step: AnyStep, gm: PlayerId, order: commands.Kick) -> Confirm | None:
    player = step.find(order.player)
    if player is None or player.retired is not None or player.leaving_game:
        raise Refused(Code.NO_SUCH_PLAYER)
    if not order.confirmed:
        return Confirm(replace(order, confirmed=True), player.id)
    step.announce(GmActed(gm, GmDeed.KICKED, player.id))
    lobby.remove(step, player.id, RetireReason.REMOVED)
    return None


def _cancel(step: AnyStep, gm: PlayerId, order: commands.CancelGame) -> Confirm | None:
    if not order.confirmed:
        return Confirm(commands.CancelGame(confirmed=True))
    step.announce(GmActed(gm, GmDeed.CANCELLED))
    end(step, Status.CANCELLED)
    return None
