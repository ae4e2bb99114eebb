"""Which of the bot's command lists a user sees in a chat."""

from collections.abc import Iterator, Mapping

from liarpoker.playground.telegram.model import Chat, User


def menu_key(scope: str, language: str, chat_id: int | None = None, user_id: int | None = None) -> str:
    return f"{scope}/{chat_id or ''}/{user_id or ''}/{language}"


def menu_for(menus: Mapping[str, dict[str, str]], chat: Chat, user: User) -> dict[str, str]:
    """The narrowest scope wins; within a scope, the user's language beats the list for all languages."""
    keys = (
        menu_key(scope, language, chat_id, user_id)
        for scope, chat_id, user_id in _scopes(chat, user)
        for language in ((user.language or "").partition("-")[0], "")
    )
    return next((menus[key] for key in keys if menus.get(key)), {})


def _scopes(chat: Chat, user: User) -> Iterator[tuple[str, int | None, int | None]]:
    is_admin = chat.role_of(user.id).is_admin
    yield "chat_member", chat.id, user.id
    if is_admin:
        yield "chat_administrators", chat.id, None
    yield "chat", chat.id, None
    if is_admin:
        yield "all_chat_administrators", None, None
    yield "all_private_chats" if chat.is_private else "all_group_chats", None, None
    yield "default", None, None
