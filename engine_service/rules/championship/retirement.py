"""Leaving the game, and its end (C27-C29)."""

from collections.abc import Iterable
from dataclasses import replace

from engine_service.rules.championship import game_time, guessing
from engine_service.rules.championship.duels import challenges, endings
from engine_service.rules.championship.state import Step
from engine_service.rules.championship.tables import seating
from engine_service.rules.room import ending
from shared.model.duels import DuelEnd
from shared.model.game import RetireReason, Status
from shared.model.notices import GameOver, Retirement
from shared.model.units import PlayerId


def retire(step: Step, lowest_first: Iterable[tuple[PlayerId, RetireReason]]) -> tuple[Retirement, ...]:
    """Nobody retires as the last player left. Call `crown` once these have been announced."""
    retirements = []
    for player, reason in lowest_first:
        if step.game.left == 1:
            break
        if game_time.spares(step, player, reason):
            step.put(replace(step.player(player), leaving_game=None))
            continue
        for table in step.player(player).stakes:
            endings.cut_short(step, table)
        challenges.drop_those_of(step, player)
        seating.leave_seat(step, player)
        retirements.append(ending.retire(step, player, reason))
    return tuple(retirements)


def crown(step: Step) -> None:
    """Ends the game if one player is left."""
    if step.game.left == 1:
        ending.end(step, Status.FINISHED)


def wind_up(step: Step, over: GameOver) -> GameOver:
    day = replace(step.game.day, plans=(), leaders_choice=None, next_at=None)
    step.put(replace(step.game, day=day, private_hands=0, jackpot_hands={}))
    step.put(replace(step.game, challenges=()))
    guessing.wind_up(step)
    for table in step.game.duels.values():
        endings.call_off(step, table, DuelEnd.CANCELLED)
    for table in list(step.tables):
        seating.close_table(step, table)
    return over
