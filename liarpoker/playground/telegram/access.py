"""Where the bot may go and what it may hear."""

from liarpoker.playground.telegram.errors import BadRequest, Forbidden
from liarpoker.playground.telegram.model import Chat, Entity, Media, Message, Role
from liarpoker.playground.telegram.server import BOT_USERNAME, Telegram


def reach(telegram: Telegram, chat_id: int) -> Chat:
    """The chat, if the bot can act in it."""
    chat = telegram.world.chats.get(chat_id)
    if chat is None:
        raise BadRequest("chat not found")
    if chat.migrated_to:
        raise BadRequest("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to)
    if chat.deleted:
        raise Forbidden("user is deactivated" if chat.is_private else "the group chat was deleted")
    if not chat.bot_role.is_present:
        raise Forbidden(_why_shut_out(chat))
    return chat


def _why_shut_out(chat: Chat) -> str:
    was_kicked = chat.bot_role is Role.KICKED
    if chat.is_private:
        return "bot was blocked by the user" if was_kicked else "bot can't initiate conversation with a user"
    return f"bot {'was kicked from' if was_kicked else 'is not a member of'} the {chat.kind} chat"


def check_may_send(chat: Chat, thread: int | None, media: Media | None) -> None:
    if chat.restriction:
        raise BadRequest(chat.restriction)
    if chat.bot_role is Role.RESTRICTED or (media and not (chat.allows_media or chat.bot_role.is_admin)):
        what = f"{media.kind}s" if media else "text messages"
        raise BadRequest(f"not enough rights to send {what} to the chat")
    if thread is None:
        return
    if thread not in chat.topics:
        raise BadRequest("message thread not found")
    if chat.topics[thread].closed and not chat.bot_role.is_admin:
        raise BadRequest("TOPIC_CLOSED")


def hears(telegram: Telegram, chat: Chat, message: Message) -> bool:
    """Privacy mode."""
    if not chat.bot_role.is_present:
        return False
    if chat.is_private or chat.bot_role.is_admin or message.service or not telegram.world.privacy_mode:
        return True
    if telegram.is_bots(chat.messages.get(message.reply_to or 0)):
        return True
    command, _, addressee = _leading_command(message).partition("@")
    return addressee.lower() == BOT_USERNAME if addressee else bool(command) and chat.bot_posted_last


def _leading_command(message: Message) -> str:
    match message.text.entities:
        case (Entity(type="bot_command", offset=0, length=length), *_):
            return message.text.plain[:length]
    return ""
