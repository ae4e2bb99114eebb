"""The live table's word to the bot, through Redis, of who is looking at a game and what they were asked.

It is repeated, and believed only briefly. So if the live table or Redis fails, the chat takes over.
"""

from dataclasses import dataclass
from typing import TypeAlias

from shared.model.units import GameId, PlayerId
from shared.model.wire import PromptShown

REPEATED_EVERY = 0.5
BELIEVED_FOR = 3.0
"""Seconds."""

Watchers: TypeAlias = dict[PlayerId, frozenset[PromptShown]]
"""The players whose page of one game is visible, with the prompts that it shows."""


@dataclass(frozen=True, slots=True)
class WatchReport:
    run: str
    """Names the process, since there can be several."""
    games: dict[GameId, Watchers]
    """A game that is left out is unchanged."""


def channel(web_url: str) -> str:
    """Redis's channels are shared by servers that have a database number each."""
    return f"liarpoker:watching:{web_url.encode().hex()}"
