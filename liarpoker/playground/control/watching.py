"""Looking without touching: a chat, the bot's traffic, a file, and all that the page shows."""

from typing import Annotated
from urllib.parse import quote

from aiohttp import web
from pydantic import Field

from liarpoker.playground.control.exchange import BOT_API, CHAT, TELEGRAM, RequestModel, chat_in, read_query
from liarpoker.playground.control.views import chat_summary, message_view, pane_view, user_summary
from liarpoker.playground.telegram import ephemeral
from liarpoker.playground.telegram.errors import NotFound
from liarpoker.playground.telegram.model import Json
from liarpoker.playground.telegram.server import Telegram

SCREEN_POLL_SECONDS = 20

routes = web.RouteTableDef()


class EphemeralQuery(RequestModel):
    user: int


class TrafficQuery(RequestModel):
    after: int = 0
    wait: Annotated[float, Field(ge=0, le=SCREEN_POLL_SECONDS)] = 0


class ScreenQuery(RequestModel):
    user: int | None = None
    group: int | None = None
    thread: int | None = None
    after: int | None = None


@routes.get(CHAT)
async def show_chat(request: web.Request) -> web.Response:
    chat = chat_in(request)
    messages = [message_view(message) for message in chat.messages.values()]
    return web.json_response(chat_summary(request.app[TELEGRAM], chat) | {"messages": messages})


@routes.get(CHAT + "/ephemeral")
async def show_ephemeral_messages(request: web.Request) -> web.Response:
    telegram, chat = request.app[TELEGRAM], chat_in(request)
    user = telegram.world.user(read_query(request, EphemeralQuery).user)
    messages = [message_view(message) for message in ephemeral.shown_to(chat, user)]
    return web.json_response(chat_summary(telegram, chat) | {"messages": messages})


@routes.get("/traffic")
async def show_traffic(request: web.Request) -> web.Response:
    traffic, since = request.app[BOT_API].traffic, read_query(request, TrafficQuery)
    await request.app[TELEGRAM].changes.until(lambda: traffic.count > since.after, since.wait)
    return web.json_response({"calls": traffic.after(since.after)})


@routes.get("/status")
async def show_status(request: web.Request) -> web.Response:
    telegram, bot_api = request.app[TELEGRAM], request.app[BOT_API]
    status = {
        "pending_updates": len(telegram.updates.pending()),
        "polling": telegram.updates.is_polled,
        "calls": bot_api.traffic.count,
        "faults": sum(fault.count for fault in bot_api.faults.waiting),
        "bot_id": telegram.bot.id,
    }
    return web.json_response(status)


@routes.get("/files/{file_id}")
async def download(request: web.Request) -> web.Response:
    telegram = request.app[TELEGRAM]
    media = telegram.world.media.get(request.match_info["file_id"])
    if media is None:
        raise NotFound("there is no such file, or it is too old")
    content = telegram.files.read(media)
    if media.kind == "photo":
        return web.Response(body=content, content_type="image/png" if b"PNG" in content[:4] else "image/jpeg")
    attachment = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(media.name, safe='')}"}
    return web.Response(body=content, content_type="application/octet-stream", headers=attachment)


@routes.get("/screen")
async def show_screen(request: web.Request) -> web.Response:
    """A long poll: with `after`, waits until the revision is a different one."""
    telegram, screen = request.app[TELEGRAM], read_query(request, ScreenQuery)
    if screen.after is not None:
        await telegram.changes.after(screen.after, SCREEN_POLL_SECONDS)
    now = await telegram.clock.now()
    return web.json_response({"now": now} | _screen_view(telegram, screen))


def _screen_view(telegram: Telegram, screen: ScreenQuery) -> Json:
    """A page may remember a user or group that is gone, so those fall back to the first and the newest."""
    world = telegram.world
    user = world.users.get(screen.user or 0) or next(iter(world.users.values()))
    all_groups = [chat for chat in world.chats.values() if not chat.is_private]
    groups = {chat.id: chat for chat in all_groups if not (chat.deleted or chat.migrated_to)}
    group = groups.get(screen.group or 0) or [*all_groups, *groups.values()][-1]
    return {
        "revision": telegram.changes.revision,
        "bot": {"id": telegram.bot.id, "name": telegram.bot.name, "username": telegram.bot.username},
        "menu_button": world.menu_button,
        "user": user.id,
        "users": [user_summary(telegram, known) for known in world.users.values()],
        "groups": [chat_summary(telegram, chat) for chat in groups.values()],
        "group": pane_view(telegram, group, user, screen.thread),
        "private": pane_view(telegram, world.chat(user.id), user, None),
    }
