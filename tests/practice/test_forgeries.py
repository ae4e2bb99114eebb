"""Anyone can send any trail."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine_service.practice import StepNotOffered, follow
from shared.model.practice import Lesson, LessonProgress
from tests.bot.test_render_limits import assert_sendable
from tests.practice.learner import LESSONS

SIZED = st.builds("{}{}".format, st.sampled_from("br"), st.integers(0, 11_000))
STEPS = st.sampled_from(["f", "k", "c", "a", "a!", "s", "x", "x2", "x5!"]) | SIZED | st.text(max_size=6)


@pytest.mark.parametrize(
    ("drill", "steps"),
    [
        (Lesson.POKER, ("",)),
        (Lesson.POKER, ("k",)),  # there is a blind to call
        (Lesson.POKER, ("r101",)),
        (Lesson.POKER, ("r99999",)),
        (Lesson.POKER, ("f", "c")),
        (Lesson.POKER, ("a", "c")),  # a question is left open
        (Lesson.POKER, ("s",)),
        (Lesson.POKER, ("c",) * 1000),
        (Lesson.LYING, ("f",)),
        (Lesson.LYING, ("s2c3d!",)),
        (Lesson.LYING, ("sZZZZ!",)),
        (Lesson.ACCUSING, ("x123!",)),
        (Lesson.ACCUSING, ("x1!",)),  # an empty seat
    ],
)
def test_a_step_that_was_not_offered_is_refused(drill, steps):
    with pytest.raises(StepNotOffered):
        follow(LessonProgress(drill, steps))


@settings(deadline=None, max_examples=150)
@given(st.sampled_from(Lesson), st.lists(STEPS, max_size=5))
@example(Lesson.POKER, ["r10489", "k", "c"])
@example(Lesson.POKER, ["r10490"])
@example(Lesson.POKER, ["r1000", "b1000", "r1000", "b1000"])
def test_any_trail_is_refused_or_can_be_drawn(drill, steps):
    trail = LessonProgress(drill, tuple(steps))
    with suppress(StepNotOffered):
        assert_sendable(LESSONS.scene(trail, follow(trail)))
