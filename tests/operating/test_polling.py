"""getUpdates may repeat, reorder and garble. Nothing is lost, and nothing is handled twice."""

import asyncio
import random
from contextlib import aclosing, asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.intake import inbox
from bot.intake.inbox import Inbox
from bot.intake.polling import Polling
from tests.operating.kit import message, no_parking, running, until

pytestmark = pytest.mark.virtual_time


class Queue:
    """Telegram's side: an offset confirms all before it. `garble` makes each answer from what is pending."""

    def __init__(self, *updates, garble=list):
        self.pending, self.confirmed = list(updates), []
        self.answers = []
        """To be given first."""
        self._garble = garble

    async def answer(self, request):
        offset = (await request.json()).get("offset", 0)
        if self.answers:
            return self.answers.pop(0)
        self.confirmed += [update for update in self.pending if update["update_id"] < offset]
        self.pending = [update for update in self.pending if update["update_id"] >= offset]
        return web.json_response({"ok": True, "result": self._garble(self.pending)})


@asynccontextmanager
async def polling_of(queue, handle):
    app = web.Application()
    app.router.add_post("/getUpdates", queue.answer)
    async with TestServer(app) as server, aiohttp.ClientSession() as http:
        box = Inbox(handle)
        polling = Polling(http, str(server.make_url("/getUpdates")), box, no_parking)
        async with aclosing(polling), aclosing(box):
            yield polling


@pytest.mark.parametrize("seed", range(3))
async def test_shuffled_and_repeated_updates_are_handled_once_and_each_chat_in_order(seed):
    chance, handled = random.Random(seed), []
    updates = [message(number, chat=chance.randrange(4)) for number in range(1, 101)]

    def garble(pending):
        batch = pending[: chance.randint(1, 20)]
        batch += chance.choices(batch + queue.confirmed, k=3)
        return chance.sample(batch, len(batch))

    async def handle(update):
        assert update not in queue.confirmed
        handled.append(update)

    def by_chat(updates):
        return sorted(updates, key=lambda update: update["message"]["chat"]["id"])

    queue = Queue(*updates, garble=garble)
    async with polling_of(queue, handle) as polling, running(polling.run()):
        await until(lambda: not queue.pending)
    assert by_chat(handled) == by_chat(updates)


async def test_malformed_updates_and_answers_stall_nothing(handler):
    odd = [{"update_id": 1, "message": "text"}, {"update_id": 2, "message": {"chat": {"id": []}}}]
    queue = Queue(*odd, message(3), garble=lambda pending: [None, {"update_id": "4"}, *pending])
    queue.answers = [web.Response(text="<html>", content_type="application/json")]
    async with polling_of(queue, handler) as polling, running(polling.run()):
        await until(lambda: not queue.pending)
    assert handler.handled == ["hello"]


async def test_ids_may_start_lower_after_a_quiet_week(handler):
    queue = Queue(message(900, "before"))
    async with polling_of(queue, handler) as polling, running(polling.run()):
        await until(lambda: not queue.pending)
        queue.pending.append(message(7, "after"))
        await until(lambda: not queue.pending)
    assert handler.handled == ["before", "after"]


async def test_a_stop_finishes_what_is_in_hand_and_confirms_it(handler):
    queue = Queue(message(1, "slow"), message(2, "next"))
    async with polling_of(queue, handler) as polling:
        async with running(polling.run()):
            await until(lambda: handler.started)
        asyncio.get_running_loop().call_soon(handler.go_on.set)
    assert (handler.handled, queue.pending) == (["slow", "next"], [])


async def test_a_stop_leaves_with_telegram_what_it_cannot_finish(handler, monkeypatch):
    monkeypatch.setattr(inbox, "_TO_FINISH", 0)
    queue = Queue(message(1, "done"), message(2, "slow"), message(3, "behind it"))
    async with polling_of(queue, handler) as polling, running(polling.run()):
        await until(lambda: "slow" in handler.started)
    assert handler.handled == ["done"]
    assert [update["update_id"] for update in queue.pending] == [2, 3]


async def test_clocks_are_held_while_unfinished_updates_hide_others_and_cannot_be_parked(handler):
    queue = Queue(message(1, "slow"), garble=lambda pending: pending[:100])
    async with polling_of(queue, handler) as polling, running(polling.run()):
        await until(lambda: polling.hears_telegram)
        queue.pending += [message(number, chat=number) for number in range(2, 102)]
        await until(lambda: not polling.hears_telegram)
        assert queue.confirmed == []
        handler.go_on.set()
        await until(lambda: polling.hears_telegram and not queue.pending)
    assert len(handler.handled) == 101


async def test_a_proxys_401_is_no_revoked_token(handler):
    queue = Queue(message(1))
    queue.answers = [web.Response(status=401, text="<html>Sign in</html>")]
    async with polling_of(queue, handler) as polling, running(polling.run()) as task:
        await until(lambda: handler.handled or task.done())
    assert handler.handled == ["hello"]


async def test_the_inbox_holds_and_remembers_only_so_much(handler, monkeypatch):
    monkeypatch.setattr(inbox, "MOST_IN_HAND", 5)
    monkeypatch.setattr(inbox, "MOST_REMEMBERED", 3)
    box = Inbox(handler)
    for number in range(8):
        box.take(message(number))
    assert box.in_hand == 5
    await box.wait(4)
    assert [number for number in range(8) if box.is_done(number)] == [2, 3, 4]


async def test_a_handler_that_hangs_is_given_up(handler, monkeypatch):
    monkeypatch.setattr(inbox, "_LONGEST_HANDLING", 0)
    box = Inbox(handler)
    box.take(message(1, "slow"))
    box.take(message(2, "next"))
    await box.wait(2)
    assert box.is_done(1)
    assert handler.handled == ["next"]
