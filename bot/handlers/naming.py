"""Which player a typed name means."""

from collections.abc import Iterable, Mapping

from bot.handlers.responding import carry_out
from bot.handlers.talk import Talk
from bot.locales import plain
from shared.model.commands import Command
from shared.model.readers.spelling import fold
from shared.model.units import PlayerId


async def choose(
    talk: Talk, key: str, text: str, choices: Mapping[PlayerId, Command], *, confirms: bool = True
) -> None:
    """Takes the one player whom the text names, and otherwise asks. An only choice that confirms is taken."""
    meant = named(talk, text, choices)
    if len(meant) == 1 and (text or confirms):
        await carry_out(talk, choices[meant[0]])
    else:
        offered = ((player, choices[player]) for player in meant or choices)
        talk.show(talk.menu.players(key, offered, unclear=not meant))


def named(talk: Talk, text: str, among: Iterable[PlayerId]) -> list[PlayerId]:
    """A whole name counts before a part of one."""
    wanted, name = _bare(text).lstrip("@"), talk.voice.name
    spellings = {player: {_bare(plain(name(player))), _bare(name.in_full(player))} for player in among}
    return [player for player, names in spellings.items() if wanted in names] or [
        player for player, names in spellings.items() if any(wanted in each for each in names)
    ]


def _bare(name: str) -> str:
    return fold(name).removesuffix("🤖").strip()
