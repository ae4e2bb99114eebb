"""The world on disk: one JSON file, replaced whole, a moment after each change.

It has the users, menus, unconfirmed updates and each chat's last 300 messages, in the clear. A kill can lose
the last half second, and updates that were confirmed in it come again. Traffic, faults, latency, open
presses and ephemeral messages are not saved.
"""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from aiohttp import web
from pydantic import TypeAdapter, ValidationError

from liarpoker.playground.telegram.model import Chat
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.world import TelegramState

MESSAGES_SAVED_PER_CHAT = 300
_START_OF_2025 = 1_735_689_600

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Snapshot:
    world: TelegramState = field(default_factory=TelegramState)
    id_ceiling: int = 0


_CODEC = TypeAdapter(Snapshot)


def load(path: Path) -> Snapshot:
    try:
        return _CODEC.validate_json(path.read_bytes())
    except FileNotFoundError:
        return Snapshot()
    except ValidationError:
        aside = path.replace(path.with_name(f"{path.name}.unreadable"))
        log.warning("The playground's chats could not be read and start afresh; the old file is %s", aside)
        # The ceiling is lost too. Ids are used up far more slowly than seconds pass.
        return Snapshot(id_ceiling=int(time.time()) - _START_OF_2025)


class Autosave:
    def __init__(self, telegram: Telegram, path: Path, delay: float) -> None:
        self._telegram = telegram
        self._path = path
        self._delay = delay

    async def while_serving(self, _: web.Application) -> AsyncIterator[None]:
        self._telegram.ids.save = self._save
        self._save()
        saving = asyncio.create_task(self._save_after_changes())
        yield
        saving.cancel()
        with suppress(asyncio.CancelledError):
            await saving
        self._save()

    async def _save_after_changes(self) -> None:
        changes, saved = self._telegram.changes, 0
        while True:
            await changes.after(saved, seconds=None)
            await asyncio.sleep(self._delay)
            saved = changes.revision
            try:
                self._save()
            except OSError as error:
                log.warning("The playground's chats could not be saved: %s", error)

    def _save(self) -> None:
        """Blocks, so that an older snapshot can never overtake one with a higher id ceiling."""
        world = self._telegram.world
        recent = replace(world, chats={chat.id: _recent(chat) for chat in world.chats.values()})
        content = _CODEC.dump_json(Snapshot(recent, self._telegram.ids.ceiling), exclude_none=True)
        draft = self._path.with_name(f"{self._path.name}.new")
        self._path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._path)


def _recent(chat: Chat) -> Chat:
    kept = sorted({*list(chat.messages)[-MESSAGES_SAVED_PER_CHAT:], *chat.pinned})
    return replace(
        chat, messages={message_id: chat.messages[message_id] for message_id in kept}, ephemeral_messages={}
    )
