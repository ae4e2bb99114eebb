"""How a feature declares what it handles. `bot.routing.catalogue` gathers these declarations.

To add a chat command:

1. Write a handler in the feature's `handlers.py`, and add a `ChatCommand` to `FEATURE` at the end of that
   file. `bot/features/standings/` is a small example. A new feature also needs a line in
   `bot/routing/catalogue.py`.
2. Add its wording to each language in `shared/locales/`. Mention it in `intro.help` in `help.toml`. If you
   gave it a `menu`, describe it under `[menu]` there.
3. List it in docs/playing.md or docs/gm.md.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Flag, auto
from typing import Any, TypeAlias

from bot.handling.context import PopUp, RequestContext, carry_out
from shared.model.commands import Command
from shared.model.units import Time

CommandHandler: TypeAlias = Callable[[RequestContext, str, Time], Awaitable[None]]
"""Given the text after the command, and when it was sent."""
PageHandler: TypeAlias = Callable[[RequestContext, Sequence[str]], Awaitable[None]]
"""Given the page's path, which may be forged: it raises ValueError or LookupError for a strange one."""
PressHandler: TypeAlias = Callable[[RequestContext, Any], Awaitable[PopUp]]
"""Given the engine's command that the button holds."""


class MenuScope(Flag):
    """Whom Telegram offers a command after a `/`."""

    NOBODY = 0
    DIRECT_CHATS = auto()
    GROUP_MEMBERS = auto()
    GROUP_ADMINS = auto()
    GROUPS = GROUP_MEMBERS | GROUP_ADMINS
    EVERYONE = DIRECT_CHATS | GROUPS


@dataclass(frozen=True, slots=True)
class ChatCommand:
    """A command that people type. Each locale's `help.toml` mentions it in the text of /help."""

    name: str
    handler: CommandHandler
    _: KW_ONLY
    menu: MenuScope = MenuScope.NOBODY
    """Its description and its place come from `[menu]` in `help.toml`. A tap there sends the command at
    once, so a move in a hand, or a command that needs more typed, stays out."""
    secret: bool = False
    """It is never acted on in a group."""
    linkable: bool = False
    """A link into the direct chat may run it. Anyone can make one, so it may do no more than show things."""


@dataclass(frozen=True, slots=True)
class Feature:
    commands: Sequence[ChatCommand] = ()
    pages: Mapping[str, PageHandler] = field(default_factory=dict)
    """For the buttons that hold a `MenuPage`, by its name."""
    presses: Mapping[type[Command], PressHandler] = field(default_factory=dict)
    """For the buttons whose command needs more than to be sent to the engine."""


def sends(command: Command) -> CommandHandler:
    """The handler of a command that takes no text."""
    return lambda ctx, _text, _sent_at: carry_out(ctx, command)


def sends_parsed(parse: Callable[[str, Time], Command]) -> CommandHandler:
    """The handler of a command whose text is all that the engine needs."""
    return lambda ctx, text, sent_at: carry_out(ctx, parse(text, sent_at))
