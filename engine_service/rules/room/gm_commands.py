"""What a GM may do in any format. Every act is announced and recorded (P11)."""

from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.room import adjustments, gms, lobby, pauses, setup, voiding
from engine_service.rules.room.ending import end
from engine_service.rules.room.step import AnyStep
from shared.model import commands
from shared.model.answers import Answer, Confirm, Consequence, Done, Effect
from shared.model.game import PauseReason, RetireReason, Status
from shared.model.notices import GmActed, GmAction, GmSaid, PlayGoesOn
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId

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
            step.announce(GmActed(gm, GmAction.EXPORTED))
        case commands.Pause():
            _pause(step, gm)
        case commands.Resume():
            _resume(step, gm)
        case commands.AppointGm():
            gms.appoint(step, gm, order.player)
        case commands.DismissGm():
            question = gms.dismiss(step, gm, order)
        case commands.AdjustChips():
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


def _announce(step: AnyStep, gm: PlayerId, text: str) -> None:
    if not 1 <= len(text) <= LONGEST_ANNOUNCEMENT or text.count("\n") >= MOST_LINES:
        raise Refused(Refusal(Code.BAD_ANNOUNCEMENT, number=LONGEST_ANNOUNCEMENT))
    step.announce(GmSaid(gm, text), also_to=[player for player in step.entrants if player != gm])


def _pause(step: AnyStep, gm: PlayerId) -> None:
    step.require_running()
    if step.game.stop and not step.game.stop.ends_by_itself:
        raise Refused(Code.PAUSED)
    step.announce(GmActed(gm, GmAction.PAUSED))
    pauses.pause(step, PauseReason.GM)


def _resume(step: AnyStep, gm: PlayerId) -> None:
    if (stop := step.game.stop) is None:
        raise Refused(Code.NOT_PAUSED)
    step.announce(GmActed(gm, GmAction.RESUMED))
    if step.now - stop.since > pauses.WORTH_A_CALL and pauses.people_are_sitting(step):
        for player in step.entrants:
            step.tell(player, PlayGoesOn())
    pauses.resume(step)


def _kick(step: AnyStep, gm: PlayerId, order: commands.Kick) -> Confirm | None:
    """A GM who removes themselves has only quit."""
    player = step.find(order.player)
    if player is None or player.retired is not None or player.leaving_game:
        raise Refused(Code.NO_SUCH_PLAYER)
    gms.require_right_to_remove(step.game, gm, player.id)
    ending_too, dismisses = (
        lobby.if_one_leaves(step, player.id),
        gm != player.id and player.id in step.game.gms,
    )
    if not order.confirmed or (ending_too and order.ends_play is False):
        chips = step.bankroll(player)
        consequences = (
            *[Consequence(Effect.TAKES_CHIPS, chips=chips)] * bool(chips),
            *[Consequence(Effect.DISMISSES)] * dismisses,
            *ending_too,
        )
        yes = replace(order, confirmed=True, ends_play=bool(ending_too))
        return Confirm(yes, player.id, consequences=consequences)
    if step.hand_of(player.id):
        step.announce(GmActed(gm, GmAction.KICKED_IN_A_HAND, player.id), also_to=[player.id])
    else:
        step.announce(GmActed(gm, GmAction.KICKED, player.id))
    if dismisses:
        gms.unmake(step, player.id, by=gm)
    lobby.remove(step, player.id, RetireReason.REMOVED)
    return None


def _cancel(step: AnyStep, gm: PlayerId, order: commands.CancelGame) -> Confirm | None:
    if not order.confirmed:
        published = (Consequence(Effect.PUBLISHES),) if step.game.hands else ()
        return Confirm(commands.CancelGame(confirmed=True), consequences=published)
    step.announce(GmActed(gm, GmAction.CANCELLED))
    end(step, Status.CANCELLED)
    return None
