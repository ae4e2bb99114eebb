"""Every typed command and every page of a menu, by name, and running a typed command."""

import re
from collections.abc import Sequence

from bot.handlers import (
    adjusting,
    betting,
    export,
    gm,
    joining,
    language,
    playing,
    practice,
    privacy,
    reading,
    settings,
    table,
    tournament,
)
from bot.handlers.responding import respond
from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.handlers.typed import SECRET, Unclear
from bot.handlers.typed.amounts import is_chips, is_numbers
from bot.render.answers import which_game
from bot.render.game import introduction
from bot.render.screen import Screen, keyboard
from shared.model.readers.spelling import fold
from shared.model.units import Time

_LINKED = re.compile(r"(?P<name>practice|privacy|settings|history|joined)(?:-(?P<game>[1-9][0-9]{0,8}))?")
"""What a link into the private chat may ask for. Anyone can make such a link, so these only show things."""


async def run(talk: Talk, name: str, text: str, sent_at: Time) -> None:
    """With no name, the text is a whole private message that is no command."""
    if name in SECRET and not talk.private:
        talk.say(Screen(talk.voice.say("trouble.private_only"), keyboard([talk.voice.link("private_chat")])))
        return
    try:
        await (COMMANDS[name] if name else _no_command)(talk, text, sent_at)
    except Unclear as unclear:
        talk.say_phrase(str(unclear))
    except Diverted as diverted:
        if games := diverted.reply.games:
            typed = f"/{name} {text}".strip()
            talk.say(which_game(talk.voice, games, typed, sent_at, talk.person.telegram_id))
        else:
            respond(talk, diverted.reply)


async def _no_command(talk: Talk, text: str, sent_at: Time) -> None:
    """Numbers alone are a pick from someone who is asked for one. Anything else is at most suggested."""
    if is_numbers(text) and await tournament.is_picking(talk):
        await tournament.pick_numbers(talk, text, sent_at)
    elif is_numbers(text) or is_chips(text):
        talk.say_phrase("trouble.bare_number")
    elif (word := fold(text).partition(" ")[0]) in COMMANDS:
        talk.say(Screen(talk.voice.say("typing.no_slash", command=f"/{word}")))
    else:
        talk.say_phrase("trouble.unknown_command")


async def _start(talk: Talk, text: str, sent_at: Time) -> None:
    if not talk.private:
        talk.say(introduction(talk.voice, private=False))
        return
    link = _LINKED.fullmatch(text)
    talk.game = int(link["game"]) if link and link["game"] else None
    if link and link["name"] != joining.LINK:
        await COMMANDS[link["name"]](talk, "", sent_at)
    else:
        await joining.greet(talk)


async def _again(talk: Talk, path: Sequence[str]) -> None:
    """The caller has said which game they meant. A second tap is a repeat of the first."""
    name, _, text = talk.quoted.removeprefix("/").partition(" ")
    if name not in COMMANDS or not talk.private:
        raise ValueError("not a question about a command")
    talk.name = f"again:{talk.pressed}"
    talk.close_menu()
    await run(talk, name, text, int(path[0]))


COMMANDS: dict[str, Handler] = {
    "start": _start,
    **playing.COMMANDS,
    **betting.COMMANDS,
    **reading.COMMANDS,
    **settings.COMMANDS,
    **gm.COMMANDS,
    **adjusting.COMMANDS,
    **export.COMMANDS,
    **language.COMMANDS,
    **tournament.COMMANDS,
    **practice.COMMANDS,
    **privacy.COMMANDS,
}
PAGES: dict[str, PageHandler] = {
    "again": _again,
    **reading.PAGES,
    **settings.PAGES,
    **gm.PAGES,
    **adjusting.PAGES,
    **export.PAGES,
    **language.PAGES,
    **table.PAGES,
    **tournament.PAGES,
    **practice.PAGES,
    **privacy.PAGES,
}
