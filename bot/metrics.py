"""The bot's Prometheus metrics. No label tells a chat, a person or the kind of a command."""

from enum import StrEnum, auto

from aiogram import Bot
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.exceptions import (
    AiogramError,
    ClientDecodeError,
    TelegramNetworkError,
    TelegramRetryAfter,
    TelegramServerError,
)
from aiogram.methods import Response, TelegramMethod
from aiogram.methods.base import TelegramType
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest


class UpdateResult(StrEnum):
    """Of an update."""

    HANDLED = auto()
    FAILED = auto()
    REPEATED = auto()
    MALFORMED = auto()


class CallResult(StrEnum):
    """Of a Bot API call."""

    OK = auto()
    REFUSED = auto()
    RATE_LIMITED = auto()
    SERVER_ERROR = auto()
    NO_ANSWER = auto()


class WebhookRejection(StrEnum):
    """Of a request to the webhook."""

    BAD_SECRET = auto()
    TOO_LARGE = auto()
    BUSY = auto()


REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)


def _counter(name: str, meaning: str, label: str, values: type[StrEnum]) -> Counter:
    """Each series starts at zero, or Prometheus would miss its first rise."""
    counter = Counter(f"liarpoker_bot_{name}", meaning, [label], registry=REGISTRY)
    for value in values:
        counter.labels(value)
    return counter


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(f"liarpoker_bot_{name}", meaning, registry=REGISTRY)


UPDATES = _counter("updates", "Updates from Telegram", "outcome", UpdateResult)
API_CALLS = _counter("api_calls", "Bot API calls; rate_limited is a 429", "outcome", CallResult)
WEBHOOK_REFUSALS = _counter(
    "webhook_refusals", "Requests that the webhook turned away", "reason", WebhookRejection
)
UPDATE_SECONDS = Histogram(
    "liarpoker_bot_update_seconds", "From an update's arrival until it is dealt with", registry=REGISTRY
)
UPDATES_IN_HAND = _gauge("updates_in_hand", "Updates that are not dealt with yet")
OLDEST_MESSAGE = _gauge("oldest_message_seconds", "The age of the oldest message that waits to be sent")
HEARS_TELEGRAM = _gauge("hears_telegram", "0 while the games' clocks are held")
HEARS_WAKE_UPS = _gauge("hears_wake_ups", "0 while the subscription in Redis is down")


def exposition() -> bytes:
    return generate_latest(REGISTRY)


def result_of(status: int) -> CallResult:
    if status == 429:
        return CallResult.RATE_LIMITED
    return CallResult.OK if status < 400 else CallResult.REFUSED if status < 500 else CallResult.SERVER_ERROR


async def count_call(
    make_request: NextRequestMiddlewareType[TelegramType], bot: Bot, method: TelegramMethod[TelegramType]
) -> Response[TelegramType]:
    """A middleware for aiogram's session."""
    try:
        response = await make_request(bot, method)
    except AiogramError as error:
        API_CALLS.labels(_result_of_error(error)).inc()
        raise
    API_CALLS.labels(CallResult.OK).inc()
    return response


def _result_of_error(error: AiogramError) -> CallResult:
    match error:
        case TelegramRetryAfter():
            return CallResult.RATE_LIMITED
        case TelegramServerError() | ClientDecodeError():
            return CallResult.SERVER_ERROR
        case TelegramNetworkError():
            return CallResult.NO_ANSWER
        case _:
            return CallResult.REFUSED
