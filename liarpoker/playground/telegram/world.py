"""Everything that outlives a restart."""

from dataclasses import dataclass, field

from liarpoker.playground.telegram.errors import NotFound
from liarpoker.playground.telegram.model import Chat, Json, Media, User


@dataclass(frozen=True, slots=True)
class Update:
    id: int
    kind: str
    content: Json
    expires: float


@dataclass(slots=True)
class StoredUpdates:
    """The bot's unconfirmed updates, and how it asked to receive them."""

    pending: list[Update] = field(default_factory=list)
    last_id: int = 0
    last_at: float | None = None
    allowed: list[str] = field(default_factory=list)
    webhook: str = ""


@dataclass(slots=True)
class TelegramState:
    users: dict[int, User] = field(default_factory=dict)
    chats: dict[int, Chat] = field(default_factory=dict)
    mailbox: StoredUpdates = field(default_factory=StoredUpdates)
    menus: dict[str, dict[str, str]] = field(default_factory=dict)
    media: dict[str, Media] = field(default_factory=dict)
    last_user: int = 0
    last_group: int = 0
    privacy_mode: bool = True
    menu_button: Json = field(default_factory=lambda: {"type": "commands"})
    has_main_web_app: bool = False
    old_server: bool = False
    """It dates from before ephemeral messages."""

    def user(self, user_id: int) -> User:
        if user_id not in self.users:
            raise NotFound(f"there is no user {user_id}")
        return self.users[user_id]

    def chat(self, chat_id: int) -> Chat:
        if chat_id not in self.chats:
            raise NotFound(f"there is no chat {chat_id}")
        return self.chats[chat_id]
