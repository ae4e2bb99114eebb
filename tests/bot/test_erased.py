"""Someone who has been erased arrives in an outbox with no name and no Telegram id."""

from contextlib import aclosing
from dataclasses import replace

import pytest
from markupsafe import Markup

from bot.delivery.readers import Readers
from bot.delivery.sender import Sender
from bot.render.group import call_out
from bot.render.screen import Screen
from bot.render.voice import Voice
from shared.model.wire import ERASED, Outbox, Person, Venue
from tests.playground.stage import ALICE, GROUP, staged

ANN = 1
BEFORE = Outbox(Venue(GROUP), "en", {ANN: Person(ALICE, "Ann", "en")}, notices=(), posted=())
AFTER = replace(BEFORE, people={ANN: ERASED})


@pytest.mark.parametrize("first", [BEFORE, AFTER], ids=["had a feed", "had none"])
async def test_nothing_more_is_sent_to_them_and_nothing_waits_for_them(first):
    async with staged(rate_limits=False) as stage, aclosing(Sender(stage.bot, paced=False)) as sender:
        readers = Readers(1, first, sender, "liarpoker_bot", lambda: None)
        readers.feed(ANN).adopt("table:1", 7)
        readers.tell(ANN, 1, Screen(Markup("news")))
        readers.update(AFTER)
        readers.flush()
        feed = readers.feed(ANN)
        assert (feed.reachable, list(feed.owed())) == (False, [])
        readers.tell(ANN, 2, Screen(Markup("more news")))
        await feed.send_next()
        assert (await stage.get("status"))["calls"] == 0


def test_they_are_not_mentioned():
    people = {ANN: ERASED, 2: Person(1002, "Ben", "en")}
    text = call_out(Voice("en", "liarpoker_bot", 1, people), people, people)
    assert 'Player 1 and <a href="tg://user?id=1002">Ben</a>' in text
