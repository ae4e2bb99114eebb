"""Who the GMs are (P11). There is always one, and the first is safe from those who were appointed."""

from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.room.state import Game
from engine_service.rules.room.step import AnyStep
from shared.model.answers import Confirm, Done
from shared.model.commands import DismissGm
from shared.model.notices import GmActed, GmAction
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, is_robot


def require_gm(game: Game, caller: PlayerId) -> None:
    if caller not in game.gms:
        raise Refused(Refusal(Code.GM_ONLY, player=game.gms[0]))


def require_right_to_remove(game: Game, gm: PlayerId, target: PlayerId) -> None:
    if target == game.gms[0] and gm != target and gm not in game.admins:
        raise Refused(Refusal(Code.FIRST_GM, player=target))


def take_over(step: AnyStep, admin: PlayerId) -> Done:
    _add(step, admin)
    step.put(replace(step.game, admins=(*step.game.admins, admin)))
    step.announce(GmActed(admin, GmAction.TOOK_OVER))
    if (erased := step.game.erased_gm) is not None:
        unmake(step, erased, by=erased)
    return Done()


def note_erasure(step: AnyStep, player: PlayerId) -> None:
    if step.game.gms == (player,):
        step.put(replace(step.game, erased_gm=player))
    unmake(step, player, by=player)


def appoint(step: AnyStep, gm: PlayerId, player: PlayerId) -> None:
    if is_robot(player) or step.find(player) is None:
        raise Refused(Code.NO_SUCH_PLAYER)
    _add(step, player)
    step.announce(GmActed(gm, GmAction.APPOINTED, player), also_to=[player])


def dismiss(step: AnyStep, gm: PlayerId, order: DismissGm) -> Confirm | None:
    game = step.game
    if order.player not in game.gms:
        raise Refused(Refusal(Code.NOT_A_GM, player=order.player))
    require_right_to_remove(game, gm, order.player)
    if len(game.gms) == 1:
        raise Refused(Code.LAST_GM)
    if not order.confirmed:
        return Confirm(replace(order, confirmed=True), order.player)
    unmake(step, order.player, by=gm)
    return None


def unmake(step: AnyStep, gm: PlayerId, by: PlayerId) -> None:
    """Does nothing to someone who is no GM, or the only one."""
    game = step.game
    if gm in game.gms and (others := tuple(each for each in game.gms if each != gm)):
        step.put(replace(game, gms=others, admins=tuple(each for each in game.admins if each != gm)))
        step.announce(GmActed(by, GmAction.STEPPED_DOWN if gm == by else GmAction.DISMISSED, gm))
        step.redraw_game()


def _add(step: AnyStep, player: PlayerId) -> None:
    if player in step.game.gms:
        raise Refused(Refusal(Code.ALREADY_GM, player=player))
    step.put(replace(step.game, gms=(*step.game.gms, player)))
    step.redraw_game()
