"""What happens to a group: someone leaves it, a topic reopens, or it becomes a supergroup."""

from contextlib import suppress

from aiogram.types import ChatMemberUpdated, Message, Update, User

from bot.handlers.rights import is_present
from bot.handlers.talk import Services, Talk
from shared.client import EngineUnavailable
from shared.model.commands import LeftGroup
from shared.model.wire import ChatMoved


async def on_topic_reopened(message: Message, services: Services) -> None:
    services.couriers.heard_from(message.chat.id)


async def on_upgrade(message: Message, services: Services) -> None:
    """Both chats say so. The new one's word must be taken too, since its commands wait only for that."""
    here = message.chat.id
    move = ChatMoved(message.migrate_from_chat_id or here, message.migrate_to_chat_id or here)
    services.recent.note("upgraded", move.new)
    while True:  # Nobody could be asked to repeat it.
        with suppress(EngineUnavailable):
            await services.engine.chat_moved(move)
            services.tongues.forget(move.new)
            return


async def on_farewell(message: Message, services: Services) -> None:
    """Only small groups send this."""
    chat, leaver = message.chat.id, message.left_chat_member
    if leaver and not services.recent.has("status left", chat, leaver.id):
        services.recent.note("farewell", chat, leaver.id)
        await _depart(services, chat, leaver, f"{chat}:{message.message_id}")


async def on_status(update: ChatMemberUpdated, services: Services, event_update: Update) -> None:
    """Only a bot that is an admin gets this, in a group of any size."""
    chat, member = update.chat.id, update.new_chat_member.user
    has_left = is_present(update.old_chat_member) and not is_present(update.new_chat_member)
    if has_left and not services.recent.has("farewell", chat, member.id):
        services.recent.note("status left", chat, member.id)
        await _depart(services, chat, member, f"{chat}:update:{event_update.update_id}")


async def _depart(services: Services, chat: int, leaver: User, name: str) -> None:
    """From the game in each of the group's topics."""
    if leaver.is_bot:
        return
    with suppress(EngineUnavailable):  # the clocks deal with their absence anyway
        for venue in await services.engine.venues(chat):
            talk = Talk(services, leaver, venue, f"{name}:{venue.thread}")
            await talk.learn_languages()
            await talk.ask(LeftGroup())
