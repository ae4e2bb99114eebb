"""What happens to a group: its founding, its members, its topics and its upgrade."""

from liarpoker.playground.telegram.errors import ImpossibleAction
from liarpoker.playground.telegram.model import (
    Chat,
    ChatKind,
    Json,
    Message,
    Role,
    ServiceMessage,
    Text,
    Topic,
    User,
)
from liarpoker.playground.telegram.people import check_topic, deliver, set_bot_role
from liarpoker.playground.telegram.server import BOT_USERNAME, Telegram
from liarpoker.playground.telegram.text import as_posted
from liarpoker.playground.telegram.wire import change_json, message_json, user_json

_IDS_BELOW = {ChatKind.GROUP: -4_000_000_000, ChatKind.SUPERGROUP: -1_001_000_000_000}
_TOPIC_BLUE = 0x6FB9F0


def found(telegram: Telegram, title: str, creator: User, kind: ChatKind, *, forum: bool = False) -> Chat:
    """A new group, as yet without the bot."""
    world = telegram.world
    world.last_group = telegram.ids.after(world.last_group)
    chat = Chat(
        _IDS_BELOW[kind] - world.last_group, kind, title, Role.LEFT, forum, {creator.id: Role.CREATOR}
    )
    # Id 1 belongs to a forum's General topic, so no other topic may get it.
    chat.last_message_id = 1 if forum else 0
    world.chats[chat.id] = chat
    return chat


def creator_of(telegram: Telegram, chat: Chat) -> User:
    return next(telegram.world.user(user_id) for user_id, role in chat.roles.items() if role is Role.CREATOR)


def change_bot_role(telegram: Telegram, chat: Chat, role: Role, date: int) -> None:
    creator, old_role = creator_of(telegram, chat), chat.bot_role
    set_bot_role(telegram, chat, role, creator, date)
    if role.is_present == old_role.is_present:
        return
    message = telegram.post(chat, Message(creator, date, service=_arrival_or_exit(telegram.bot, role)))
    telegram.updates.push("message", message_json(chat, message))


def change_role(telegram: Telegram, chat: Chat, user: User, role: Role, date: int) -> None:
    old_role = chat.role_of(user.id)
    if old_role is Role.CREATOR:
        _pass_on(telegram, chat, user)
    chat.roles[user.id] = role
    by = user if role is Role.LEFT or not old_role.is_present else creator_of(telegram, chat)
    if role is not old_role and chat.bot_role.is_admin:
        telegram.updates.push("chat_member", change_json(chat, user, old_role, role, by, date))
    if role.is_present != old_role.is_present and (role.is_present or not chat.is_big):
        deliver(telegram, chat, Message(by, date, service=_arrival_or_exit(user, role)))


def add_by_link(telegram: Telegram, chat: Chat, payload: str, date: int) -> None:
    """What a `startgroup` link does once the bot is in."""
    text = as_posted(Text(f"/start@{BOT_USERNAME} {payload}"))
    deliver(telegram, chat, Message(creator_of(telegram, chat), date, text=text))


def upgrade(telegram: Telegram, old: Chat, date: int) -> Chat:
    if old.kind is not ChatKind.GROUP:
        raise ImpossibleAction("only a basic group can be upgraded")
    new = found(telegram, old.title, creator_of(telegram, old), ChatKind.SUPERGROUP)
    new.roles, old.migrated_to = dict(old.roles), new.id
    set_bot_role(telegram, new, old.bot_role, creator_of(telegram, old), date)
    _announce(telegram, old, "The group became a supergroup", {"migrate_to_chat_id": new.id}, date)
    _announce(telegram, new, "The group became a supergroup", {"migrate_from_chat_id": old.id}, date)
    return new


def open_topic(telegram: Telegram, chat: Chat, name: str, date: int) -> int:
    """A topic's id is that of the message which announces it."""
    if not chat.forum:
        raise ImpossibleAction("only a forum has topics")
    thread = telegram.ids.after(chat.last_message_id)
    chat.topics[thread] = Topic(name)
    created = {"forum_topic_created": {"name": name, "icon_color": _TOPIC_BLUE}}
    _announce(telegram, chat, f"The topic “{name}” was created", created, date, thread)
    return thread


def set_topic_closed(telegram: Telegram, chat: Chat, thread: int, date: int, *, closed: bool) -> None:
    check_topic(chat, thread)
    if chat.topics[thread].closed != closed:
        chat.topics[thread].closed = closed
        change = "closed" if closed else "reopened"
        _announce(telegram, chat, f"The topic was {change}", {f"forum_topic_{change}": {}}, date, thread)


def delete_topic(chat: Chat, thread: int) -> None:
    check_topic(chat, thread)
    del chat.topics[thread]
    for message in [message for message in chat.messages.values() if message.thread == thread]:
        chat.remove(message.id)
    chat.ephemeral_messages = {
        key: message for key, message in chat.ephemeral_messages.items() if message.thread != thread
    }


def switch_topics_off(chat: Chat) -> None:
    """Their messages stay, all in one chat."""
    chat.forum, chat.topics_switched_off = False, True
    chat.topics.clear()
    for message in (*chat.messages.values(), *chat.ephemeral_messages.values()):
        message.thread = None


def _pass_on(telegram: Telegram, chat: Chat, creator: User) -> None:
    """Someone must be there to promote, mute and kick, so the next member inherits the group."""
    others = (user for user in telegram.world.users if user != creator.id and chat.role_of(user).is_present)
    if (heir := next(others, None)) is None:
        raise ImpossibleAction("the last member cannot give up the group")
    chat.roles[heir] = Role.CREATOR


def _arrival_or_exit(user: User, role: Role) -> ServiceMessage:
    if role.is_present:
        return ServiceMessage(f"{user.name} joined the group", {"new_chat_members": [user_json(user)]})
    verb = "was removed from" if role is Role.KICKED else "left"
    return ServiceMessage(f"{user.name} {verb} the group", {"left_chat_member": user_json(user)})


def _announce(
    telegram: Telegram, chat: Chat, label: str, fields: Json, date: int, thread: int | None = None
) -> None:
    service = ServiceMessage(label, fields)
    deliver(telegram, chat, Message(creator_of(telegram, chat), date, service=service, thread=thread))
