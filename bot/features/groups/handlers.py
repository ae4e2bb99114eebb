"""What happens to a group: the bot is added, its rights change, someone leaves, or it is upgraded."""

import asyncio
from contextlib import suppress

from aiogram.exceptions import AiogramError
from aiogram.types import (
    ChatMemberRestricted,
    ChatMemberUnion,
    ChatMemberUpdated,
    ChatPermissions,
    Message,
    Update,
    User,
)

from bot.chat_order import release_chat
from bot.delivery.chats import DirectChat
from bot.features.groups import screens
from bot.features.groups.screens import Permission
from bot.features.help.introduction import introduction
from bot.handling.context import BotServices, RequestContext
from shared.client import EngineUnavailable
from shared.model.commands import LeftGroup
from shared.model.wire import ChatMoved, Venue

_FOR_NEWS_OF_AN_UPGRADE = 1.0
"""Seconds. A group that becomes a supergroup may first say that the bot was added, and only then why."""


async def on_topic_reopened(message: Message, services: BotServices) -> None:
    services.workers.heard_from(message.chat.id)


async def on_upgrade(message: Message, services: BotServices) -> None:
    """Both chats say so. The new one's word must be taken too, since its commands wait only for that."""
    here = message.chat.id
    move = ChatMoved(message.migrate_from_chat_id or here, message.migrate_to_chat_id or here)
    services.recent.note("upgraded", move.new)
    while True:  # Nobody could be asked to repeat it.
        with suppress(EngineUnavailable):
            await services.engine.chat_moved(move)
            services.languages.forget(move.new)
            return


async def on_farewell(message: Message, services: BotServices) -> None:
    """Only small groups send this."""
    chat, leaver = message.chat.id, message.left_chat_member
    if leaver and not services.recent.has("status left", chat, leaver.id):
        services.recent.note("farewell", chat, leaver.id)
        await _depart(services, chat, leaver, f"{chat}:{message.message_id}")


async def on_status(update: ChatMemberUpdated, services: BotServices, event_update: Update) -> None:
    """Only a bot that is an admin gets this, in a group of any size."""
    chat, member = update.chat.id, update.new_chat_member.user
    has_left = _is_present(update.old_chat_member) and not _is_present(update.new_chat_member)
    if has_left and not services.recent.has("farewell", chat, member.id):
        services.recent.note("status left", chat, member.id)
        await _depart(services, chat, member, f"{chat}:update:{event_update.update_id}")


async def _depart(services: BotServices, chat: int, leaver: User, name: str) -> None:
    """From the game in each of the group's topics, and from its club."""
    if leaver.is_bot:
        return
    with suppress(EngineUnavailable):  # the clocks deal with their absence anyway
        for venue in await services.engine.venues(chat) or [Venue(chat)]:
            ctx = RequestContext(services, leaver, venue, f"{name}:{venue.thread}")
            await ctx.learn_languages()
            await ctx.ask(LeftGroup())


async def on_own_status(update: ChatMemberUpdated, services: BotServices) -> None:
    """Being removed calls for nothing here: a game's delivery finds that out, and tells its GMs."""
    old, new = update.old_chat_member, update.new_chat_member
    if not _is_present(new):
        return
    chat, recent, is_new = update.chat.id, services.recent, not _is_present(old)
    services.workers.rights_changed(chat)
    ctx = RequestContext(services, update.from_user, Venue(chat), "rights")
    if is_new:
        recent.note("added", chat, update.from_user.id)
    release_chat()
    if is_new and update.chat.type == "supergroup" and services.sender.paced:
        await asyncio.sleep(_FOR_NEWS_OF_AN_UPGRADE)
    everyones = await _permissions(services, chat)
    if is_new and recent.has("upgraded", chat):
        return
    await ctx.learn_languages()
    missing, missed = _missing(new, everyones), None if is_new else _missing(old, everyones)
    if missing == missed:
        return
    if Permission.TEXT in missing:
        admin = DirectChat(services.sender.bot, update.from_user.id)
        services.replies.send(admin, screens.muted(ctx.own_fmt, update.chat.title or ""))
        return
    if is_new and not recent.has("linked", chat, update.from_user.id):
        ctx.say(introduction(ctx.fmt, direct=False))
    if missing or missed:
        ctx.say(screens.rights(ctx.fmt, missing))


def _is_present(bot: ChatMemberUnion) -> bool:
    return bot.is_member if isinstance(bot, ChatMemberRestricted) else bot.status not in ("left", "kicked")


async def _permissions(services: BotServices, chat: int) -> ChatPermissions | None:
    """What the group allows its ordinary members."""
    with suppress(AiogramError):
        return (await services.sender.bot.get_chat(chat, request_timeout=5)).permissions
    return None


def _missing(bot: ChatMemberUnion, everyones: ChatPermissions | None) -> list[Permission]:
    if bot.status == "administrator":
        return []
    limits = [each for each in (bot, everyones) if isinstance(each, ChatMemberRestricted | ChatPermissions)]
    allowed = {
        Permission.TEXT: [each.can_send_messages for each in limits],
        Permission.PHOTOS: [each.can_send_photos for each in limits],
        Permission.DOCUMENTS: [each.can_send_documents for each in limits],
    }
    return [right for right, by_each in allowed.items() if False in by_each]
