"""Everything that can happen to a bot without its asking.

These requests are under `/api`. The fields of a JSON body follow its path, and `?` marks an optional one.

    POST /users/{id}/block, /unblock        the user blocks or unblocks the bot
    POST /users/{id}/deactivate             the account is deleted
    POST /users/{id}/restart                their app loses its ephemeral messages, and shows no edit of them
    POST /chats/{id}/bot status             the bot becomes administrator, member, restricted, left or kicked
    POST /chats/{id}/permissions media      ordinary members may send photos and files, or may not
    POST /chats/{id}/restriction reason     every send there is a 400 with these words, until they are null
    POST /chats/{id}/members/{user} status  a user's status changes
    POST /chats/{id}/upgrade                a basic group becomes a supergroup, whose `id` is in the answer
    POST /chats/{id}/other-bot              bare commands stop arriving until this bot posts again
    DELETE /chats/{id}                      the group is deleted
    POST /chats/{id}/messages/{message}/edit text
    DELETE /chats/{id}/messages/{message}   the bot is not told
    POST /chats/{id}/topics/{thread}/close, /reopen
    DELETE /chats/{id}/topics/{thread}      a topic is deleted with its messages
    DELETE /chats/{id}/topics               topics are switched off
    POST /privacy on                        the bot's privacy mode is switched on or off
    POST /old-server on                     ephemeral messages go to everyone, and their methods are 404
    DELETE /token                           the token is revoked until the playground restarts
    POST /latency seconds                   every Bot API call takes so much longer
    POST /faults status, reason?, count?, retry_after?, method?, chat?, carried_out?
    DELETE /faults                          the remaining faults are cancelled

`POST /faults` makes the next `count` matching calls fail with `status` 400, 403, 429, 500, 502, 503 or 504.
With `carried_out` they take effect first. `getUpdates` fails only if `method` names it.
"""

from typing import Annotated, Literal

from aiohttp import web
from pydantic import Field, field_validator

from liarpoker.playground.bot_api.catalogue import method_named, spelt_properly
from liarpoker.playground.bot_api.faults import InjectedFault
from liarpoker.playground.control.exchange import (
    BOT_API,
    CHAT,
    MESSAGE,
    TELEGRAM,
    TOPIC,
    USER,
    MessageText,
    RequestModel,
    Title,
    chat_in,
    done,
    read_body,
)
from liarpoker.playground.control.views import chat_summary
from liarpoker.playground.telegram import ephemeral, groups, people
from liarpoker.playground.telegram.errors import ImpossibleAction
from liarpoker.playground.telegram.model import Chat, Role

routes = web.RouteTableDef()


class NewStatus(RequestModel):
    status: Literal["administrator", "member", "restricted", "left", "kicked"]


class NewPermissions(RequestModel):
    media: bool


class NewRestriction(RequestModel):
    reason: Title | None


class NewSetting(RequestModel):
    on: bool


class NewLatency(RequestModel):
    seconds: Annotated[float, Field(ge=0, le=60)]


class NewText(RequestModel):
    text: MessageText


class NewTopic(RequestModel):
    name: Title


class NewFault(RequestModel):
    status: Literal[400, 403, 429, 500, 502, 503, 504]
    count: Annotated[int, Field(ge=1)] = 1
    retry_after: Annotated[int, Field(ge=1)] = 1
    method: str | None = None
    chat: int | None = None
    carried_out: bool = False
    reason: str = ""

    @field_validator("method")
    @classmethod
    def _is_known(cls, method: str | None) -> str | None:
        if method is not None and method_named(method) is None:
            raise ValueError("the playground has no such method")
        return method and spelt_properly(method)


@routes.post(USER + "/{change:block|unblock}")
async def block(request: web.Request) -> web.Response:
    telegram = request.app[TELEGRAM]
    user = telegram.world.user(int(request.match_info["user"]))
    role = Role.KICKED if request.match_info["change"] == "block" else Role.MEMBER
    people.set_bot_role(telegram, telegram.world.chat(user.id), role, user, await telegram.date())
    return done()


@routes.post(USER + "/deactivate")
async def deactivate(request: web.Request) -> web.Response:
    world = request.app[TELEGRAM].world
    world.chat(world.user(int(request.match_info["user"])).id).deleted = True
    return done()


@routes.post(USER + "/restart")
async def restart_app(request: web.Request) -> web.Response:
    world = request.app[TELEGRAM].world
    ephemeral.vanish(world, world.user(int(request.match_info["user"])))
    return done()


@routes.post(CHAT + "/bot")
async def change_bot_status(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewStatus)
    date = await telegram.date()
    groups.change_bot_role(telegram, _group_in(request), Role(new.status), date)
    return done()


@routes.post(CHAT + "/permissions")
async def change_permissions(request: web.Request) -> web.Response:
    """Telegram sends the bot no update for this."""
    new = await read_body(request, NewPermissions)
    _group_in(request).allows_media = new.media
    return done()


@routes.post(CHAT + "/restriction")
async def restrict(request: web.Request) -> web.Response:
    chat_in(request).restriction = (await read_body(request, NewRestriction)).reason
    return done()


@routes.post(CHAT + "/members/{user:[0-9]{1,19}}")
async def change_member_status(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewStatus)
    user, date = telegram.world.user(int(request.match_info["user"])), await telegram.date()
    groups.change_role(telegram, _group_in(request), user, Role(new.status), date)
    return done()


@routes.post(CHAT + "/other-bot")
async def let_another_bot_post(request: web.Request) -> web.Response:
    _group_in(request).bot_posted_last = False
    return done()


@routes.post(CHAT + "/upgrade")
async def upgrade(request: web.Request) -> web.Response:
    telegram = request.app[TELEGRAM]
    date = await telegram.date()
    return web.json_response(chat_summary(telegram, groups.upgrade(telegram, _group_in(request), date)))


@routes.delete(CHAT)
async def delete_group(request: web.Request) -> web.Response:
    _group_in(request).deleted = True
    return done()


@routes.post(MESSAGE + "/edit")
async def edit_message(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewText)
    people.edit(
        telegram, chat_in(request), int(request.match_info["message"]), new.text, await telegram.date()
    )
    return done()


@routes.delete(MESSAGE)
async def delete_message(request: web.Request) -> web.Response:
    chat = chat_in(request)
    chat.remove(people.find_message(chat, int(request.match_info["message"])).id)
    return done()


@routes.post(CHAT + "/topics")
async def open_topic(request: web.Request) -> web.Response:
    telegram, new = request.app[TELEGRAM], await read_body(request, NewTopic)
    date = await telegram.date()
    return web.json_response({"thread": groups.open_topic(telegram, _group_in(request), new.name, date)})


@routes.post(TOPIC + "/{change:close|reopen}")
async def close_topic(request: web.Request) -> web.Response:
    telegram, thread = request.app[TELEGRAM], int(request.match_info["thread"])
    date, closed = await telegram.date(), request.match_info["change"] == "close"
    groups.set_topic_closed(telegram, _group_in(request), thread, date, closed=closed)
    return done()


@routes.delete(TOPIC)
async def delete_topic(request: web.Request) -> web.Response:
    groups.delete_topic(_group_in(request), int(request.match_info["thread"]))
    return done()


@routes.delete(CHAT + "/topics")
async def switch_topics_off(request: web.Request) -> web.Response:
    groups.switch_topics_off(_group_in(request))
    return done()


@routes.post("/privacy")
async def set_privacy_mode(request: web.Request) -> web.Response:
    request.app[TELEGRAM].world.privacy_mode = (await read_body(request, NewSetting)).on
    return done()


@routes.post("/old-server")
async def set_old_server(request: web.Request) -> web.Response:
    request.app[TELEGRAM].world.old_server = (await read_body(request, NewSetting)).on
    return done()


@routes.delete("/token")
async def revoke_token(request: web.Request) -> web.Response:
    request.app[BOT_API].revoked = True
    return done()


@routes.post("/latency")
async def set_latency(request: web.Request) -> web.Response:
    request.app[BOT_API].latency = (await read_body(request, NewLatency)).seconds
    return done()


@routes.post("/faults")
async def order_fault(request: web.Request) -> web.Response:
    new = await read_body(request, NewFault)
    request.app[BOT_API].faults.waiting.append(InjectedFault(**new.model_dump()))
    return done()


@routes.delete("/faults")
async def cancel_faults(request: web.Request) -> web.Response:
    request.app[BOT_API].faults.waiting.clear()
    return done()


def _group_in(request: web.Request) -> Chat:
    chat = chat_in(request)
    if chat.is_private:
        raise ImpossibleAction(f"chat {chat.id} is not a group")
    people.check_exists(chat)
    return chat
