"""A slice of `scripts/soak seeded`."""

import pytest

from tests.seeded import evening, soak

pytestmark = pytest.mark.external  # They need no other program, but each evening takes a while.

HOME, CHAMPIONSHIP, FORUM = 1, 2, 3
"""Seeds."""


@pytest.fixture(scope="module")
def play():
    with soak.processes(1) as pool:
        yield lambda *arguments, **options: pool.apply(evening.run, arguments, options)


def test_a_championship_survives_its_faults(play):
    result = play(CHAMPIONSHIP, 300)
    assert result.violations == []
    assert len(result.strikes) > 10
    assert result.played["duels"]


def test_a_seed_repeats_its_evening(play):
    first, second = play(FORUM, 60), play(FORUM, 60)
    assert first.violations == []
    assert first.fingerprint == second.fingerprint


@pytest.mark.parametrize(
    ("bug", "seed", "faults", "kinds", "found"),
    [
        ("no-receipts", FORUM, 300, ["doubled"], "twice"),
        ("stale-redis", HOME, 250, ["lost", "failed commit", "crash before a commit"], ("game", "unasked")),
        ("wrong-cards", FORUM, 200, ["late"], "leak"),
    ],
)
def test_a_planted_bug_is_found(play, bug, seed, faults, kinds, found):
    assert any(each.startswith(found) for each in play(seed, faults, kinds, bug).violations)
