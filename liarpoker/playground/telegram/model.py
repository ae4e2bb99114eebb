"""The things that Telegram stores."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

Json = dict[str, Any]
AnonymousSender = Literal["admin", "channel"]
MediaKind = Literal["photo", "document"]

BIG_GROUP = 50


class ChatKind(StrEnum):
    PRIVATE = "private"
    GROUP = "group"
    SUPERGROUP = "supergroup"


class Role(StrEnum):
    CREATOR = "creator"
    ADMINISTRATOR = "administrator"
    MEMBER = "member"
    RESTRICTED = "restricted"
    LEFT = "left"
    KICKED = "kicked"

    @property
    def is_admin(self) -> bool:
        return self in (Role.CREATOR, Role.ADMINISTRATOR)

    @property
    def is_present(self) -> bool:
        return self not in (Role.LEFT, Role.KICKED)


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    language: str | None = None
    username: str | None = None
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Entity:
    """A formatted stretch of text. Offset and length are in UTF-16 units."""

    type: str
    offset: int
    length: int
    url: str | None = None
    user: User | None = None
    language: str | None = None
    unix_time: int | None = None
    date_time_format: str | None = None

    @property
    def end(self) -> int:
        return self.offset + self.length


@dataclass(frozen=True, slots=True)
class Text:
    plain: str = ""
    entities: tuple[Entity, ...] = ()


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    callback_data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: dict[str, str] | None = None


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class Media:
    kind: MediaKind
    file_id: str
    name: str
    size: int
    width: int = 0
    height: int = 0


@dataclass(frozen=True, slots=True)
class ServiceMessage:
    """A line such as "Bob left the group": what people read, and the fields that the bot gets."""

    label: str
    fields: Json


@dataclass(slots=True)
class Ephemeral:
    """What sets apart a message in a group that only one member sees."""

    id: int
    receiver: User
    follows: int
    """The id of the group's last ordinary message when this one was sent."""
    vanished: bool = False
    """The receiver's app has lost it, and the bot is none the wiser."""


@dataclass(slots=True)
class Message:
    sender: User
    date: int
    id: int = 0
    text: Text = field(default_factory=Text)
    keyboard: Keyboard = ()
    media: Media | None = None
    service: ServiceMessage | None = None
    thread: int | None = None
    reply_to: int | None = None
    disguise: AnonymousSender | None = None
    edit_date: int | None = None
    silent: bool = False
    heard: bool = False
    ephemeral: Ephemeral | None = None


@dataclass(slots=True)
class Topic:
    name: str
    closed: bool = False


@dataclass(slots=True)
class Chat:
    """In a private chat the bot has `LEFT` until it is started and is `KICKED` while it is blocked.

    A private chat is `deleted` with its user's account. Anyone missing from a group's `roles` is a member,
    but counts towards its size only from their first message or press.
    """

    id: int
    kind: ChatKind
    title: str
    bot_role: Role
    forum: bool = False
    roles: dict[int, Role] = field(default_factory=dict)
    messages: dict[int, Message] = field(default_factory=dict)
    last_message_id: int = 0
    ephemeral_messages: dict[int, Message] = field(default_factory=dict)
    topics: dict[int, Topic] = field(default_factory=dict)
    pinned: list[int] = field(default_factory=list)
    bot_posted_last: bool = False
    migrated_to: int | None = None
    deleted: bool = False
    allows_media: bool = True
    """A group's permission for ordinary members to send photos and files."""
    topics_switched_off: bool = False
    restriction: str | None = None
    """The words with which every send is refused."""

    @property
    def is_private(self) -> bool:
        return self.kind is ChatKind.PRIVATE

    @property
    def is_big(self) -> bool:
        return sum(role.is_present for role in self.roles.values()) > BIG_GROUP

    def role_of(self, user_id: int) -> Role:
        if self.is_private and user_id != self.id:
            return Role.LEFT
        return self.roles.get(user_id, Role.MEMBER)

    def remove(self, message_id: int) -> None:
        del self.messages[message_id]
        self.unpin(message_id)

    def unpin(self, message_id: int) -> None:
        self.pinned = [pinned for pinned in self.pinned if pinned != message_id]

    def latest_pin(self) -> Message | None:
        return self.messages[max(self.pinned)] if self.pinned else None
