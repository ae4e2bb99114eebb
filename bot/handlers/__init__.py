"""Updates become commands to the engine, and its answers go back to whoever asked."""

from contextlib import suppress

from aiogram import F, Router
from aiogram.types import CallbackQuery, Message, User

from bot.handlers import buttons, catalogue, rights
from bot.handlers.talk import Services, Talk, venue_of
from bot.handlers.throttle import Pace
from bot.handlers.typed.names import read_command
from bot.presses import unpack
from shared.client import EngineUnavailable
from shared.model.commands import LeftGroup
from shared.model.wire import ChatMoved, Venue


def create_router() -> Router:
    """Edited messages have no handler: an edit must never run a command."""
    router = Router()
    router.message.register(_on_upgrade, F.migrate_to_chat_id)
    router.message.register(_on_departure, F.left_chat_member)
    router.message.register(_on_topic_reopened, F.forum_topic_reopened.is_not(None))
    router.message.register(_on_message)
    router.callback_query.register(_on_press)
    router.my_chat_member.register(rights.on_change, F.chat.type.in_({"group", "supergroup"}))
    return router


async def _on_message(message: Message, services: Services) -> None:
    services.sender.note_message(message.chat.id)
    if message.from_user is None or message.forward_origin:
        return
    talk = _talk(services, message, message.from_user)
    name, text, addressee = read_command(message.text or "", catalogue.COMMANDS, private=talk.private)
    talk.mentions = {
        each.extract_from(message.text or ""): each.user.id for each in message.entities or () if each.user
    }
    if addressee not in ("", services.bot_name.lower()):
        return
    if not (talk.private or addressee or name):  # talk, or meant for another bot
        return
    if (pace := talk.pace()) is Pace.STILL_TOO_FAST:
        return
    await talk.learn_languages()
    if pace is Pace.TOO_FAST:
        talk.say_phrase("trouble.too_fast")
    elif not (name or talk.private):
        talk.say_phrase("trouble.unknown_command")
    elif message.sender_chat:
        talk.say_phrase("trouble.anonymous")
    else:
        try:
            await catalogue.run(talk, name, text if name else message.text or "", message.date.timestamp())
        except EngineUnavailable:
            talk.say_phrase("trouble.not_confirmed")


async def _on_press(query: CallbackQuery, services: Services) -> None:
    message = query.message
    if message is None:
        return
    venue = venue_of(message) if isinstance(message, Message) else Venue(message.chat.id)
    talk = Talk(services, query.from_user, venue, f"press:{query.id}", title=message.chat.title)
    await talk.learn_languages()
    talk.quoted = _quote_in(message) if isinstance(message, Message) else ""
    pop_up = await _answer(talk, query.data or "", message.message_id)
    await services.sender.pop_up(query.id, pop_up.text, alert=pop_up.alert, url=pop_up.url)


async def _answer(talk: Talk, data: str, message_id: int) -> buttons.PopUp:
    def trouble(key: str) -> buttons.PopUp:
        return buttons.PopUp(talk.own_voice.say(f"trouble.{key}"), alert=True)

    if talk.pace() is not Pace.FINE:
        return trouble("too_fast")
    try:
        press = unpack(data)
    except ValueError:
        return trouble("old_button")
    try:
        return await buttons.on_press(talk, press, message_id)
    except EngineUnavailable:
        return trouble("not_confirmed")


async def _on_topic_reopened(message: Message, services: Services) -> None:
    services.couriers.heard_from(message.chat.id)


async def _on_upgrade(message: Message, services: Services) -> None:
    if message.migrate_to_chat_id:
        await services.engine.chat_moved(ChatMoved(message.chat.id, message.migrate_to_chat_id))


async def _on_departure(message: Message, services: Services) -> None:
    if (leaver := message.left_chat_member) and not leaver.is_bot:
        with suppress(EngineUnavailable):  # the clocks deal with their absence anyway
            talk = _talk(services, message, leaver)
            await talk.learn_languages()
            await talk.ask(LeftGroup())


def _talk(services: Services, message: Message, user: User) -> Talk:
    name = f"{message.chat.id}:{message.message_id}"
    return Talk(
        services, user, venue_of(message), name, title=message.chat.title, reply_to=message.message_id
    )


def _quote_in(message: Message) -> str:
    quotes = (entity for entity in message.entities or () if entity.type == "blockquote")
    return next((entity.extract_from(message.text or "") for entity in quotes), "")
