"""The model as the control API spells it."""

from dataclasses import asdict

from liarpoker.playground.telegram import ephemeral
from liarpoker.playground.telegram.menus import menu_for
from liarpoker.playground.telegram.model import Chat, Json, Message, User
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.wire import entity_json, keyboard_json

MESSAGES_ON_SCREEN = 200


def user_summary(telegram: Telegram, user: User) -> Json:
    chat = telegram.world.chat(user.id)
    last_message_id = next(reversed(chat.messages), 0)
    return {"id": user.id, "name": user.name, "language": user.language, "last_message_id": last_message_id}


def chat_summary(telegram: Telegram, chat: Chat) -> Json:
    return {
        "id": chat.id,
        "type": chat.kind,
        "title": chat.title,
        "forum": chat.forum,
        "topics": [{"thread": thread, **asdict(topic)} for thread, topic in chat.topics.items()],
        "members": sum(chat.role_of(user).is_present for user in telegram.world.users),
        "bot_status": chat.bot_role,
        "bot_messages": sum(map(telegram.is_bots, chat.messages.values())),
        "pinned": chat.pinned,
    }


def message_view(message: Message) -> Json:
    return {
        "message_id": message.id,
        "from_id": message.sender.id,
        "from_name": message.sender.name,
        "date": message.date,
        "edit_date": message.edit_date,
        "text": message.text.plain,
        "entities": [entity_json(entity) for entity in message.text.entities],
        "buttons": keyboard_json(message.keyboard),
        "media": asdict(message.media) if message.media else None,
        "service": message.service.label if message.service else None,
        "thread": message.thread,
        "reply_to": message.reply_to,
        "silent": message.silent,
        "heard": message.heard,
        **({"ephemeral_message_id": message.ephemeral.id} if message.ephemeral else {}),
    }


def pane_view(telegram: Telegram, chat: Chat, user: User, thread: int | None) -> Json:
    """One chat, or one topic of it, as `user` has it on screen."""
    thread = thread if thread in chat.topics else None
    messages = [message for message in ephemeral.among_the_rest(chat, user) if message.thread == thread]
    pin = chat.latest_pin()
    return chat_summary(telegram, chat) | {
        "thread": thread,
        "messages": [message_view(message) for message in messages[-MESSAGES_ON_SCREEN:]],
        "pin": message_view(pin) if pin and pin.thread == thread else None,
        "commands": list(menu_for(telegram.world.menus, chat, user).items()),
    }
