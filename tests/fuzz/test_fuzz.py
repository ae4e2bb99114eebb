"""A slice of `scripts/soak fuzz`."""

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize(
    ("target", "cases"), [("typed_text", 300), ("button_data", 2000), ("commands", 1500), ("files", 400)]
)
def test_wild_input_is_answered_or_refused(target, cases):
    TARGETS[target](1, cases)
