"""The adapter for the bot. Chats, topics, message ids and Telegram's dates go no further in than this."""

from engine_service.service.games import Games
from engine_service.service.origins import Origin
from engine_service.store.telegram.venues import Venues
from engine_service.telegram.chats import Chats
from engine_service.telegram.origin import TelegramOrigin
from engine_service.telegram.outbox import Outboxes
from shared.model.wire import Request


class TelegramAdapter:
    def __init__(self, games: Games) -> None:
        self._venues = Venues(playground=games.playground)
        self.outboxes = Outboxes(games, self._venues)
        self.chats = Chats(games, self._venues)

    def origin(self, request: Request) -> Origin:
        return TelegramOrigin(request, self._venues, self.outboxes)
