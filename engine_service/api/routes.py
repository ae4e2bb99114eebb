"""The routes. A refused command is an ordinary answer, with a stable code; HTTP errors are the caller's."""

import time
from typing import Annotated

from fastapi import Header, Path, Query, Response

from engine_service.api import books
from engine_service.api.dependencies import Id, TheEngine, TheMetrics, malformed, v1
from engine_service.api.event_stream import EventStream
from engine_service.rules import game as rules
from engine_service.service import erasure, own_games, timekeeper
from shared.model import wire
from shared.model.feed import CURSOR
from shared.model.game import Job
from shared.model.units import HOUR, GameId, PlayerId, Time
from shared.model.views import GameView, TableView

_LONGEST_MOVE = 366 * 24 * HOUR

router = v1()
playground_router = v1("playground")


@router.post("/commands", tags=["play"], response_model=wire.Reply)
async def command(request: wire.Request, engine: TheEngine, metrics: TheMetrics) -> wire.Reply | Response:
    """Carries out one person's command. The answer is for that person alone."""
    if request.venue and request.front_end != wire.TELEGRAM:
        raise malformed("venue", "only Telegram has venues")
    return books.completed(engine, request, await metrics.counted(engine.handle(request)))


@router.post("/erasures", tags=["play"])
async def erase(request: wire.Erasure, engine: TheEngine) -> bool:
    """Takes a person out of their games, and erases their name and Telegram id. False if none is known."""
    return await erasure.erase(engine.games, request.telegram_id)


@router.get("/people/{telegram_id}/games", tags=["play"])
async def games_of(
    telegram_id: Annotated[int, Path(ge=0, lt=2**63)],
    engine: TheEngine,
    wanted: Annotated[GameId | None, Query(ge=1, lt=2**31)] = None,
    *,
    admitted: bool = False,
) -> wire.OwnGames:
    """Up to 20 that a person plays or played in, or runs.

    The one that is `wanted` comes first. If the front end has `admitted` them to it, they need not be in it.
    """
    return await own_games.of(engine.games, telegram_id, wanted, admitted=admitted)


@router.get("/games/{game}", tags=["play"])
async def game_view(game: Id, engine: TheEngine) -> GameView:
    """The public view of a game."""
    async with engine.games.read(game) as stored:
        return rules.game_view(await stored.whole(), engine.games.clock.now())


@router.get("/games/{game}/tables/{table}", tags=["play"])
async def table_view(game: Id, table: Id, engine: TheEngine) -> TableView | None:
    """The public view of a table; null if it is not open."""
    async with engine.games.read(game) as stored:
        state = await stored.around(table=table)
    return rules.table_view(state, table) if table in rules.public_tables(state) else None


@router.get("/games/{game}/feed", tags=["play"], response_class=EventStream)
async def feed(
    game: Id,
    engine: TheEngine,
    player: Annotated[PlayerId | None, Query(ge=0, lt=2**31)] = None,
    after: Annotated[str | None, Query(pattern=CURSOR)] = None,
    last_event_id: Annotated[str | None, Header(pattern=CURSOR)] = None,
) -> EventStream:
    """Server-sent events with what a player may see or, without one, what anybody may."""
    async with engine.games.read(game):  # Once a stream has begun, it is too late for a 404.
        return EventStream(engine.feeds.follow(game, player, last_event_id or after))


@router.post("/games/{game}/shown-prompts", tags=["play"])
async def prompt_shown(game: Id, shown: wire.PromptShown, engine: TheEngine) -> None:
    """Starts the clock of a wait."""
    async with engine.games.locked(game) as locked:
        await timekeeper.start_clock(locked, shown)


@router.post("/presence", tags=["play"])
async def presence(presence: wire.Presence, engine: TheEngine) -> wire.Undelivered:
    """Keeps the clocks running in the games that a front end hosts. It calls this every second."""
    await engine.timekeeper.note_presence(presence)
    if presence.front_end != wire.TELEGRAM:
        return {}
    if not all(0 < game < 2**31 for game in presence.acknowledged):
        raise malformed("acknowledged", "its keys must be the ids of games")
    await engine.telegram.outboxes.acknowledge(presence.acknowledged, is_urgent=True)
    return await engine.telegram.outboxes.undelivered()


@router.get("/jobs/{job}/due", tags=["scheduler"])
async def due_games(job: Job, engine: TheEngine) -> list[GameId]:
    """The games for which a daily job is due."""
    engine.timekeeper.jobs_asked_at[job] = time.time()
    return await engine.timekeeper.due_games(job)


@router.post("/games/{game}/jobs/{job}", tags=["scheduler"])
async def run_job(game: Id, job: Job, engine: TheEngine) -> None:
    """Runs a daily job if it is still due."""
    await engine.timekeeper.run_job(game, job)


@router.get("/time", tags=["play"])
@playground_router.get("/clock")
async def now(engine: TheEngine) -> Time:
    """Game time."""
    return engine.games.clock.now()


@playground_router.post("/clock")
async def move_clock(move: wire.ClockMove, engine: TheEngine) -> Time:
    """Moves game time forward, by an amount or to the next deadline."""
    if move.seconds is not None and not 0 <= move.seconds <= _LONGEST_MOVE:
        raise malformed("seconds", f"it must be from 0 to {_LONGEST_MOVE}")
    return await engine.timekeeper.move_clock(move.seconds)
