"""The GM's commands that need a menu or a question, typed or from the desk."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.handlers.naming import Naming
from bot.handlers.responding import carry_out
from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.handlers.typed import Unclear, or_else
from bot.handlers.typed.amounts import read_count
from bot.handlers.typed.timing import Readings, read_begin, read_gm_table
from bot.handlers.typed.words import DISMISS
from bot.render import desk, doubts
from shared.model import commands
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, Time, is_robot


async def _desk(talk: Talk, _path: Sequence[str]) -> None:
    game = await talk.own_game()
    talk.show(desk.desk(talk.menu, game))


async def _at_a_time(read: Callable[[str], Readings], talk: Talk, text: str, _sent_at: Time) -> None:
    if len(readings := read(text)) == 1:
        await carry_out(talk, *readings.values())
    else:
        await talk.own_game()
        talk.say(doubts.times(talk.menu, readings))


async def _call_table(talk: Talk, text: str, sent_at: Time) -> None:
    await (_at_a_time(read_gm_table, talk, text, sent_at) if text else _gm_table(talk, []))


async def _gm_table(talk: Talk, path: Sequence[str]) -> None:
    game = await talk.own_game()
    at = path[0] if path and path[0] != "now" else None
    talk.show(desk.which_variant(talk.menu, game, at) if path else desk.which_table(talk.menu, game))


async def _kick(talk: Talk, text: str, _sent_at: Time = 0) -> None:
    naming = Naming(talk, await talk.own_game(), "kick")
    await naming.choose(text, {player: commands.Kick(player) for player in naming.still_in}, asks_first=True)


async def _gm(talk: Talk, text: str, _sent_at: Time) -> None:
    """A GM gets the desk, or makes or unmakes another. An admin of the group takes over."""
    try:
        await (_appoint_or_dismiss(talk, text) if text else _desk(talk, []))
    except Diverted as diverted:
        refused = diverted.reply.answer
        if not (isinstance(refused, Refusal) and refused.code is Code.GM_ONLY and await talk.is_admin()):
            raise
        if text:
            raise Unclear("trouble.take_over_first") from None
        await carry_out(talk, commands.TakeOver())


async def _appoint_or_dismiss(talk: Talk, text: str) -> None:
    game = await talk.own_game()

    def why_not(player: PlayerId) -> str:
        return "gm_already" if player in game.gms else "robot"

    naming, (off, name) = Naming(talk, game, "appoint", why_not), DISMISS.take(text)
    if off and not (name and naming.roster.find(text).whole):
        await _dismiss(talk, name)
    else:
        people = (each.player for each in game.standings if not is_robot(each.player))
        await naming.choose(text, {each: commands.AppointGm(each) for each in people if each not in game.gms})


async def _dismiss(talk: Talk, text: str) -> None:
    game = await talk.own_game()
    naming = Naming(talk, game, "dismiss", lambda _: "no_gm")
    await naming.choose(text, {gm: commands.DismissGm(gm) for gm in game.gms}, asks_first=True)


async def _void(talk: Talk, text: str, _sent_at: Time = 0) -> None:
    game = await talk.own_game()
    if not text and sum(table.hand is not None for table in game.tables) > 1:
        talk.show(desk.which_hand(talk.menu, game))
    else:
        with or_else("trouble.void"):
            hand = read_count(text) if text else None
        await carry_out(talk, commands.VoidHand(hand))


COMMANDS: dict[str, Handler] = {
    "begin": partial(_at_a_time, read_begin),
    "gmtable": _call_table,
    "kick": _kick,
    "gm": _gm,
    "void": _void,
}
PAGES: dict[str, PageHandler] = {
    "desk": _desk,
    "gmtable": _gm_table,
    "kick": lambda talk, _: _kick(talk, ""),
    "appoint": lambda talk, _: _appoint_or_dismiss(talk, ""),
    "dismiss": lambda talk, _: _dismiss(talk, ""),
    "void": lambda talk, _: _void(talk, ""),
}
