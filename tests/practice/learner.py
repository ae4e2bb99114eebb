"""Someone who presses every button of a drill, in memory."""

from dataclasses import dataclass
from functools import cache

from bot.features.practice.screens import LessonScreens
from bot.presses import unpack
from bot.render.formatter import Formatter
from bot.render.screen import Screen
from engine_service.practice import follow
from shared.model.practice import LEARNER, LessonProgress, LessonView
from shared.model.wire import Person

LARGEST_ID = 2**52 - 1
LESSONS = LessonScreens(
    Formatter("en", "liarpoker_bot", people={LEARNER: Person(LARGEST_ID, "😀" * 64, "en")}), LARGEST_ID
)


@dataclass(frozen=True)
class Visit:
    scene: LessonView
    screen: Screen
    leads_to: tuple[LessonProgress, ...]


def paths(screen):
    return [unpack(button.data).command.path for row in screen.keyboard for button in row if button.data]


@cache
def explore(drill):
    """Every trail that the drill's buttons lead to."""
    visits, ahead = {}, [LessonProgress(drill)]
    while ahead:
        if (trail := ahead.pop()) not in visits:
            scene = follow(trail)
            screen = LESSONS.scene(trail, scene)
            leads_to = tuple(
                LessonProgress(drill, path[1:]) for path in paths(screen) if path[:1] == (drill,)
            )
            visits[trail] = Visit(scene, screen, leads_to)
            ahead += leads_to
    return visits


def scenes(drill, tip):
    found = [visit.scene for visit in explore(drill).values() if visit.scene.tip is tip]
    assert found, f"no trail leads to {tip}"
    return found
