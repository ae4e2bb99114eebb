"""The webhook as Telegram has it on record."""

import hmac
import secrets

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import WebhookInfo

from bot.intake.inbox import KINDS
from shared.settings import PREFIX, Settings, SetupProblem

_PATIENCE = 3
_CONNECTIONS = 100
"""The most that Telegram allows. Each is held until its update is dealt with."""


class Registration:
    def __init__(self, bot: Bot, settings: Settings) -> None:
        self.secret = secrets.token_urlsafe(32)
        """New in each run, so nobody has to invent or keep it."""
        self._bot = bot
        self._address = settings.webhook_url
        # The mark lets a later run tell this server's webhook from somebody else's, whatever its address.
        digest = hmac.digest(settings.secret("service_secret").encode(), b"webhook", "sha256")
        self._mark = f"server={digest[:6].hex()}"

    @property
    def url(self) -> str:
        return f"{self._address}?{self._mark}"

    async def look_up(self) -> WebhookInfo:
        return await self._bot.get_webhook_info(request_timeout=_PATIENCE)

    async def enter(self) -> str | None:
        """Returns a refusal that may pass."""
        try:
            await self._bot.set_webhook(
                self.url, secret_token=self.secret, allowed_updates=KINDS, max_connections=_CONNECTIONS
            )
        except TelegramBadRequest as refusal:
            if "resolve host" in refusal.message.lower():
                return refusal.message
            raise SetupProblem(
                f"Telegram refuses the webhook ({refusal.message}): correct {PREFIX}WEBHOOK_URL."
            ) from None
        return None

    async def remove(self) -> None:
        """Telegram keeps the updates that are waiting."""
        await self._bot.delete_webhook(request_timeout=_PATIENCE)

    async def clear(self) -> None:
        """Removes the webhook of an earlier run."""
        address, _, mark = (await self.look_up()).url.partition("?")
        if not address:
            return
        if mark != self._mark and address != self._address:
            raise SetupProblem(
                "Another server has set a webhook for this bot: "
                "stop it and call deleteWebhook (see docs/production.md), or use another token."
            )
        await self.remove()
