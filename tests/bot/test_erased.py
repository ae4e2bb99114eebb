"""Someone who has been erased arrives in an outbox with no name and no Telegram id."""

from contextlib import aclosing
from dataclasses import replace

import pytest
from markupsafe import Markup

from bot.delivery.recipients import Recipients
from bot.delivery.sender import Sender
from bot.features.table.group import call_out
from bot.render.formatter import Formatter
from bot.render.screen import Screen
from shared.model.wire import ERASED, Outbox, Person, Venue
from tests.playground.stage import ALICE, GROUP, staged

ANN = 1
BEFORE = Outbox(Venue(GROUP), "en", {ANN: Person(ALICE, "Ann", "en")}, notices=(), posted=())
AFTER = replace(BEFORE, people={ANN: ERASED})


@pytest.mark.parametrize("first", [BEFORE, AFTER], ids=["had a queue", "had none"])
async def test_nothing_more_is_sent_to_them_and_nothing_waits_for_them(first):
    async with staged(rate_limits=False) as stage, aclosing(Sender(stage.bot, paced=False)) as sender:
        recipients = Recipients(1, first, sender, "liarpoker_bot", lambda: None)
        recipients.queue(ANN).adopt("table:1", 7)
        recipients.tell(ANN, 1, Screen(Markup("news")))
        recipients.update(AFTER)
        recipients.flush()
        queue = recipients.queue(ANN)
        assert (queue.reachable, list(queue.owed())) == (False, [])
        recipients.tell(ANN, 2, Screen(Markup("more news")))
        await queue.send_next()
        assert (await stage.get("status"))["calls"] == 0


def test_they_are_not_mentioned():
    people = {ANN: ERASED, 2: Person(1002, "Ben", "en")}
    text = call_out(
        Formatter("en", "liarpoker_bot", 1, people), people, people, is_late=False, in_a_crowd=False
    )
    assert 'Player 1 and <a href="tg://user?id=1002">Ben</a>' in text
