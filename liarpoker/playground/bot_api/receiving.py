"""Fetching updates and answering presses."""

import re

from liarpoker.playground.bot_api.method import Method
from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.markup import link
from liarpoker.playground.telegram.model import Json
from liarpoker.playground.telegram.presses import PressAnswer, presser
from liarpoker.playground.telegram.server import BOT_USERNAME, Telegram
from liarpoker.playground.telegram.text import utf16_length

MAX_UPDATES = 100
MAX_POLL_SECONDS = 50
MAX_ANSWER = 200
ONE_UPDATE_WITHIN, HELD_FOR = 0.5, 3
"""Seconds, for a poll that repeats the last one's offset."""

_START_LINK = re.compile(rf"(?:https://)?t\.me/{BOT_USERNAME}\?start=[A-Za-z0-9_-]{{1,64}}")


class GetUpdates(Method):
    offset: int = 0
    limit: int = MAX_UPDATES
    timeout: int = 0
    allowed_updates: list[str] | None = None

    async def run(self, telegram: Telegram) -> list[Json]:
        if self.allowed_updates is not None:
            telegram.world.mailbox.allowed = self.allowed_updates
        since = telegram.flood_control.since_same_poll(self.offset)
        limit = 1 if since < ONE_UPDATE_WITHIN else min(max(self.limit, 1), MAX_UPDATES)
        seconds = max(self.timeout, HELD_FOR) if since < HELD_FOR else self.timeout
        updates = await telegram.updates.poll(self.offset, min(seconds, MAX_POLL_SECONDS))
        return [{"update_id": update.id, update.kind: update.content} for update in updates[:limit]]


class DeleteWebhook(Method):
    drop_pending_updates: bool = False

    async def run(self, telegram: Telegram) -> bool:
        telegram.world.mailbox.webhook = ""
        if self.drop_pending_updates:
            telegram.world.mailbox.pending.clear()
        return True


class SetWebhook(DeleteWebhook):
    """The address is only remembered: the playground never calls out."""

    url: str = ""
    ip_address: str | None = None
    max_connections: int | None = None
    allowed_updates: list[str] | None = None
    secret_token: str | None = None

    async def run(self, telegram: Telegram) -> bool:
        if self.url and not self.url.startswith("https://"):
            raise BadRequest("bad webhook: An HTTPS URL must be provided for webhook")
        await super().run(telegram)
        telegram.world.mailbox.webhook = self.url
        if self.allowed_updates is not None:
            telegram.world.mailbox.allowed = self.allowed_updates
        return True


class GetWebhookInfo(Method):
    async def run(self, telegram: Telegram) -> Json:
        return {
            "url": telegram.world.mailbox.webhook,
            "has_custom_certificate": False,
            "pending_update_count": len(telegram.updates.pending()),
        }


class AnswerCallbackQuery(Method):
    callback_query_id: str
    text: str = ""
    show_alert: bool = False
    url: str = ""
    cache_time: int = 0

    def chat(self) -> int | None:
        return presser(self.callback_query_id)

    async def run(self, telegram: Telegram) -> bool:
        if utf16_length(self.text) > MAX_ANSWER:
            raise BadRequest("MESSAGE_TOO_LONG")
        if self.url and not _START_LINK.fullmatch(self.url):
            raise BadRequest("URL_INVALID")
        telegram.presses.answer(
            self.callback_query_id, PressAnswer(self.text, self.show_alert, link(self.url))
        )
        return True
