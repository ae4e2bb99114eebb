"""An engine served over real HTTP, with the test standing in for the bot and the scheduler."""

import asyncio
from contextlib import aclosing, asynccontextmanager
from uuid import uuid4

import uvicorn
from sqlalchemy import Engine, event

from engine_service.api.app import create_app
from engine_service.engine import open_engine
from engine_service.store import database, revisions
from engine_service.store.audit import audit
from engine_service.store.memory import RecentGames
from liarpoker import ports
from shared.client import EngineClient
from shared.model import commands
from shared.model.answers import Question
from shared.model.game import Format, Job
from shared.model.refusals import Refusal
from shared.model.wire import ClockMove, Person, Presence, PromptShown, Request, Venue
from shared.settings import DATABASE_FILE, Settings
from tests.chat.base_server import NOON

GROUP = Venue(-100123)
ANN, BEN, CAT = (Person(9000 + n, name, "en") for n, name in enumerate(["Annabel", "Benedict", "Catriona"]))
_EMPTY_DATABASE = bytearray()


class _CompiledStatements(dict):
    """SQLAlchemy keeps them for each engine apart, so every test would compile them all again."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_FOR_SQLITE = _CompiledStatements()


@event.listens_for(Engine, "engine_connect")
def _share_compiled_statements(connection):
    if connection.dialect.name == "sqlite":
        connection.execution_options(compiled_cache=_FOR_SQLITE)


def settings_for(folder, redis_url, database_url=None, **more):
    links = {"data_dir": folder, "database_url": database_url, "redis_url": redis_url}
    chosen = {"seed": "engine", "clock_start": NOON} | more
    return Settings(_env_file=None, bot_token=None, playground=True, **links, **chosen)


async def prepared(folder, redis_url, database_url=None, **more):
    """Settings, with their database migrated."""
    return await migrated(settings_for(folder, redis_url, database_url, **more))


async def migrated(settings):
    """A new SQLite file is a copy of the first that was migrated."""
    settings.make_data_dir()
    file = settings.data_dir / DATABASE_FILE
    is_new = settings.database_url is None and not file.exists()
    if is_new and _EMPTY_DATABASE:
        file.touch(0o600)
        file.write_bytes(_EMPTY_DATABASE)
        return settings
    async with database.opened(settings.database) as sql:
        await revisions.migrate(sql)
    if is_new:
        _EMPTY_DATABASE[:] = file.read_bytes()
    return settings


@asynccontextmanager
async def serving(settings):
    secret = settings.secret("service_secret")
    with ports.listen(0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with (
            open_engine(settings) as engine,
            served_by_uvicorn(create_app(engine, secret), listener),
            EngineClient(url, secret, patience=60) as client,
            aclosing(engine.feeds),
        ):  # or the server would wait for them
            yield House(engine, client, url, secret)


@asynccontextmanager
async def served_by_uvicorn(app, listener):
    """Not through `Server.serve`, which takes over Ctrl-C and sleeps for 0.2 s when it stops."""
    config = uvicorn.Config(app, log_config=None, access_log=False, ws="none", proxy_headers=False)
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup([listener])
    try:
        yield
    finally:
        server.servers[0].close()
        for connection in list(server.server_state.connections):
            connection.shutdown()
        await asyncio.gather(*server.server_state.tasks, return_exceptions=True)
        await server.lifespan.shutdown()


class House:
    def __init__(self, engine, client, url, secret):
        self.engine = engine
        self.client = client
        self.url = url
        self.authorised = {"Authorization": f"Bearer {secret}"}

    async def reply(self, person, command, *, name=None, venue=GROUP, game=None):
        return await self.client.command(Request(name or uuid4().hex, person, command, venue, game))

    async def ask(self, person, command, **more):
        return (await self.reply(person, command, **more)).answer

    async def do(self, person, command):
        """Says yes to any question. The command must be carried out."""
        if isinstance(answer := await self.ask(person, command), Question):
            answer = await self.ask(person, answer.yes)
        assert not isinstance(answer, Refusal | Question), (command, answer)

    async def skip(self, seconds=None):
        await self.client.present(Presence())
        await self.client.move_clock(ClockMove(seconds))

    async def deal(self, people=(ANN, BEN, CAT), venue=GROUP, time_bank=0):
        """A blitz with its first hand dealt. Returns the game."""
        game = (await self.reply(people[0], commands.OpenGame(Format.BLITZ), venue=venue)).game
        await self.ask(people[0], commands.ChangeSetting("time_bank", str(time_bank)), venue=venue)
        self.people = {(await self.reply(each, commands.Join(), venue=venue)).caller: each for each in people}
        await self.ask(people[0], commands.Begin(), venue=venue)
        for job in (Job.SCHEDULE_TABLES, Job.OPEN_TABLES):
            await self.client.run_job(job, game)
        await self.skip(5)
        while not (await self.table(game)).hand:  # On a running clock, the time until the presence came back.
            await self.skip(1)
        return game

    async def table(self, game=1):
        return await self.client.table(game, 1)

    async def actor(self, game=1):
        return self.people[(await self.table(game)).turn.player]

    async def show_prompt(self, game=1):
        prompt = (await self.table(game)).prompt
        await self.client.prompt_shown(game, PromptShown(1, prompt.id, prompt.restarts))

    def forget(self):
        """So that a game is read from the stores, as it is when another engine wrote it last."""
        self.engine.games.recent = RecentGames()

    async def sql(self, statement):
        async with self.engine.games.transaction() as tx:
            result = await tx.sql.execute(statement)
            return result.all() if result.returns_rows else None

    async def problems(self):
        async with self.engine.games.transaction() as tx:
            return [
                problem for game in await audit(tx.sql, self.engine.games.codec) for problem in game.problems
            ]
