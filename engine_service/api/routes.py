"""The routes. A refused command is an ordinary answer, with a stable code; HTTP errors are the caller's."""

import time
from typing import Annotated

from fastapi import Path, Query, Response

from engine_service.api import books
from engine_service.api.needs import Id, TheEngine, TheMetrics, malformed, v1
from engine_service.rules import game as rules
from engine_service.service import archive, erasure
from shared.model import paging, wire
from shared.model.finale import Finale
from shared.model.game import Job
from shared.model.units import HOUR, GameId, Time
from shared.model.views import GameView, TableView

_LONGEST_MOVE = 366 * 24 * HOUR
_Chat = Annotated[int, Path(gt=-(2**63), lt=2**63)]

router = v1()
playground_router = v1("playground")


@router.post("/commands", tags=["play"], response_model=wire.Reply)
async def command(request: wire.Request, engine: TheEngine, metrics: TheMetrics) -> wire.Reply | Response:
    """Carries out one person's command. The answer is for that person alone."""
    return books.completed(engine.desk, request, await metrics.counted(engine.desk.handle(request)))


@router.post("/erasures", tags=["play"])
async def erase(request: wire.Erasure, engine: TheEngine) -> bool:
    """Takes a person out of their games, and erases their name and Telegram id. False if none is known."""
    return await erasure.erase(engine.games, request.telegram_id)


@router.get("/games/{game}", tags=["play"])
async def game_view(game: Id, engine: TheEngine) -> GameView:
    """The public view of a game."""
    async with engine.games.locked(game) as locked:
        return rules.game_view(await locked.whole(), engine.games.clock.now())


@router.get("/games/{game}/tables/{table}", tags=["play"])
async def table_view(game: Id, table: Id, engine: TheEngine) -> TableView | None:
    """The public view of a table; null if it is not open."""
    async with engine.games.locked(game) as locked:
        state = await locked.around(table=table)
    return rules.table_view(state, table) if table in state.tables else None


@router.get("/games/{game}/outbox", tags=["delivery"])
async def outbox(
    game: Id,
    engine: TheEngine,
    after: Annotated[int | None, Query(ge=0, lt=2**63)] = None,
    *,
    finale: bool = True,
) -> wire.Outbox:
    """Notices not yet acknowledged, past `after`, with the latest views of what they concern."""
    return await engine.post.outbox(game, after, with_finale=finale)


@router.get("/games/{game}/finale", tags=["delivery"])
async def finale(
    game: Id, engine: TheEngine, page: Annotated[int, Query(ge=0, lt=2**31)] = 0
) -> Finale | None:
    """A page of a finished game's finale, which the outbox can be told to leave out; null past the last."""
    whole = await archive.finale(engine.games, game)
    return paging.finale_page(whole, page) if whole else None


@router.post("/games/{game}/acknowledgements", tags=["delivery"])
async def acknowledge(game: Id, acknowledgement: wire.Acknowledgement, engine: TheEngine) -> None:
    """Moves the game's cursor, and keeps the ids of the bot's live messages."""
    await engine.post.acknowledge(game, acknowledgement)


@router.post("/games/{game}/shown-prompts", tags=["delivery"])
async def prompt_shown(game: Id, shown: wire.PromptShown, engine: TheEngine) -> None:
    """Starts the clock of a wait."""
    await engine.post.prompt_shown(game, shown)


@router.post("/chat-moves", tags=["delivery"])
async def chat_moved(move: wire.ChatMoved, engine: TheEngine) -> None:
    """A group became a supergroup."""
    await engine.post.chat_moved(move)


@router.post("/topic-deletions", tags=["delivery"])
async def topic_deleted(topic: wire.Venue, engine: TheEngine) -> None:
    """A forum topic is gone, or topics were switched off. Its game moves to General, unless that has one."""
    await engine.post.topic_deleted(topic)


@router.get("/chats/{chat}/venues", tags=["delivery"])
async def venues(chat: _Chat, engine: TheEngine) -> list[wire.Venue]:
    """The group, or those of its topics, where a game is not over."""
    return await engine.post.venues(chat)


@router.post("/parked-updates", tags=["delivery"])
async def park_update(update: wire.ParkedUpdate, engine: TheEngine) -> None:
    """Keeps an update until the bot has finished it, or for a day."""
    await engine.post.park(update)


@router.get("/parked-updates", tags=["delivery"])
async def parked_updates(engine: TheEngine) -> list[wire.ParkedUpdate]:
    """The updates that are kept, in order."""
    return await engine.post.parked()


@router.post("/finished-updates", tags=["delivery"])
async def finish_updates(finished: wire.FinishedUpdates, engine: TheEngine) -> None:
    """Forgets parked updates."""
    await engine.post.unpark(finished)


@router.get("/chats/{chat}/language", tags=["delivery"])
async def language(chat: _Chat, engine: TheEngine) -> str | None:
    """The language chosen in a chat, or that of a group's latest game; null if there is neither."""
    return await engine.tongues.of(chat)


@router.post("/language-choices", tags=["delivery"])
async def choose_language(choice: wire.LanguageChoice, engine: TheEngine) -> None:
    """Sets the language of a group or of a private chat."""
    await engine.tongues.choose(choice)


@router.post("/presence", tags=["delivery"])
async def presence(presence: wire.Presence, engine: TheEngine) -> wire.Undelivered:
    """Keeps the clocks running. The bot calls this every second while it hears Telegram."""
    await engine.timekeeper.bot_present(presence)
    return await engine.post.undelivered()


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
