"""Messages in a group that only one member sees. They are kept apart from the group's own."""

from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.model import Chat, Ephemeral, Message, User
from liarpoker.playground.telegram.server import MESSAGES_PER_CHAT, Telegram
from liarpoker.playground.telegram.world import TelegramState


def check_may_send(telegram: Telegram, chat: Chat, receiver_id: int, press_id: str | None) -> None:
    if chat.is_private:
        raise BadRequest("ephemeral messages can be sent only to groups")
    if receiver_id not in telegram.world.users or not chat.role_of(receiver_id).is_present:
        raise BadRequest("USER_NOT_PARTICIPANT")
    if chat.bot_role.is_admin:
        return
    if press_id is None:
        raise BadRequest("CHAT_ADMIN_REQUIRED")
    telegram.presses.check_recent(press_id, receiver_id, chat.id)


def post(chat: Chat, message: Message, receiver: User) -> Message:
    """Telegram may reuse the id of a deleted one, so the playground does: that is the harder case."""
    kept = chat.ephemeral_messages
    message.ephemeral = Ephemeral(next(reversed(kept), 0) + 1, receiver, follows=chat.last_message_id)
    kept[message.ephemeral.id] = message
    if len(kept) > MESSAGES_PER_CHAT:
        del kept[next(iter(kept))]
    return message


def vanish(world: TelegramState, user: User) -> None:
    for chat in world.chats.values():
        for message in chat.ephemeral_messages.values():
            if message.ephemeral and message.ephemeral.receiver == user:
                message.ephemeral.vanished = True


def is_shown(message: Message, user: User) -> bool:
    ephemeral = message.ephemeral
    return ephemeral is not None and ephemeral.receiver == user and not ephemeral.vanished


def shown_to(chat: Chat, user: User) -> list[Message]:
    return [message for message in chat.ephemeral_messages.values() if is_shown(message, user)]


def among_the_rest(chat: Chat, user: User) -> list[Message]:
    """All that `user` sees in the chat, in the order of sending, which dates are too coarse to give."""
    return sorted([*chat.messages.values(), *shown_to(chat, user)], key=_place)


def _place(message: Message) -> tuple[int, int]:
    return (message.ephemeral.follows, message.ephemeral.id) if message.ephemeral else (message.id, 0)
