"""The adapter for the bot. Chats, topics, message ids and Telegram's dates go no further in than this."""

from engine_service.service.commands import Commands
from engine_service.service.games import Games
from engine_service.service.sources import CommandSource
from engine_service.store.telegram.venues import Venues
from engine_service.telegram.chats import Chats
from engine_service.telegram.outbox import Outboxes
from engine_service.telegram.source import TelegramSource
from engine_service.telegram.weekly import WeeklyLobbies
from shared.model.wire import Request


class TelegramAdapter:
    def __init__(self, games: Games, commands: Commands) -> None:
        self._venues = Venues(playground=games.playground)
        self.outboxes = Outboxes(games, self._venues)
        self.chats = Chats(games, self._venues)
        self.weekly = WeeklyLobbies(
            games, self._venues, lambda request: commands.handle(self.source(request))
        )

    def source(self, request: Request) -> CommandSource:
        return TelegramSource(request, self._venues, self.outboxes)
