"""A slice of `scripts/soak faults`."""

from random import Random

import pytest

from shared.model.game import Format
from tests.engine.stores import running_postgres
from tests.faults import blows, soak
from tests.faults.players import Told

FORUM = (((Format.FORUM,), 3),)


@pytest.mark.external
async def test_all_three_formats_survive_every_kind_of_fault(tmp_path):
    groups = (((Format.BLITZ,), 3), ((Format.HOME,), 3), *FORUM)
    with running_postgres() as create:
        schedule = blows.schedule(Random(1), len(blows.KINDS))
        result = await soak.run(tmp_path, 1, schedule, database_url=create("faults"), groups=groups, rest=0.2)
    assert result.violations == []
    assert result.strikes == len(blows.KINDS)
    assert result.told[Told.DONE] >= len(blows.KINDS)
    assert result.taps


@pytest.mark.external  # It needs no other program, but waits for a bot to start twice.
async def test_without_receipts_the_run_fails(tmp_path):
    """A bot knows the repeats of what it has handled itself, so it is killed in between.

    The repeat waits for the new bot to send something, since a starting bot's first polls are only a probe.
    No kill follows, since that could strike before the bot had handled the repeat.
    """
    schedule = [("kill bot", "press"), ("repeat", "sent")]
    result = await soak.run(tmp_path, 1, schedule, groups=FORUM, rest=0, chat_only=True, without="receipts")
    assert any(each.startswith("twice") for each in result.violations)
