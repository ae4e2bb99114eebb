"""Practice hands: the real rules, played in memory against scripted computers. No stored game is touched."""

from engine_service.practice import coach
from engine_service.practice.practice_hand import PracticeHand, StepNotOffered
from engine_service.practice.scripts import SCRIPTS
from shared.model.practice import LearnerChoice, LessonProgress, LessonView, read_step

__all__ = ["StepNotOffered", "follow"]


def follow(trail: LessonProgress) -> LessonView:
    """Raises `StepNotOffered`. The computers never raise, so a hand is over in four steps at most."""
    hand = PracticeHand(SCRIPTS[trail.drill])
    for step in trail.steps:
        hand.choose(_read(step))
    tip = coach.tip(trail.drill, hand)
    pointed_at = coach.pointed_at(tip, hand.seat)
    return LessonView(tip, hand.seat, hand.ante, hand.last_round, pointed_at, hand.question, hand.ending)


def _read(step: str) -> LearnerChoice:
    try:
        return read_step(step)
    except ValueError as unreadable:
        raise StepNotOffered from unreadable
