"""The commands, pages and presses of all the features, and running a typed command."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.features.account import handlers as account
from bot.features.club import handlers as club
from bot.features.days import handlers as days
from bot.features.duels import handlers as duels
from bot.features.export import handlers as export
from bot.features.gm import handlers as gm
from bot.features.help import handlers as help_pages
from bot.features.help.introduction import introduction
from bot.features.history import handlers as history
from bot.features.live_table import handlers as live_table
from bot.features.lobby import handlers as lobby
from bot.features.onlookers import handlers as onlookers
from bot.features.practice import handlers as practice
from bot.features.settings import handlers as settings
from bot.features.showdown import handlers as showdown
from bot.features.solo import handlers as solo
from bot.features.standings import handlers as standings
from bot.features.table import handlers as table
from bot.features.tournament import handlers as tournament
from bot.handling.context import HandlerCutShort, RequestContext, respond
from bot.handling.feature import ChatCommand, Feature
from bot.parsing import UnclearInput
from bot.parsing.amounts import is_chips, is_numbers
from bot.render.ambiguity import which_game
from bot.render.screen import Screen, keyboard
from shared.model.readers.spelling import fold
from shared.model.units import Time

_K = TypeVar("_K")
_V = TypeVar("_V")
_LINK = re.compile(r"(?P<name>[a-z]+)(?:-(?P<game>[1-9][0-9]{0,8})(?:-(?P<pass>[0-9]+_[0-9a-f]+))?)?")
"""What a link into the direct chat puts after /start."""


async def run(ctx: RequestContext, name: str, text: str, sent_at: Time) -> None:
    """With no name, the text is a whole direct message that is no command."""
    if name and COMMANDS[name].secret and not ctx.direct:
        ctx.say(Screen(ctx.fmt.say("trouble.direct_chat_only"), keyboard([ctx.fmt.link("direct_chat")])))
        return
    try:
        await (COMMANDS[name].handler if name else _no_command)(ctx, text, sent_at)
    except UnclearInput as unclear:
        ctx.say_phrase(str(unclear))
    except HandlerCutShort as unexpected:
        if games := unexpected.reply.games:
            typed = f"/{name} {text}".strip()
            ctx.say(which_game(ctx.fmt, games, typed, sent_at, ctx.person.telegram_id))
        else:
            respond(ctx, unexpected.reply)


async def _no_command(ctx: RequestContext, text: str, sent_at: Time) -> None:
    """Numbers alone are a pick from someone who is asked for one. Anything else is at most suggested."""
    if is_numbers(text) and await tournament.is_picking(ctx):
        await tournament.pick_numbers(ctx, text, sent_at)
    elif is_numbers(text) or is_chips(text):
        ctx.say_phrase("trouble.bare_number")
    elif (word := fold(text).partition(" ")[0]) in COMMANDS:
        ctx.say(Screen(ctx.fmt.say("typing.no_slash", command=f"/{word}")))
    else:
        ctx.say_phrase("trouble.unknown_command")


async def _start(ctx: RequestContext, text: str, sent_at: Time) -> None:
    if not ctx.direct:
        ctx.say(introduction(ctx.fmt, direct=False))
        return
    link = _LINK.fullmatch(text)
    command = COMMANDS.get(link["name"]) if link else None
    run_it = command.handler if command and command.linkable else None
    if link and link["game"] and (run_it or link["name"] == lobby.LINK):
        ctx.game = int(link["game"])
    await (run_it(ctx, link["pass"] or "", sent_at) if link and run_it else lobby.greet(ctx))


async def _again(ctx: RequestContext, path: Sequence[str]) -> None:
    """The caller has said which game they meant. A second tap is a repeat of the first."""
    name, _, text = ctx.quoted.removeprefix("/").partition(" ")
    if name not in COMMANDS or not ctx.direct:
        raise ValueError("not a question about a command")
    ctx.name = f"again:{ctx.pressed}"
    ctx.close_menu()
    await run(ctx, name, text, int(path[0]))


def _gathered(declared: Iterable[tuple[_K, _V]]) -> dict[_K, _V]:
    gathered: dict[_K, _V] = {}
    for key, value in declared:
        if key in gathered:
            raise ValueError(f"{key} is declared twice")
        gathered[key] = value
    return gathered


_FEATURES = (
    Feature(commands=[ChatCommand("start", _start)], pages={"again": _again}),
    lobby.FEATURE,
    table.FEATURE,
    live_table.FEATURE,
    showdown.FEATURE,
    duels.FEATURE,
    days.FEATURE,
    standings.FEATURE,
    history.FEATURE,
    onlookers.FEATURE,
    club.FEATURE,
    solo.FEATURE,
    tournament.FEATURE,
    gm.FEATURE,
    settings.FEATURE,
    export.FEATURE,
    practice.FEATURE,
    account.FEATURE,
    help_pages.FEATURE,
)
COMMANDS = _gathered((command.name, command) for feature in _FEATURES for command in feature.commands)
PAGES = _gathered(page for feature in _FEATURES for page in feature.pages.items())
PRESSES = _gathered(press for feature in _FEATURES for press in feature.presses.items())
