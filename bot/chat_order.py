"""A chat's updates are handled one at a time, so that the engine gets its commands in order."""

import asyncio
from contextvars import ContextVar

chat_released: ContextVar[asyncio.Event] = ContextVar("turn_is_over")
"""Of the update that this task handles."""


def release_chat() -> None:
    """Lets the chat's next update begin. A handler does so before it waits for Telegram.

    Its own update stays in hand, and so unconfirmed, until it returns.
    """
    if released := chat_released.get(None):
        released.set()
