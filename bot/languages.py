"""The bot's memory of which language each chat has. The engine keeps them."""

import asyncio
from contextlib import suppress

from cachetools import LRUCache

from shared.client import EngineClient, EngineUnavailable
from shared.model.wire import LanguageChoice

_MOST_CHATS = 20_000
_PATIENCE = 1.0
"""Seconds. With the engine out, the news of that should not wait for the right language to say it in."""


class ChatLanguages:
    def __init__(self, engine: EngineClient) -> None:
        self._engine = engine
        self._known: LRUCache[int, str | None] = LRUCache(_MOST_CHATS)

    async def of(self, chat: int) -> str | None:
        if chat not in self._known:
            with suppress(EngineUnavailable, TimeoutError):
                self._known[chat] = await asyncio.wait_for(self._engine.language(chat), _PATIENCE)
        return self._known.get(chat)

    async def choose(self, choice: LanguageChoice) -> None:
        await self._engine.choose_language(choice)
        self._known[choice.chat] = choice.language

    def forget(self, chat: int) -> None:
        """A new game may have given the group a language."""
        self._known.pop(chat, None)
