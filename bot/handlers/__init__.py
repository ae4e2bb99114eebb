"""Updates become commands to the engine, and its answers go back to whoever asked."""

from aiogram import F, Router
from aiogram.types import CallbackQuery, Chat, Message, User

from bot.handlers import buttons, catalogue, groups, rights
from bot.handlers.talk import Services, Talk, venue_of
from bot.handlers.throttle import Pace
from bot.handlers.typed.names import read_command
from bot.presses import unpack
from bot.turns import pass_turn
from shared.client import EngineUnavailable
from shared.model.wire import Venue


def create_router() -> Router:
    """Edited messages have no handler: an edit must never run a command."""
    router = Router()
    router.message.register(groups.on_upgrade, F.migrate_to_chat_id | F.migrate_from_chat_id)
    router.message.register(groups.on_farewell, F.left_chat_member)
    router.message.register(groups.on_topic_reopened, F.forum_topic_reopened.is_not(None))
    router.message.register(_on_message)
    router.callback_query.register(_on_press)
    router.my_chat_member.register(rights.on_change, F.chat.type.in_({"group", "supergroup"}))
    router.chat_member.register(groups.on_status)
    return router


async def _on_message(message: Message, services: Services) -> None:
    services.sender.note_message(message.chat.id, message.message_id)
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
    if name == "start" and text and not talk.private and _follows_the_greeting(talk):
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
        sent_at = message.date.timestamp() + services.skew.seconds
        try:
            await catalogue.run(talk, name, text if name else message.text or "", sent_at)
        except EngineUnavailable:
            talk.say_phrase("trouble.not_confirmed")


async def _on_press(query: CallbackQuery, services: Services) -> None:
    message = query.message
    if message is None:
        return
    venue = venue_of(message) if isinstance(message, Message) else Venue(message.chat.id)
    talk = Talk(services, query.from_user, venue, f"press:{query.id}", title=message.chat.title)
    talk.topics_are_off = _has_no_topics(message.chat)
    await talk.learn_languages()
    talk.quoted = _quote_in(message) if isinstance(message, Message) else ""
    pop_up = await _answer(talk, query.data or "", message.message_id)
    pass_turn()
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


def _follows_the_greeting(talk: Talk) -> bool:
    """A link that adds the bot also sends it /start, and one introduction is enough."""
    recent, adder = talk.services.recent, (talk.chat.venue.chat, talk.person.telegram_id)
    if recent.has("added", *adder):
        return True
    recent.note("linked", *adder)
    return False


def _talk(services: Services, message: Message, user: User) -> Talk:
    name = f"{message.chat.id}:{message.message_id}"
    talk = Talk(
        services, user, venue_of(message), name, title=message.chat.title, reply_to=message.message_id
    )
    talk.topics_are_off = _has_no_topics(message.chat)
    return talk


def _has_no_topics(chat: Chat) -> bool:
    return chat.type == "supergroup" and not chat.is_forum


def _quote_in(message: Message) -> str:
    quotes = (entity for entity in message.entities or () if entity.type == "blockquote")
    return next((entity.extract_from(message.text or "") for entity in quotes), "")
