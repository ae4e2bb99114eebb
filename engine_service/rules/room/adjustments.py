"""A GM moves chips between a player and the house, with a reason that everyone is told."""

from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of
from engine_service.rules.room.state import Player
from engine_service.rules.room.step import AnyStep
from engine_service.rules.setting_types import MOST_CHIPS
from shared.model.answers import Confirm, Consequence, Effect
from shared.model.commands import AdjustChips
from shared.model.notices import ChipsAdjusted
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips, PlayerId

LONGEST_REASON = 200


def adjust(step: AnyStep, gm: PlayerId, order: AdjustChips) -> Confirm | None:
    """A running hand keeps the stacks that it was dealt with, so the chips wait for the main seat's hand."""
    step.require_running()
    player, reason = step.find(order.player), " ".join(order.reason.split())
    if player is None or player.retired is not None:
        raise Refused(Code.NO_SUCH_PLAYER)
    if order.earlier not in (None, player.adjustments):
        raise Refused(Code.OUT_OF_DATE)
    if not 1 <= abs(order.chips) <= MOST_CHIPS:
        raise Refused(Refusal(Code.BAD_ADJUSTMENT, number=MOST_CHIPS))
    if -order.chips > (
        most := max(_most_to_take(step, player) + sum(each.chips for each in player.to_adjust), 0)
    ):
        raise Refused(Refusal(Code.CANNOT_TAKE_THAT, number=most, player=player.id))
    if not 1 <= len(reason) <= LONGEST_REASON:
        raise Refused(Refusal(Code.REASON_NEEDED, number=LONGEST_REASON))
    if not order.confirmed:
        yes = replace(order, earlier=player.adjustments, confirmed=True, reason=reason)
        return Confirm(yes, player.id, consequences=_consequences(step, player, order.chips))

    adjustment = ChipsAdjusted(gm, player.id, order.chips, reason)
    step.put(replace(player, adjustments=player.adjustments + 1, to_adjust=(*player.to_adjust, adjustment)))
    if step.hand_of(player.id):
        step.announce(adjustment)
    else:
        make_those_waiting(step, player.id)
    return None


def make_those_waiting(step: AnyStep, player_id: PlayerId) -> None:
    player = step.player(player_id)
    if not player.to_adjust or step.hand_of(player_id):
        return
    step.put(replace(player, to_adjust=()))
    for adjustment in player.to_adjust:
        most = _most_to_take(step, step.player(player_id))
        chips = max(adjustment.chips, -most) if player.retired is None else 0
        accounts = (HOUSE, bankroll_of(player_id)) if chips > 0 else (bankroll_of(player_id), HOUSE)
        step.transfer(*accounts, abs(chips), TransferReason.ADJUSTMENT, note=adjustment.reason)
        if chips:
            step.rules.follow_adjustment(step, player_id)
        made = replace(adjustment, chips=chips, bankroll=step.player(player_id).net_chips)
        step.announce(made, also_to=[player_id])
        if player.table is not None:
            step.redraw(player.table)


def _consequences(step: AnyStep, player: Player, chips: Chips) -> tuple[Consequence, ...]:
    game, had = step.game, step.bankroll(player) + sum(each.chips for each in player.to_adjust)
    falls_short = not game.format.is_tournament and had + chips < game.min_bet <= had
    return (Consequence(Effect.LEAVES_SHORT, chips=game.min_bet),) if falls_short else ()


def _most_to_take(step: AnyStep, player: Player) -> Chips:
    """Only a hand can take a stake, or a seated player's last chip. To put someone out, a GM has `/kick`."""
    play = step.hand_of(player.id)
    unstaked = player.net_chips - player.staked + (play.put_in_by(player.id) if play else 0)
    return max(unstaked - (player.table is not None), 0)
