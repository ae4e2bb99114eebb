"""The bot as one front end among several, and what a press costs the engine."""

from contextlib import aclosing
from uuid import uuid4

import pytest

from bot import main
from bot.delivery import budgets
from bot.delivery.sender import Sender
from shared.client import EngineClient
from shared.model import commands
from shared.model.betting import Move
from shared.model.notices import HandOver, MoveMade
from shared.model.views import Phase
from shared.model.wire import Person, Presence, PromptShown, Request
from tests.chat.people import begin, gather
from tests.chat.server import ChatServer


class SmallFrontEnd:
    """All that one player's screen needs: a feed to follow, commands, prompts and presence."""

    def __init__(self, client, person):
        self._client, self._person = client, person
        self.cursor = self.seen = self.player = self._feed = None
        self.notices, self.snapshots = [], 0

    async def send(self, command):
        reply = await self._client.command(
            Request(uuid4().hex, self._person, command, game=1, front_end="small")
        )
        self.player = reply.caller
        return reply.answer

    async def connect(self):
        await self.send(commands.ViewGame())
        await self._client.present(Presence(front_end="small"))
        self._feed = self._client.follow(1, self.player, self.cursor)
        await self.catch_up()

    async def disconnect(self):
        await self._feed.aclose()

    async def catch_up(self):
        """Until it shows what a newcomer would be shown."""
        async with aclosing(self._client.follow(1, self.player)) as newcomer:
            now = await anext(newcomer)
        while (self.cursor, self.seen) != (now.cursor, now.tables[1]):
            update = await anext(self._feed)
            self.cursor, self.seen = update.cursor, update.tables.get(1, self.seen)
            self.notices += [each.news for each in update.notices]
            self.snapshots += update.snapshot

    async def answer(self):
        table = self.seen.public
        await self._client.prompt_shown(1, PromptShown(table.id, table.prompt.id, table.prompt.restarts))
        if table.turn:
            return await self.send(commands.Act(Move.CALL, table.turn.options.to_call, table.turn.stand))
        return await self.send(commands.Show() if table.phase is Phase.SHOWING else commands.Accuse())


class SharedServer(ChatServer):
    """With a client of the engine for another front end."""

    def run(self, work):
        return self._run(work)

    async def client(self):
        return await self._stack.enter_async_context(EngineClient.of(self._settings))


@pytest.fixture
def server(tmp_path):
    with SharedServer(tmp_path) as server:
        yield server
    assert server.errors == []


def test_a_second_front_end_plays_a_hand_beside_the_bot_and_catches_up_after_a_disconnection(server):
    group, *people = gather(server, "Ann", "Ben", "Cat")
    ann, ben, cat = people
    begin(people)
    server.skip_until(lambda: any(each.to_act for each in people))
    small = SmallFrontEnd(server.run(server.client()), Person(cat.id, cat.name, "en"))
    server.run(small.connect())
    assert len(small.seen.own.real.cards) == 2

    made = 0
    while small.seen.public.phase is Phase.BETTING:
        if cat.to_act:
            assert server.run(small.answer()).kind == "played"
            server.drain()
            made += 1
        else:
            server.run(small.disconnect())
            while actor := next((each for each in (ann, ben) if each.to_act), None):
                actor.check_or_call()
                made += 1
            server.run(small.connect())
        server.run(small.catch_up())
    for _ in ("show", "accuse"):
        server.run(small.answer())
        server.skip()
        server.run(small.catch_up())

    assert (made, small.snapshots) == (12, 1)
    assert [type(each) for each in small.notices] == [MoveMade] * 12 + [HandOver]
    assert "Cat shows" in group.text


def test_a_press_costs_the_engine_two_calls(tmp_path, monkeypatch):
    calls, call = [], EngineClient._call

    async def counted(client, shape, method, path, *rest, **options):
        calls.append(path.rpartition("/")[2])
        return await call(client, shape, method, path, *rest, **options)

    monkeypatch.setattr(EngineClient, "_call", counted)
    # The bot as it runs under Telegram's limits, though it never has to wait for them.
    monkeypatch.setattr(main, "Sender", lambda bot, **_: Sender(bot, paced=True))
    for budget in (budgets.GroupBudget, budgets.DirectChatBudget, budgets.OverallBudget):
        monkeypatch.setattr(budget, "delay", lambda *_: 0)
    with ChatServer(tmp_path) as server:
        _, *people = gather(server, "Ann", "Ben", "Cat")
        begin(people)
        server.skip_until(lambda: any(each.to_act for each in people))
        calls.clear()
        for _ in range(12):
            next(each for each in people if each.to_act).check_or_call()
    every_second = ("presence", "time")
    assert [each for each in calls if each not in every_second] == ["commands", "acknowledgements"] * 12
