"""The parts of Telegram, put together."""

from dataclasses import dataclass
from typing import Protocol

from liarpoker.playground.telegram.changes import ChangeSignal
from liarpoker.playground.telegram.files import FileStore
from liarpoker.playground.telegram.ids import IdGenerator
from liarpoker.playground.telegram.limits import FloodControl
from liarpoker.playground.telegram.model import Chat, Message, User
from liarpoker.playground.telegram.presses import OpenPresses
from liarpoker.playground.telegram.updates import UpdateQueue
from liarpoker.playground.telegram.world import TelegramState

BOT_USERNAME = "liarpoker_bot"
MESSAGES_PER_CHAT = 10_000


class GameClock(Protocol):
    async def now(self) -> float:
        """Game time in Unix seconds. Never raises."""

    async def advance(self, seconds: float | None) -> float:
        """The time after moving on by `seconds`, or to the next deadline. May raise ConnectionError."""


@dataclass(frozen=True, slots=True)
class Telegram:
    """Callers fetch the date first and then act without awaiting, so every action is atomic."""

    bot: User
    world: TelegramState
    clock: GameClock
    ids: IdGenerator
    changes: ChangeSignal
    updates: UpdateQueue
    presses: OpenPresses
    flood_control: FloodControl
    files: FileStore

    async def date(self) -> int:
        return int(await self.clock.now())

    def post(self, chat: Chat, message: Message) -> Message:
        message.id = chat.last_message_id = self.ids.after(chat.last_message_id)
        chat.messages[message.id] = message
        if len(chat.messages) > MESSAGES_PER_CHAT:
            chat.remove(next(old for old in chat.messages if old not in chat.pinned[-10:]))
        return message

    def is_bots(self, message: Message | None) -> bool:
        return message is not None and message.sender == self.bot
