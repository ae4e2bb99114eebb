"""The bot is added to a group, or its rights there change."""

from contextlib import suppress

from aiogram.exceptions import TelegramAPIError
from aiogram.types import ChatMemberRestricted, ChatMemberUnion, ChatMemberUpdated, ChatPermissions

from bot.delivery.chats import PrivateChat
from bot.handlers.talk import Services, Talk
from bot.render import access
from bot.render.access import Right
from bot.render.game import introduction
from shared.model.wire import Venue


async def on_change(update: ChatMemberUpdated, services: Services) -> None:
    """Being removed calls for nothing here: a game's courier finds that out, and tells its GMs."""
    old, new = update.old_chat_member, update.new_chat_member
    if not _is_present(new):
        return
    services.couriers.rights_changed(update.chat.id)
    talk = Talk(services, update.from_user, Venue(update.chat.id), "rights")
    await talk.learn_languages()
    everyones = await _permissions(services, update.chat.id)
    missing, missed = _missing(new, everyones), _missing(old, everyones) if _is_present(old) else None
    if missing == missed:
        return
    if Right.TEXT in missing:
        admin = PrivateChat(services.sender.bot, update.from_user.id)
        services.replies.send(admin, access.muted(talk.own_voice, update.chat.title or ""))
        return
    if missed is None:
        talk.say(introduction(talk.voice, private=False))
    if missing or missed:
        talk.say(access.rights(talk.voice, missing))


def _is_present(bot: ChatMemberUnion) -> bool:
    return bot.is_member if isinstance(bot, ChatMemberRestricted) else bot.status not in ("left", "kicked")


async def _permissions(services: Services, chat: int) -> ChatPermissions | None:
    """What the group allows its ordinary members."""
    with suppress(TelegramAPIError):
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
