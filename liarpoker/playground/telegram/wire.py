"""The model as the Bot API spells it."""

import mimetypes

from liarpoker.playground.telegram.model import (
    Button,
    Chat,
    ChatKind,
    Entity,
    Json,
    Keyboard,
    Media,
    Message,
    Role,
    User,
)

_CHANNEL = {"id": -1002000000001, "type": "channel", "title": "A channel"}
_GRANTED_TO_ADMINS = ("manage_chat", "delete_messages", "restrict_members", "pin_messages", "manage_topics")
_WITHHELD_FROM_ADMINS = (
    *("be_edited", "manage_video_chats", "promote_members", "change_info", "invite_users"),
    *("post_stories", "edit_stories", "delete_stories", "send_welcome_messages"),
)
_WITHHELD_FROM_THE_MUTED = (
    *("send_messages", "send_audios", "send_documents", "send_photos", "send_videos", "send_video_notes"),
    *("send_voice_notes", "send_polls", "send_other_messages", "add_web_page_previews", "react_to_messages"),
    *("edit_tag", "change_info", "invite_users", "pin_messages", "manage_topics"),
)
_ROLE_FIELDS: dict[Role, Json] = {
    Role.CREATOR: {"is_anonymous": False},
    Role.ADMINISTRATOR: {
        "is_anonymous": False,
        **{f"can_{right}": True for right in _GRANTED_TO_ADMINS},
        **{f"can_{right}": False for right in _WITHHELD_FROM_ADMINS},
    },
    Role.RESTRICTED: {
        "is_member": True,
        "until_date": 0,
        **{f"can_{right}": False for right in _WITHHELD_FROM_THE_MUTED},
    },
    Role.KICKED: {"until_date": 0},
}


def present(fields: Json) -> Json:
    """Telegram leaves a field out rather than send null."""
    return {name: value for name, value in fields.items() if value is not None}


def user_json(user: User) -> Json:
    optional = present({"username": user.username, "language_code": user.language})
    return {"id": user.id, "is_bot": user.is_bot, "first_name": user.name, **optional}


def member_json(user: User, role: Role) -> Json:
    return {"user": user_json(user), "status": role.value, **_ROLE_FIELDS.get(role, {})}


def change_json(chat: Chat, member: User, old: Role, new: Role, by: User, date: int) -> Json:
    return {
        "chat": chat_json(chat),
        "from": user_json(by),
        "date": date,
        "old_chat_member": member_json(member, old),
        "new_chat_member": member_json(member, new),
    }


def chat_json(chat: Chat) -> Json:
    name = "first_name" if chat.is_private else "title"
    return present({"id": chat.id, "type": chat.kind.value, name: chat.title, "is_forum": chat.forum or None})


def entity_json(entity: Entity) -> Json:
    return present(_fields_of(entity) | {"user": user_json(entity.user) if entity.user else None})


def keyboard_json(keyboard: Keyboard) -> list[list[Json]]:
    return [[present(_fields_of(button)) for button in row] for row in keyboard]


def _fields_of(part: Entity | Button) -> Json:
    """`asdict` copies each value, which would cost more than all the rest of a message."""
    return {name: getattr(part, name) for name in part.__slots__}


def message_json(chat: Chat, message: Message) -> Json:
    # A message in a topic that replies to nothing arrives as a reply to the topic's first message.
    replied_to = chat.messages.get(message.reply_to or message.thread or 0)
    if replied_to is None or replied_to is message:
        return _bare_message_json(chat, message)
    return _bare_message_json(chat, message) | {"reply_to_message": _bare_message_json(chat, replied_to)}


def _bare_message_json(chat: Chat, message: Message) -> Json:
    senders = {None: None, "admin": chat_json(chat), "channel": _CHANNEL}
    fields = {
        "message_id": message.id,
        "from": user_json(message.sender),
        "sender_chat": senders[message.disguise],
        "chat": chat_json(chat),
        "date": message.date,
        "edit_date": message.edit_date,
        "reply_markup": {"inline_keyboard": keyboard_json(message.keyboard)} if message.keyboard else None,
    }
    return present(fields | _thread_json(chat, message) | _ephemeral_json(message) | _content_json(message))


def _ephemeral_json(message: Message) -> Json:
    if message.ephemeral is None:
        return {}
    return {
        "receiver_user": user_json(message.ephemeral.receiver),
        "ephemeral_message_id": message.ephemeral.id,
    }


def _thread_json(chat: Chat, message: Message) -> Json:
    if message.thread:
        return {"message_thread_id": message.thread, "is_topic_message": True}
    # Any reply in a supergroup has a thread id too, although there is no such topic to send to.
    return {"message_thread_id": message.reply_to} if chat.kind is ChatKind.SUPERGROUP else {}


def _content_json(message: Message) -> Json:
    if message.service:
        return message.service.fields
    entities = [entity_json(entity) for entity in message.text.entities] or None
    if message.media:
        return {"caption": message.text.plain or None, "caption_entities": entities} | _media_json(
            message.media
        )
    return {"text": message.text.plain, "entities": entities}


def _media_json(media: Media) -> Json:
    file = {"file_id": media.file_id, "file_unique_id": media.file_id[-16:], "file_size": media.size}
    if media.kind == "photo":
        return {"photo": [file | {"width": media.width, "height": media.height}]}
    mime_type, _ = mimetypes.guess_type(media.name)
    return {"document": present(file | {"file_name": media.name, "mime_type": mime_type})}
