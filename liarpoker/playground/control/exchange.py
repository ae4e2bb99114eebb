"""Reading a control request, and answering one that cannot be met."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Annotated, TypeVar

from aiohttp import web
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError

from liarpoker.playground.bot_api.route import BotApi
from liarpoker.playground.telegram.errors import ImpossibleAction, NotFound
from liarpoker.playground.telegram.model import Chat
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.text import MAX_TEXT, utf16_length

TELEGRAM = web.AppKey("telegram", Telegram)
BOT_API = web.AppKey("bot_api", BotApi)

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

CHAT = "/chats/{chat:-?[0-9]{1,19}}"
MESSAGE = CHAT + "/messages/{message:[0-9]{1,19}}"
TOPIC = CHAT + "/topics/{thread:[0-9]{1,19}}"
USER = "/users/{user:[0-9]{1,19}}"


def _fits_a_message(text: str) -> str:
    if utf16_length(text) > MAX_TEXT:
        raise ValueError(f"a message holds at most {MAX_TEXT} UTF-16 units")
    return text


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=128)]
MessageText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(_fits_a_message)
]


class RequestModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


RequestModelT = TypeVar("RequestModelT", bound=RequestModel)


async def read_body(request: web.Request, shape: type[RequestModelT]) -> RequestModelT:
    return shape.model_validate_json(await request.read() or b"{}")


def read_query(request: web.Request, shape: type[RequestModelT]) -> RequestModelT:
    return shape.model_validate(dict(request.query))


def chat_in(request: web.Request) -> Chat:
    return request.app[TELEGRAM].world.chat(int(request.match_info["chat"]))


def done() -> web.Response:
    return web.json_response({"ok": True})


def failure(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)


@web.middleware
async def explain_failures(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc'])) or 'body'}: {e['msg']}" for e in error.errors())
        return failure(HTTPStatus.BAD_REQUEST, "; ".join(problems))
    except NotFound as error:
        return failure(HTTPStatus.NOT_FOUND, str(error))
    except ImpossibleAction as error:
        return failure(HTTPStatus.CONFLICT, str(error))
    except web.HTTPClientError as error:
        return failure(error.status, f"{error.reason}: {request.method} {request.path}")


@web.middleware
async def announce_changes(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    if request.method not in ("GET", "HEAD"):
        request.app[TELEGRAM].changes.announce()
    return response
