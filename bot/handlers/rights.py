"""The bot is added to a group, or its rights there change."""

import asyncio
from contextlib import suppress

from aiogram.exceptions import AiogramError
from aiogram.types import ChatMemberRestricted, ChatMemberUnion, ChatMemberUpdated, ChatPermissions

from bot.delivery.chats import PrivateChat
from bot.handlers.talk import Services, Talk
from bot.render import access
from bot.render.access import Right
from bot.render.game import introduction
from bot.turns import pass_turn
from shared.model.wire import Venue

_FOR_NEWS_OF_AN_UPGRADE = 1.0
"""Seconds. A group that becomes a supergroup may first say that the bot was added, and only then why."""


async def on_change(update: ChatMemberUpdated, services: Services) -> None:
    """Being removed calls for nothing here: a game's courier finds that out, and tells its GMs."""
    old, new = update.old_chat_member, update.new_chat_member
    if not is_present(new):
        return
    chat, recent, is_new = update.chat.id, services.recent, not is_present(old)
    services.couriers.rights_changed(chat)
    talk = Talk(services, update.from_user, Venue(chat), "rights")
    if is_new:
        recent.note("added", chat, update.from_user.id)
    pass_turn()
    if is_new and update.chat.type == "supergroup" and services.sender.paced:
        await asyncio.sleep(_FOR_NEWS_OF_AN_UPGRADE)
    everyones = await _permissions(services, chat)
    if is_new and recent.has("upgraded", chat):
        return
    await talk.learn_languages()
    missing, missed = _missing(new, everyones), None if is_new else _missing(old, everyones)
    if missing == missed:
        return
    if Right.TEXT in missing:
        admin = PrivateChat(services.sender.bot, update.from_user.id)
        services.replies.send(admin, access.muted(talk.own_voice, update.chat.title or ""))
        return
    if is_new and not recent.has("linked", chat, update.from_user.id):
        talk.say(introduction(talk.voice, private=False))
    if missing or missed:
        talk.say(access.rights(talk.voice, missing))


def is_present(bot: ChatMemberUnion) -> bool:
    return bot.is_member if isinstance(bot, ChatMemberRestricted) else bot.status not in ("left", "kicked")


async def _permissions(services: Services, chat: int) -> ChatPermissions | None:
    """What the group allows its ordinary members."""
    with suppress(AiogramError):
        return (await services.sender.bot.get_chat(chat, request_timeout=5)).permissions
    return None


def _missing(bot: ChatMemberUnion, everyones: ChatPermissions | None) -> list[Right]:
    if bot.status == "administrator":
        return []
    limits = [each for each in (bot, everyones) if isinstance(each, ChatMemberRestricted | ChatPermissions)]
    allowed = {
        Right.TEXT: [each.can_send_messages for each in limits],
        Right.PHOTOS: [each.can_send_photos for each in limits],
        Right.DOCUMENTS: [each.can_send_documents for each in limits],
    }
    return [right for right, by_each in allowed.items() if False in by_each]
