"""Anyone can send any trail."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine_service.practice import OffTheTrail, follow
from shared.model.practice import Drill, Trail
from tests.bot.test_render_limits import assert_sendable
from tests.practice.learner import GUIDE

SIZED = st.builds("{}{}".format, st.sampled_from("br"), st.integers(0, 11_000))
STEPS = st.sampled_from(["f", "k", "c", "a", "a!", "s", "x", "x2", "x5!"]) | SIZED | st.text(max_size=6)


@pytest.mark.parametrize(
    ("drill", "steps"),
    [
        (Drill.POKER, ("",)),
        (Drill.POKER, ("k",)),  # there is a blind to call
        (Drill.POKER, ("r101",)),
        (Drill.POKER, ("r99999",)),
        (Drill.POKER, ("f", "c")),
        (Drill.POKER, ("a", "c")),  # a question is left open
        (Drill.POKER, ("s",)),
        (Drill.POKER, ("c",) * 1000),
        (Drill.LYING, ("f",)),
        (Drill.LYING, ("s2c3d!",)),
        (Drill.LYING, ("sZZZZ!",)),
        (Drill.ACCUSING, ("x123!",)),
        (Drill.ACCUSING, ("x1!",)),  # an empty seat
    ],
)
def test_a_step_that_was_not_offered_is_refused(drill, steps):
    with pytest.raises(OffTheTrail):
        follow(Trail(drill, steps))


@settings(deadline=None, max_examples=150)
@given(st.sampled_from(Drill), st.lists(STEPS, max_size=5))
@example(Drill.POKER, ["r10489", "k", "c"])
@example(Drill.POKER, ["r10490"])
@example(Drill.POKER, ["r1000", "b1000", "r1000", "b1000"])
def test_any_trail_is_refused_or_can_be_drawn(drill, steps):
    trail = Trail(drill, tuple(steps))
    with suppress(OffTheTrail):
        assert_sendable(GUIDE.scene(trail, follow(trail)))
