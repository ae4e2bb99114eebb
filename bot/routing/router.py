"""Updates become commands to the engine, and its answers go back to whoever asked."""

from time import monotonic

from aiogram import F, Router
from aiogram.types import CallbackQuery, Chat, Message, User

from bot.chat_order import release_chat
from bot.delivery.chats import EphemeralMessage
from bot.features.groups import handlers as groups
from bot.handling.context import BotServices, PopUp, RequestContext, venue_of
from bot.parsing.names import read_command
from bot.presses import unpack
from bot.render.screen import Screen
from bot.routing import buttons, catalogue
from shared.client import EngineUnavailable
from shared.model.units import Seconds
from shared.model.wire import Venue
from shared.throttle import RateCheck, Throttle


def create_router() -> Router:
    """Edited messages have no handler: an edit must never run a command."""
    router = Router()
    router.message.register(groups.on_upgrade, F.migrate_to_chat_id | F.migrate_from_chat_id)
    router.message.register(groups.on_farewell, F.left_chat_member)
    router.message.register(groups.on_topic_reopened, F.forum_topic_reopened.is_not(None))
    router.message.register(_on_message)
    router.callback_query.register(_on_press)
    router.my_chat_member.register(groups.on_own_status, F.chat.type.in_({"group", "supergroup"}))
    router.chat_member.register(groups.on_status)
    return router


async def _on_message(message: Message, services: BotServices) -> None:
    services.sender.note_message(message.chat.id, message.message_id)
    if message.from_user is None or message.forward_origin:
        return
    ctx = _context(services, message, message.from_user)
    name, text, addressee = read_command(message.text or "", catalogue.COMMANDS, direct=ctx.direct)
    ctx.mentions = {
        each.extract_from(message.text or ""): each.user.id for each in message.entities or () if each.user
    }
    if addressee not in ("", services.bot_name.lower()):
        return
    if not (ctx.direct or addressee or name):  # talk, or meant for another bot
        return
    if name == "start" and text and not ctx.direct and _follows_the_greeting(ctx):
        return
    if (rate := _count(ctx, services.typing, message.date.timestamp())) is RateCheck.STILL_TOO_FAST:
        return
    await ctx.learn_languages()
    if rate is RateCheck.TOO_FAST:
        ctx.say_phrase("trouble.too_fast")
    elif not (name or ctx.direct):
        ctx.say_phrase("trouble.unknown_command")
    elif message.sender_chat:
        ctx.say_phrase("trouble.anonymous")
    else:
        sent_at = message.date.timestamp() + services.skew.seconds
        try:
            await catalogue.run(ctx, name, text if name else message.text or "", sent_at)
        except EngineUnavailable:
            services.replies.warn(ctx.chat, Screen(ctx.fmt.say("trouble.not_confirmed")), message.message_id)


async def _on_press(query: CallbackQuery, services: BotServices) -> None:
    message = query.message
    if message is None:
        return
    venue = venue_of(message) if isinstance(message, Message) else Venue(message.chat.id)
    ctx = RequestContext(services, query.from_user, venue, f"press:{query.id}", title=message.chat.title)
    ctx.topics_are_off, ctx.press_id = _has_no_topics(message.chat), query.id
    if isinstance(message, Message) and not ctx.direct:
        ctx.ephemeral = EphemeralMessage.of(ctx.chat, message, query.from_user.id)
    await ctx.learn_languages()
    ctx.posted_at = message.date.timestamp() + services.skew.seconds if isinstance(message, Message) else 0
    ctx.quoted = _quote_in(message) if isinstance(message, Message) else ""
    pop_up = await _answer(ctx, query.data or "", message.message_id)
    release_chat()
    await services.sender.pop_up(query.id, pop_up.text, alert=pop_up.alert, url=pop_up.url)


async def _answer(ctx: RequestContext, data: str, message_id: int) -> PopUp:
    def alert(key: str) -> PopUp:
        return PopUp(ctx.own_fmt.say(key), alert=True)

    if _count(ctx, ctx.services.pressing, monotonic()) is not RateCheck.FINE:
        return alert("trouble.too_fast")
    try:
        press = unpack(data)
    except ValueError:
        return alert("refusal.old_button")
    try:
        return await buttons.on_press(ctx, press, message_id)
    except EngineUnavailable:
        return alert("trouble.not_confirmed")


def _count(ctx: RequestContext, throttle: Throttle, sent_at: Seconds) -> RateCheck:
    """The playground lifts the limit together with Telegram's."""
    return throttle.note(ctx.person.telegram_id, sent_at) if ctx.services.sender.paced else RateCheck.FINE


def _follows_the_greeting(ctx: RequestContext) -> bool:
    """A link that adds the bot also sends it /start, and one introduction is enough."""
    recent, adder = ctx.services.recent, (ctx.chat.venue.chat, ctx.person.telegram_id)
    if recent.has("added", *adder):
        return True
    recent.note("linked", *adder)
    return False


def _context(services: BotServices, message: Message, user: User) -> RequestContext:
    name = f"{message.chat.id}:{message.message_id}"
    ctx = RequestContext(
        services, user, venue_of(message), name, title=message.chat.title, reply_to=message.message_id
    )
    ctx.topics_are_off = _has_no_topics(message.chat)
    return ctx


def _has_no_topics(chat: Chat) -> bool:
    return chat.type == "supergroup" and not chat.is_forum


def _quote_in(message: Message) -> str:
    quotes = (entity for entity in message.entities or () if entity.type == "blockquote")
    return next((entity.extract_from(message.text or "") for entity in quotes), "")
