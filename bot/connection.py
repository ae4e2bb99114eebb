"""How every call reaches Telegram: one set of TLS roots, and a count and a log of what comes back."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable
from email.utils import parsedate_to_datetime
from typing import TypeVar

import aiohttp
import certifi
import structlog
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.session.base import BaseSession
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import (
    AiogramError,
    TelegramAPIError,
    TelegramBadRequest,
    TelegramEntityTooLarge,
    TelegramForbiddenError,
    TelegramMigrateToChat,
    TelegramNotFound,
    TelegramRetryAfter,
    TelegramUnauthorizedError,
)
from aiogram.methods import Response, TelegramMethod
from aiogram.methods.base import TelegramType

from bot import metrics, telegram_errors
from bot.telegram_errors import BAD_TOKEN
from shared.model.units import Time
from shared.settings import Settings, SetupProblem

log = structlog.get_logger(__name__)

_T = TypeVar("_T")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0


def _roots() -> ssl.SSLContext:
    """The system's may be missing, as on a Mac. certifi's lack those that an operator has added."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def open_http(settings: Settings) -> aiohttp.ClientSession:
    """With no limit on connections, so that a rush of answers keeps no poll waiting for one."""
    tls = _roots() if settings.telegram_api.startswith("https:") else True  # Reading them is slow.
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=tls, limit=0))


def connect(settings: Settings, http: aiohttp.ClientSession) -> Bot:
    return create_bot(settings.token, _Session(settings.telegram_api, http))


def create_bot(token: str, session: BaseSession) -> Bot:
    session.middleware(metrics.count_call)
    session.middleware(_log_refusal)
    return Bot(token, session)


async def telegrams_time(bot: Bot, http: aiohttp.ClientSession) -> Time | None:
    """By an answer's `Date` header, which a self-hosted Bot API server may leave out."""
    try:
        url = bot.session.api.api_url(bot.token, "getMe")
        async with http.get(url, timeout=aiohttp.ClientTimeout(3)) as response:
            return parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
    except (aiohttp.ClientError, TimeoutError, ValueError):
        return None


async def patiently(call: Callable[[], Awaitable[_T]]) -> _T:
    """Repeats a call for as long as Telegram is out. Only a bad token or a bad request ends that."""
    pause = _FIRST_PAUSE
    while True:
        try:
            return await call()
        except (TelegramUnauthorizedError, TelegramNotFound):  # The second is for a malformed token.
            raise SetupProblem(BAD_TOKEN) from None
        except TelegramBadRequest:
            raise
        except AiogramError as error:
            wait = error.retry_after if isinstance(error, TelegramRetryAfter) else pause
            log.warning("cannot reach Telegram; trying again", reason=trouble_in(error), seconds=wait)
        await asyncio.sleep(wait)
        pause = min(2 * pause, _LONGEST_PAUSE)


def trouble_in(error: AiogramError) -> str:
    """Of a network error only its kind, since the rest may quote the address, and so the token."""
    return error.message.partition(":")[0] if isinstance(error, TelegramAPIError) else "an unreadable answer"


class _Session(AiohttpSession):
    """aiogram's, on the connections that polling uses too."""

    def __init__(self, address: str, http: aiohttp.ClientSession) -> None:
        super().__init__(api=TelegramAPIServer.from_base(address), timeout=15)
        self._http = http

    async def create_session(self) -> aiohttp.ClientSession:
        return self._http


async def _log_refusal(
    make_request: NextRequestMiddlewareType[TelegramType], bot: Bot, method: TelegramMethod[TelegramType]
) -> Response[TelegramType]:
    try:
        return await make_request(bot, method)
    except (TelegramBadRequest, TelegramForbiddenError, TelegramEntityTooLarge) as refusal:
        level = telegram_errors.cause_of(refusal).log_level
        log.log(
            level,
            "Telegram refused a call",
            call=method.__api_method__,
            reason=telegram_errors.words_of(refusal),
        )
        raise
    except TelegramMigrateToChat:
        log.info("Telegram refused a call", call=method.__api_method__, reason="the group was upgraded")
        raise
