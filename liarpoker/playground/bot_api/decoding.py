"""A call's parameters, whether they come as a query string, a form, multipart or JSON."""

from collections.abc import Mapping
from http import HTTPStatus

from aiohttp import web
from pydantic import ValidationError
from pydantic_core import from_json

from liarpoker.playground.bot_api.method import Method
from liarpoker.playground.telegram.errors import BadRequest, BotApiError
from liarpoker.playground.telegram.files import Upload
from liarpoker.playground.telegram.model import Json

_SENT_AS_JSON = {
    "allowed_updates",
    "commands",
    "ephemeral_message_parameters",
    "link_preview_options",
    "menu_button",
    "reply_markup",
    "reply_parameters",
    "scope",
}


async def read_parameters(request: web.Request) -> Json:
    try:
        return decode_form({**request.query, **await _read_body(request)})
    except web.HTTPRequestEntityTooLarge:
        raise BotApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE) from None
    except ValueError as error:
        raise BadRequest(f"can't parse the request: {error}") from None


def decode_form(fields: Json) -> Json:
    return {name: _decoded(name, value) for name, value in _with_attachments(fields).items()}


def build(method: type[Method], parameters: Json) -> Method:
    try:
        return method.model_validate(parameters)
    except ValidationError as error:
        problem = error.errors()[0]
    name = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        raise BadRequest(f'parameter "{name}" is misspelt, or unknown to the playground')
    raise BadRequest(f'invalid parameter "{name}": {problem["msg"]}')


async def _read_body(request: web.Request) -> Mapping[str, object]:
    if request.content_type != "application/json":
        return {name: _form_value(value) for name, value in (await request.post()).items()}
    body = from_json(await request.read() or b"{}", allow_inf_nan=False)
    if not isinstance(body, dict):
        raise ValueError("expected a JSON object")
    return {name: value for name, value in body.items() if value is not None}


def _form_value(value: str | bytes | bytearray | web.FileField) -> str | Upload:
    if isinstance(value, web.FileField):
        with value.file:
            return Upload(value.filename, value.file.read())
    return value if isinstance(value, str) else value.decode()


def _with_attachments(fields: Json) -> Json:
    """Puts each file where `attach://NAME` points to it. aiogram makes those names up at random."""
    resolved = dict(fields)
    for name, value in fields.items():
        if isinstance(value, str) and value.startswith("attach://"):
            part = value.removeprefix("attach://")
            if isinstance(resolved.get(part), Upload):
                resolved[name] = resolved.pop(part)
    return resolved


def _decoded(name: str, value: object) -> object:
    return (
        from_json(value, allow_inf_nan=False) if name in _SENT_AS_JSON and isinstance(value, str) else value
    )
