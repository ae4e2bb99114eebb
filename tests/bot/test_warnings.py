"""A warning that Telegram holds back may be overtaken by the answer."""

from contextlib import aclosing
from dataclasses import replace

import pytest
from markupsafe import Markup

from bot.delivery.bell import Bell
from bot.delivery.group_panels import GroupPanels
from bot.delivery.prompts import Prompts
from bot.delivery.recipients import Recipients
from bot.delivery.sender import Sender
from bot.render.screen import Screen
from shared.model.notices import TimeIsShort
from shared.model.units import HOUR
from shared.model.views import CardChoiceView, Phase, Prompt, SeatView, TableView
from shared.model.wire import Outbox, Person, Venue

ANN = 1
PROMPT = Prompt(id=7, asked=(ANN, 2), seconds=30, clock_running=True, restarts=0, ends_at=0)
TABLE = TableView(1, 1, "draw", Phase.EXCHANGING, 100, paused=False, seats=(), last_wins=())
WARNING = TimeIsShort(table=1, prompt=7, seconds=7)


@pytest.fixture
async def recipients():
    """Nothing is flushed, so nothing is sent."""
    first = Outbox(Venue(-1), "en", {ANN: Person(1001, "Ann", "en")}, notices=(), posted=())
    async with aclosing(Sender(None, paced=False)) as sender:
        yield Recipients(1, first, sender, "liarpoker_bot", lambda: None)


def warned(recipients, prompt=PROMPT):
    prompts = Prompts(recipients, GroupPanels(recipients), Bell(recipients))
    panel = recipients.queue(ANN).draw("table:1", Screen(Markup("panel")), 1)
    prompts.ask(1, prompt, 1)
    prompts.warn(2, ANN, WARNING)
    return prompts, panel


@pytest.mark.parametrize(
    ("prompt", "done", "is_sent"),
    [
        (PROMPT, False, True),
        (PROMPT, True, False),
        (None, False, False),
        (replace(PROMPT, id=8), False, False),
    ],
)
async def test_a_warning_waits_only_as_long_as_its_prompt_does(recipients, prompt, done, is_sent):
    prompts, panel = warned(recipients)
    prompts.ask(1, prompt, 3, seats=[SeatView(TABLE, ANN, choosing=CardChoiceView((), done))])
    assert (panel.post_anew, bool(panel.call_out)) == (is_sent, is_sent)


async def test_a_warning_that_comes_after_the_next_prompt_is_dropped(recipients):
    _, panel = warned(recipients, replace(PROMPT, id=8))
    assert not panel.post_anew


@pytest.mark.parametrize(("seconds", "hushed"), [(30, False), (8 * HOUR, True)])
async def test_at_night_only_a_short_clock_wakes_its_player(recipients, seconds, hushed):
    recipients.night = True
    _, panel = warned(recipients, replace(PROMPT, seconds=seconds))
    assert (panel.post_anew, not panel.rings) == (True, hushed)
