"""On a running clock: the system's steps, as when it is first set right, and an outage begins unnoticed."""

import time

import pytest

from shared.model import commands
from shared.model.answers import Played
from shared.model.betting import Move
from shared.model.units import HOUR
from shared.model.wire import Presence
from tests.engine.house import serving

GAP = 5 + 20
"""Between hands, with room for the real time since the bot last called in, which is given back too."""


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"clock_start": None})


@pytest.fixture
def step(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


async def fold_round(house):
    while (await house.table()).turn:
        await house.ask(await house.actor(), commands.Act(Move.FOLD))


async def test_after_a_step_back_the_next_hand_is_dealt_in_its_usual_time(house, step):
    await house.deal()
    await fold_round(house)
    step(-HOUR)
    await house.skip(GAP)
    assert (await house.table()).hand == 2


async def test_a_step_back_while_the_engine_is_down_is_noticed_too(settings, step):
    async with serving(settings) as house:
        await house.deal()
        await fold_round(house)
    step(-HOUR)
    async with serving(settings) as house:
        await house.skip(GAP)
        assert (await house.table()).hand == 2


@pytest.mark.parametrize("seconds", [-HOUR, HOUR / 2])
async def test_a_turn_is_neither_lost_nor_endless_and_a_typed_move_counts(house, step, seconds):
    await house.deal()
    await house.show_prompt()
    actor = await house.actor()
    step(seconds)
    await house.client.present(Presence())
    typed = commands.Act(Move.RAISE, 300, sent_at=int(await house.client.now()) + 1)
    assert isinstance(await house.ask(actor, typed), Played)

    await house.show_prompt()
    actor = await house.actor()
    step(2 * seconds)
    await house.skip(0)
    await house.show_prompt()
    assert await house.actor() == actor
    await house.skip(30 + 1)  # A turn ends only once the bot has been heard past its deadline.
    assert await house.actor() != actor


async def test_a_clock_that_starts_just_after_a_step_back_is_not_set_back_again(house, step):
    await house.deal()
    actor = await house.actor()
    step(-HOUR)
    await house.show_prompt()
    await house.skip(5)
    assert await house.actor() == actor


async def test_nobody_is_timed_out_until_the_bot_has_heard_past_the_end_of_their_clock(house, step):
    await house.deal()
    await house.show_prompt()
    actor = await house.actor()
    ends_in = (await house.table()).prompt.ends_at - await house.client.now()
    for seconds in range(
        1, int(ends_in) + 3
    ):  # Telegram falls silent at once, and the bot is slow to notice.
        step(seconds)
        await house.client.present(Presence(heard_ago=seconds))
    await house.engine.timekeeper.sweep()
    assert await house.actor() == actor

    await house.client.present(Presence(heard_ago=0))
    await house.engine.timekeeper.sweep()
    assert await house.actor() != actor
