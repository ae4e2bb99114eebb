"""Having Telegram post its updates: the server that takes them, its registration, and a check on both."""

import asyncio
import hmac
import json
import secrets
import socket
from contextlib import suppress
from http import HTTPStatus
from time import monotonic

import structlog
from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramBadRequest, TelegramRetryAfter, TelegramUnauthorizedError
from aiogram.types import WebhookInfo
from aiohttp import web

from bot import metrics
from bot.connection import trouble_in
from bot.intake.inbox import KINDS, Inbox, is_update
from bot.intake.polling import Polling
from bot.metrics import WebhookRejection
from bot.telegram_errors import BAD_TOKEN
from shared.model.units import Seconds
from shared.settings import PREFIX, Settings, SetupProblem

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MOST_BYTES = 1 << 20
"""Many times the largest real update, which holds two messages of 4,096 characters."""
_STATUS = {
    WebhookRejection.BAD_SECRET: HTTPStatus.UNAUTHORIZED,
    WebhookRejection.TOO_LARGE: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    WebhookRejection.BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
}

_PATIENCE = 3
_CONNECTIONS = 100
"""The most that Telegram allows. Each is held until its update is dealt with."""

log = structlog.get_logger(__name__)

_POLL_FOR = 60.0


class WebhookServer:
    """The one port that faces the world. Telegram repeats an update until it is answered 200."""

    def __init__(self, inbox: Inbox, secret: str) -> None:
        self.arrivals = 0
        self._inbox = inbox
        self._secret = secret.encode()
        # Any path will do, since a proxy may or may not strip its own.
        server = web.Server(self._answer, access_log=None, auto_decompress=False, lingering_time=1)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.25)

    async def open(self, listener: socket.socket) -> None:
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()

    async def aclose(self) -> None:
        await self._runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret):
            return _turn_away(WebhookRejection.BAD_SECRET)
        try:
            body = await _read(request)
        except ConnectionError:
            return _turn_away(WebhookRejection.BUSY)
        if body is None:
            return _turn_away(WebhookRejection.TOO_LARGE)
        self.arrivals += 1
        # What cannot be read is answered 200 too, or it would come again for a day and hold up its chat.
        if is_update(update := _parse(body)):
            self._inbox.take(update)
            await self._inbox.wait(update["update_id"])
            if not self._inbox.is_done(update["update_id"]):
                return _turn_away(WebhookRejection.BUSY)
        return web.Response()


async def _read(request: web.BaseRequest) -> bytearray | None:
    """None as soon as it is known to be too large."""
    if (request.content_length or 0) > MOST_BYTES:
        return None
    body = bytearray()
    async for chunk in request.content.iter_any():
        body += chunk
        if len(body) > MOST_BYTES:
            return None
    return body


def _parse(body: bytearray) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _turn_away(reason: WebhookRejection) -> web.Response:
    metrics.WEBHOOK_REFUSALS.labels(reason).inc()
    response = web.Response(status=_STATUS[reason], text=reason)
    response.force_close()
    return response


class WebhookHealthCheck:
    """Whether updates still arrive. Silence proves nothing, so this goes by Telegram's own queue."""

    def __init__(self) -> None:
        self._previous: WebhookInfo | None = None

    def judge(self, info: WebhookInfo, seen: int) -> bool:
        """`seen` counts the updates that were in hand at some time since the last judgement.

        Telegram counts those as pending too. Any more are held up if a delivery has just failed, or if they
        were there last time and nothing has come.
        """
        previous, self._previous = self._previous, info
        if previous is None or info.pending_update_count <= seen:
            return True
        has_failed = info.last_error_date not in (None, previous.last_error_date)
        stands_still = previous.pending_update_count > 0 and not seen
        return not (has_failed or stands_still)


class WebhookRegistration:
    """The webhook as Telegram has it on record."""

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
                "stop it and call deleteWebhook (see docs/running.md), or use another token."
            )
        await self.remove()


class Webhook:
    def __init__(
        self,
        registration: WebhookRegistration,
        listener: socket.socket,
        inbox: Inbox,
        polling: Polling,
        look_every: Seconds = 1.0,
    ) -> None:
        self._registration = registration
        self._listener = listener
        self._inbox = inbox
        self._polling = polling
        self._look_every = look_every
        self._server = WebhookServer(inbox, registration.secret)
        self._health_check = WebhookHealthCheck()
        self._finished = 0
        """How many of the server's arrivals were out of hand at the last look."""
        self._hears = False
        self._heard_at = monotonic()
        self._trouble: str | None = None

    @property
    def hears_telegram(self) -> bool:
        return self._hears or self._polling.hears_telegram

    @property
    def heard_ago(self) -> Seconds:
        return min(monotonic() - self._heard_at, self._polling.heard_ago)

    async def run(self) -> None:
        await self._server.open(self._listener)
        while True:
            pause = self._look_every
            try:
                await self._look()
            except TelegramUnauthorizedError:
                raise SetupProblem(BAD_TOKEN) from None
            except AiogramError as error:
                self._conclude(trouble_in(error))
                if isinstance(error, TelegramRetryAfter):
                    pause = error.retry_after
            await asyncio.sleep(pause)

    async def aclose(self) -> None:
        await self._polling.aclose()
        await self._server.aclose()

    async def _look(self) -> None:
        finished_before, self._finished = self._finished, self._server.arrivals - self._inbox.in_hand
        info = await self._registration.look_up()
        if not info.url:
            self._health_check = WebhookHealthCheck()
            if refusal := await self._registration.enter():
                await self._poll_instead(refusal)
            else:
                self._conclude(None)
        elif info.url != self._registration.url:  # Taking it back would start a tug of war.
            self._conclude("another server has taken the webhook")
        elif self._health_check.judge(info, seen=self._server.arrivals - finished_before):
            self._conclude(None)
        else:
            await self._registration.remove()
            await self._poll_instead(info.last_error_message or "updates are waiting at Telegram")

    async def _poll_instead(self, reason: str) -> None:
        """Telegram may wait two minutes to post an update again, and a proxy may never let it through."""
        log.warning("the webhook fails; polling for a minute", reason=reason)
        self._hears = False
        with suppress(TimeoutError):
            await asyncio.wait_for(self._polling.run(), _POLL_FOR)
        self._hears = self._polling.hears_telegram
        await self._polling.aclose()

    def _conclude(self, trouble: str | None) -> None:
        if trouble and trouble != self._trouble:
            log.warning("cannot hear Telegram; clocks are held", reason=trouble)
        self._trouble, self._hears = trouble, trouble is None
        if self._hears:
            self._heard_at = monotonic()
