"""Stepping away (H5), coming back, and leaving the game (P9). A tournament seat is never given up."""

from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.room import ending, prompts, turns
from engine_service.rules.tournament import places
from engine_service.rules.tournament.state import Step
from shared.model.answers import Done, DoneResult
from shared.model.game import RetireReason
from shared.model.refusals import Code
from shared.model.units import PlayerId


def require_play(step: Step) -> None:
    step.require_running()
    if step.game.play_is_over:
        raise Refused(Code.PLAY_OVER)


def step_away(step: Step, player: PlayerId) -> Done:
    turns.go_away(step, step.table_of(player).id, player)
    return Done(DoneResult.AWAY)


def withdraw(step: Step, player: PlayerId, reason: RetireReason) -> Done:
    """Retires a player who quits or is removed, after the hand if they are in one."""
    require_play(step)
    leaver, table = step.player(player), step.table_of(player)
    if table.deals_to(player):
        step.put(replace(leaver, leaving_game=leaver.leaving_game or reason))
        turns.leave_after_hand(step, table.id, player)
        return Done(DoneResult.QUITTING)
    places.note_fall(step, {player: leaver.chips})
    if table.wait and player in table.wait.pending:
        prompts.note_answer(step, table.id, player)
    ending.announce(step, places.retire(step, {player: reason}))
    return Done()
