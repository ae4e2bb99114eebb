"""A slice of `scripts/soak faults`."""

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
        result = await soak.run(
            tmp_path, 1, len(blows.KINDS), database_url=create("faults"), groups=groups, rest=0.2
        )
    assert result.violations == []
    assert result.strikes == len(blows.KINDS)
    assert result.told[Told.DONE] >= len(blows.KINDS)


@pytest.mark.external  # It needs no other program, but waits for a bot to start four times.
async def test_without_receipts_the_run_fails(tmp_path):
    """A bot knows the repeats of what it has handled itself, so it is killed in between.

    Bets on the live table would use up the kills before the bot had handled anything.
    """
    kinds = ["kill bot", "repeat"]
    result = await soak.run(
        tmp_path, 1, 6, kinds=kinds, groups=FORUM, rest=0, chat_only=True, without="receipts"
    )
    assert any(each.startswith("twice") for each in result.violations)
