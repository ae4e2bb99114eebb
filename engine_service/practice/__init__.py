"""Practice hands: the real rules, played in memory against scripted computers. No stored game is touched."""

from engine_service.practice import coach
from engine_service.practice.practice_hand import OffTheTrail, Rehearsal
from engine_service.practice.scripts import SCRIPTS
from shared.model.practice import Choice, Scene, Trail, read_step

__all__ = ["OffTheTrail", "follow"]


def follow(trail: Trail) -> Scene:
    """Raises `OffTheTrail`. The computers never raise, so a hand is over in four steps at most."""
    hand = Rehearsal(SCRIPTS[trail.drill])
    for step in trail.steps:
        hand.choose(_read(step))
    tip = coach.tip(trail.drill, hand)
    pointed_at = coach.pointed_at(tip, hand.seat)
    return Scene(tip, hand.seat, hand.ante, hand.last_round, pointed_at, hand.question, hand.ending)


def _read(step: str) -> Choice:
    try:
        return read_step(step)
    except ValueError as unreadable:
        raise OffTheTrail from unreadable
