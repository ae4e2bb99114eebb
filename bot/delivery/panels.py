"""A live message: what it shows, what it should show, and how badly that is wanted."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.render.screen import Screen
from shared.model.units import PlayerId, Seconds, TableId

LOBBY, PICK, OVERVIEW, MOVES = "lobby", "pick", "overview", "moves"


def panel_name(table: TableId | None) -> str:
    return PICK if table is None else f"table:{table}"


@dataclass(slots=True)
class Panel:
    wanted: Screen | None = None
    """None takes the panel down."""
    shown: Screen | None = None
    message_id: int | None = None
    posted_at: int = 0
    talk_before: int = 0
    """The chat's count of messages when it was posted, and of those that were not live panels."""
    adopted_at: Seconds = 0
    """In monotonic time."""
    owed_since: int | None = None
    """The first notice that it does not show yet."""
    behind_since: Seconds | None = None
    may_post: bool = True
    follows_chat: bool = True
    prompt: object = None
    """The last prompt that it was given."""
    urgent: bool = False
    """Until it has shown that prompt."""
    is_fleeting: bool = False
    """Its buttons last only seconds, so it does not wait for a spare call."""
    refused: bool = False
    """Telegram would not take it when it was last posted."""
    post_anew: bool = False
    rings: bool = False
    """When it is posted anew."""
    call_out: Markup | None = None
    """Added to the message that is posted anew, and gone at its next edit."""
    mentioned: tuple[PlayerId, ...] = ()
    """Whom that names."""
    cover: Screen | None = None
    """Takes its place while its reader is at the live table. It is never posted."""

    @property
    def is_current(self) -> bool:
        if self.wanted is None:
            return self.message_id is None
        if self.cover:
            return self.message_id is None or self.shown == self.cover
        if self.post_anew:
            return False
        return self.wanted == self.shown or (self.message_id is None and not self.may_post)

    @property
    def is_down(self) -> bool:
        return self.wanted is None and self.message_id is None

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Prompts, then those with no message yet, then the longest wait: no table can starve another."""
        return not self.urgent, self.message_id is not None and not self.post_anew, self.owed_since or 0

    def calm_down(self) -> None:
        """It no longer has anything to ask, or to make a sound for."""
        self.urgent, self.post_anew, self.rings, self.call_out = False, False, False, None
