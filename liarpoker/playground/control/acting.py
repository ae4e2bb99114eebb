"""Everyday actions: sign up, found a group, write, press, and move the clock."""

from dataclasses import asdict
from http import HTTPStatus
from typing import Annotated, Self

from aiohttp import web
from pydantic import Field, field_validator, model_validator

from liarpoker.playground.bot_api.content import MAX_CALLBACK_BYTES
from liarpoker.playground.control.exchange import (
    TELEGRAM,
    MessageText,
    Name,
    RequestModel,
    Title,
    failure,
    read_body,
)
from liarpoker.playground.control.views import chat_summary, user_summary
from liarpoker.playground.telegram import groups, people
from liarpoker.playground.telegram.model import AnonymousSender, ChatKind, Message, Role, Text
from liarpoker.playground.telegram.presses import ANSWER_WITHIN, PressAnswer
from liarpoker.playground.telegram.text import as_posted

LONGEST_SKIP = 366 * 24 * 3600

routes = web.RouteTableDef()


class NewUser(RequestModel):
    name: Name
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")] = "en"


class NewGroup(RequestModel):
    title: Title
    forum: bool = False
    basic: bool = False
    creator: int = people.USER_IDS_AFTER + 1
    startgroup: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,64}$")] | None = None

    @model_validator(mode="after")
    def _forums_are_supergroups(self) -> Self:
        if self.forum and self.basic:
            raise ValueError("a basic group cannot be a forum")
        return self


class NewMessage(RequestModel):
    user: int
    chat: int
    text: MessageText
    thread: int | None = None
    reply_to: int | None = None
    anonymous: AnonymousSender | None = None


class NewPress(RequestModel):
    user: int
    chat: int
    message_id: int = 0
    ephemeral_message_id: int | None = None
    data: str
    wait: Annotated[float, Field(ge=0, le=ANSWER_WITHIN)] = ANSWER_WITHIN

    @field_validator("data")
    @classmethod
    def _fits_a_button(cls, data: str) -> str:
        if not 1 <= len(data.encode()) <= MAX_CALLBACK_BYTES:
            raise ValueError(f"a button carries 1 to {MAX_CALLBACK_BYTES} bytes")
        return data

    @model_validator(mode="after")
    def _names_one_message(self) -> Self:
        if bool(self.message_id) == (self.ephemeral_message_id is not None):
            raise ValueError("give either message_id or ephemeral_message_id")
        return self


class ClockSkip(RequestModel):
    seconds: Annotated[float, Field(ge=0, le=LONGEST_SKIP)] | None = None


@routes.post("/users")
async def add_user(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewUser)
    return web.json_response(user_summary(telegram, people.sign_up(telegram, new.name, new.language)))


@routes.post("/groups")
async def add_group(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewGroup)
    date = await telegram.date()
    kind = ChatKind.GROUP if new.basic else ChatKind.SUPERGROUP
    chat = groups.found(telegram, new.title, telegram.world.user(new.creator), kind, forum=new.forum)
    groups.change_bot_role(telegram, chat, Role.MEMBER, date)
    if new.startgroup is not None:
        groups.add_by_link(telegram, chat, new.startgroup, date)
    return web.json_response(chat_summary(telegram, chat))


@routes.post("/send")
async def send(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewMessage)
    message = Message(
        telegram.world.user(new.user),
        await telegram.date(),
        text=as_posted(Text(new.text)),
        thread=new.thread,
        reply_to=new.reply_to,
        disguise=new.anonymous,
    )
    people.send(telegram, telegram.world.chat(new.chat), message)
    return web.json_response({"message_id": message.id, "heard": message.heard})


@routes.post("/press")
async def press(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewPress)
    chat, user = telegram.world.chat(new.chat), telegram.world.user(new.user)
    if new.ephemeral_message_id is None:
        pressed = people.press(telegram, chat, user, new.message_id, new.data)
    else:
        pressed = people.press_ephemeral(telegram, chat, user, new.ephemeral_message_id, new.data)
    await telegram.changes.until(lambda: pressed.answer, new.wait)
    return web.json_response(
        {"answered": pressed.answer is not None, **asdict(pressed.answer or PressAnswer())}
    )


@routes.post("/clock")
async def skip_ahead(request: web.Request) -> web.Response:
    skip = await read_body(request, ClockSkip)
    try:
        return web.json_response({"now": await request.app[TELEGRAM].clock.advance(skip.seconds)})
    except ConnectionError:
        return failure(HTTPStatus.SERVICE_UNAVAILABLE, "the game clock is not answering")
