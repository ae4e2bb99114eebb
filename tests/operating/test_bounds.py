"""What the delivery keeps does not grow with time, and its oldest message has an age."""

import asyncio
from contextlib import aclosing
from time import monotonic

import pytest
from markupsafe import Markup

from bot.delivery import chat_queue
from bot.delivery import sender as senders
from bot.delivery.backlog import Backlog, BacklogItem
from bot.delivery.chat_queue import ChatQueue
from bot.delivery.chats import Chat
from bot.delivery.sender import Sender
from bot.render.screen import Attachment, Screen
from shared.model.wire import Venue
from tests.playground.stage import GROUP

NEWS = Screen(Markup("news"))


@pytest.fixture
async def sender(stage):
    async with aclosing(Sender(stage.bot, paced=False)) as sender:
        yield sender


@pytest.fixture
def queue(stage, sender):
    return ChatQueue(sender, Chat(stage.bot, Venue(GROUP)), asyncio.Event().set)


async def deliver(queue, sender):
    queue.flush()
    await sender.drain(60)


def test_a_backlog_drops_its_oldest_news_but_no_file():
    backlog = Backlog(merges_all=True)
    backlog.add(
        BacklogItem(1, Screen(Markup("decks"), attachment=Attachment("decks.zip", b"", is_picture=False)))
    )
    for seq in range(2, 1011):
        backlog.add(BacklogItem(seq, NEWS))
    assert backlog.seqs() == [1, *range(12, 1011)]


async def test_the_panel_of_a_closed_table_is_forgotten_with_its_message(stage, sender, queue):
    queue.draw("table:1", NEWS, 1)
    await deliver(queue, sender)
    assert await stage.texts(GROUP) == ["news"]
    queue.draw("table:1", None, 2)
    await deliver(queue, sender)
    assert (queue.panels, await stage.texts(GROUP)) == ({}, [])


async def test_a_chat_with_no_call_to_spare_owes_only_so_many_deletions(stage, sender, monkeypatch):
    monkeypatch.setattr(chat_queue, "_MOST_LITTER", 2)
    queue = ChatQueue(sender, Chat(stage.bot, Venue(GROUP)), asyncio.Event().set)
    for seq in range(1, 6):
        queue.draw("table:1", NEWS, seq).post_anew = True
        queue.panel("table:1").urgent = True
        await queue.send_next()
        sender.withdraw(GROUP, queue)
    assert len(list(queue.owed())) == 2


async def test_the_idle_chat_that_was_longest_unused_is_forgotten(sender, queue, monkeypatch):
    monkeypatch.setattr(senders, "_MOST_LANES", 3)
    queue.announce(BacklogItem(1, NEWS))
    queue.flush()
    for chat in (GROUP, 1, 2, 1, 3):
        sender.note_message(chat, 1)
    assert [sender.messages(chat) for chat in (GROUP, 1, 3, 2)] == [1, 2, 1, 0]


async def test_the_oldest_waiting_message_has_an_age(sender, queue):
    queue.announce(BacklogItem(1, NEWS, since=monotonic() - 500))
    queue.announce(BacklogItem(2, NEWS))
    queue.flush()
    assert sender.longest_wait() >= 500
    await deliver(queue, sender)
    assert sender.longest_wait() == 0
