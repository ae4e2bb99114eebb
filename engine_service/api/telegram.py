"""The routes that only the bot needs."""

from typing import Annotated

from fastapi import Path, Query

from engine_service.api.dependencies import Id, TheEngine, v1
from engine_service.store.durable import NoSuchGame
from shared.model import wire

_Chat = Annotated[int, Path(gt=-(2**63), lt=2**63)]

router = v1("telegram")


@router.get("/games/{game}/outbox")
async def outbox(
    game: Id,
    engine: TheEngine,
    after: Annotated[int | None, Query(ge=0, lt=2**63)] = None,
    *,
    brief: bool = False,
) -> wire.Outbox:
    """Notices not yet acknowledged, past `after`, with the latest views of what they concern.

    A brief outbox has `own` in place of `seats`, and leaves the finale to its own route.
    """
    return await engine.telegram.outboxes.read(game, after, brief=brief)


@router.post("/games/{game}/acknowledgements")
async def acknowledge(game: Id, acknowledgement: wire.Acknowledgement, engine: TheEngine) -> None:
    """Moves the game's cursor, keeps the ids of the bot's live messages, and starts the clocks of prompts."""
    if not await engine.telegram.outboxes.acknowledge({game: acknowledgement}):
        raise NoSuchGame(game)


@router.post("/chat-moves")
async def chat_moved(move: wire.ChatMoved, engine: TheEngine) -> None:
    """A group became a supergroup."""
    await engine.telegram.chats.chat_moved(move)


@router.post("/topic-deletions")
async def topic_deleted(topic: wire.Venue, engine: TheEngine) -> None:
    """A forum topic is gone, or topics were switched off. Its game moves to General, unless that has one."""
    await engine.telegram.chats.topic_deleted(topic)


@router.get("/chats/{chat}/venues")
async def venues(chat: _Chat, engine: TheEngine) -> list[wire.Venue]:
    """The group, or those of its topics, where a game is not over."""
    return await engine.telegram.chats.venues_in_use(chat)


@router.post("/parked-updates")
async def park_update(update: wire.ParkedUpdate, engine: TheEngine) -> None:
    """Keeps an update until the bot has finished it, or for a day."""
    await engine.telegram.chats.park(update)


@router.get("/parked-updates")
async def parked_updates(engine: TheEngine) -> list[wire.ParkedUpdate]:
    """The updates that are kept, in order."""
    return await engine.telegram.chats.parked()


@router.post("/finished-updates")
async def finish_updates(finished: wire.FinishedUpdates, engine: TheEngine) -> None:
    """Forgets parked updates."""
    await engine.telegram.chats.unpark(finished)


@router.get("/chats/{chat}/language")
async def language(chat: _Chat, engine: TheEngine) -> str | None:
    """The language chosen in a chat, or that of a group's latest game; null if there is neither."""
    return await engine.telegram.chats.language(chat)


@router.post("/language-choices")
async def choose_language(choice: wire.LanguageChoice, engine: TheEngine) -> None:
    """Sets the language of a group or of a private chat."""
    await engine.telegram.chats.choose_language(choice)


@router.post("/notify-choices")
async def notify(caller: wire.Person, engine: TheEngine) -> wire.Notify | None:
    """Keeps the person's `notify` if it is given, and returns the one in force; null if they are unknown."""
    return await engine.telegram.chats.notify(caller)
