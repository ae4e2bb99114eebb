"""What people do in a chat: write, edit, press buttons and start or block the bot."""

from liarpoker.playground.telegram import ephemeral
from liarpoker.playground.telegram.access import hears
from liarpoker.playground.telegram.errors import ImpossibleAction, NotFound
from liarpoker.playground.telegram.model import (
    AnonymousSender,
    Chat,
    ChatKind,
    Json,
    Message,
    Role,
    Text,
    User,
)
from liarpoker.playground.telegram.presses import Press
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.text import as_posted
from liarpoker.playground.telegram.wire import change_json, chat_json, message_json, user_json

USER_IDS_AFTER = 1000
STAND_INS: dict[AnonymousSender, User] = {
    "admin": User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True),
    "channel": User(136817688, "Channel", username="Channel_Bot", is_bot=True),
}


def sign_up(telegram: Telegram, name: str, language: str) -> User:
    world = telegram.world
    world.last_user = telegram.ids.after(world.last_user)
    user = User(USER_IDS_AFTER + world.last_user, name, language)
    world.users[user.id] = user
    world.chats[user.id] = Chat(user.id, ChatKind.PRIVATE, name, bot_role=Role.LEFT)
    return user


def send(telegram: Telegram, chat: Chat, message: Message) -> Message:
    _check_may_write(telegram, chat, message)
    if message.reply_to is not None:
        message.thread = find_message(chat, message.reply_to).thread
    if message.disguise:
        message.sender = STAND_INS[message.disguise]
    if chat.is_private:
        _start_bot(telegram, chat, message)
    return deliver(telegram, chat, message)


def deliver(telegram: Telegram, chat: Chat, message: Message) -> Message:
    telegram.post(chat, message)
    _tell_bot(telegram, "message", chat, message)
    return message


def edit(telegram: Telegram, chat: Chat, message_id: int, text: str, date: int) -> None:
    check_exists(chat)
    message = find_message(chat, message_id)
    if telegram.is_bots(message) or message.service:
        raise ImpossibleAction("only a person's message can be edited")
    message.text, message.edit_date = as_posted(Text(text)), date
    _tell_bot(telegram, "edited_message", chat, message)


def press(telegram: Telegram, chat: Chat, user: User, message_id: int, data: str) -> Press:
    _check_takes_part(telegram, chat, user)
    if 0 < message_id <= chat.last_message_id and message_id not in chat.messages:
        # The tap raced the message's deletion. Date 0 marks a message as inaccessible.
        pressed = {"message_id": message_id, "chat": chat_json(chat), "date": 0}
    elif telegram.is_bots(message := find_message(chat, message_id)):
        pressed = message_json(chat, message)
    else:
        raise ImpossibleAction("only the bot's messages have buttons")
    return _open_press(telegram, chat, user, pressed, data)


def press_ephemeral(telegram: Telegram, chat: Chat, user: User, ephemeral_id: int, data: str) -> Press:
    _check_takes_part(telegram, chat, user)
    message = chat.ephemeral_messages.get(ephemeral_id)
    if message is None or not ephemeral.is_shown(message, user):
        raise NotFound(f"{user.name} sees no ephemeral message {ephemeral_id} in chat {chat.id}")
    return _open_press(telegram, chat, user, message_json(chat, message), data)


def _open_press(telegram: Telegram, chat: Chat, user: User, pressed: Json, data: str) -> Press:
    opened = telegram.presses.open(user.id, chat.id)
    query = {"id": opened.id, "from": user_json(user), "chat_instance": str(chat.id), "data": data}
    telegram.updates.push("callback_query", query | {"message": pressed})
    return opened


def set_bot_role(telegram: Telegram, chat: Chat, role: Role, by: User, date: int) -> None:
    old_role, chat.bot_role = chat.bot_role, role
    if role is not old_role:
        telegram.updates.push("my_chat_member", change_json(chat, telegram.bot, old_role, role, by, date))


def find_message(chat: Chat, message_id: int) -> Message:
    if message_id not in chat.messages:
        raise NotFound(f"there is no message {message_id} in chat {chat.id}")
    return chat.messages[message_id]


def check_topic(chat: Chat, thread: int) -> None:
    if thread not in chat.topics:
        raise NotFound(f"there is no topic {thread} in chat {chat.id}")


def check_exists(chat: Chat) -> None:
    if chat.migrated_to:
        raise ImpossibleAction(f"the group has become supergroup {chat.migrated_to}")
    if chat.deleted:
        raise ImpossibleAction("the account was deleted" if chat.is_private else "the group was deleted")


def _check_takes_part(telegram: Telegram, chat: Chat, user: User) -> None:
    check_exists(chat)
    check_exists(telegram.world.chat(user.id))
    if not chat.role_of(user.id).is_present:
        raise ImpossibleAction(f"{user.name} is not in this chat")
    chat.roles.setdefault(user.id, Role.MEMBER)


def _check_may_write(telegram: Telegram, chat: Chat, message: Message) -> None:
    _check_takes_part(telegram, chat, message.sender)
    role = chat.role_of(message.sender.id)
    if role is Role.RESTRICTED:
        raise ImpossibleAction(f"{message.sender.name} is muted")
    if message.disguise and chat.kind is not ChatKind.SUPERGROUP:
        raise ImpossibleAction("only a supergroup has anonymous senders")
    if message.disguise == "admin" and not role.is_admin:
        raise ImpossibleAction(f"{message.sender.name} is not an admin")
    if message.thread is not None:
        check_topic(chat, message.thread)
        if chat.topics[message.thread].closed and not role.is_admin:
            raise ImpossibleAction("the topic is closed")


def _start_bot(telegram: Telegram, chat: Chat, message: Message) -> None:
    """Telegram reports the end of a block, but not the first start."""
    if chat.bot_role is Role.KICKED:
        set_bot_role(telegram, chat, Role.MEMBER, message.sender, message.date)
    chat.bot_role = Role.MEMBER


def _tell_bot(telegram: Telegram, kind: str, chat: Chat, message: Message) -> None:
    message.heard = hears(telegram, chat, message)
    if message.heard:
        telegram.updates.push(kind, message_json(chat, message))
