"""The GM's commands that need a menu or a file, typed or from the desk."""

import asyncio
from collections.abc import Sequence

from bot.handlers.naming import choose, named
from bot.handlers.responding import carry_out
from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.handlers.typed import Unclear, read_adjustment, read_number
from bot.locales import plain
from bot.presses import Page
from bot.render import books, desk
from shared.model import commands
from shared.model.answers import Books, Done
from shared.model.refusals import Code, Refusal
from shared.model.units import Time, is_robot
from shared.model.wire import Reply


async def _desk(talk: Talk, _path: Sequence[str]) -> None:
    game = await talk.own_game()
    talk.show(desk.desk(talk.menu, game))


async def _gm_table(talk: Talk, path: Sequence[str]) -> None:
    game = await talk.own_game()
    at = path[0] if path and path[0] != "now" else None
    talk.show(desk.which_variant(talk.menu, game, at) if path else desk.which_table(talk.menu, game))


async def _kick(talk: Talk, text: str, _sent_at: Time = 0) -> None:
    game = await talk.own_game()
    if choices := {each.player: commands.Kick(each.player) for each in game.standings if not each.retired}:
        await choose(talk, "kick", text, choices)
    else:
        talk.say_phrase("lobby.nobody")


async def _gm(talk: Talk, text: str, _sent_at: Time) -> None:
    """A GM gets the desk or appoints another, and an admin of the group takes over."""
    try:
        await (_appoint(talk, text) if text else _desk(talk, []))
    except Diverted as diverted:
        refused = diverted.reply.answer
        if not (isinstance(refused, Refusal) and refused.code is Code.GM_ONLY and await talk.is_admin()):
            raise
        await carry_out(talk, commands.TakeOver())


async def _appoint(talk: Talk, text: str) -> None:
    game = await talk.own_game()
    people = (each.player for each in game.standings if not is_robot(each.player))
    if choices := {player: commands.Appoint(player) for player in people if player not in game.gms}:
        await choose(talk, "appoint", text, choices, confirms=False)
    else:
        talk.say_phrase("trouble.nobody_to_appoint")


async def _adjust(talk: Talk, text: str, _sent_at: Time) -> None:
    game = await talk.own_game()
    name, chips, reason = read_adjustment(text)
    players = [each.player for each in game.standings if not each.retired]
    meant = named(talk, name, players)
    if not text or not game.day:
        await _adjust_by_buttons(talk, [])
    elif len(meant) != 1:
        raise Unclear("trouble.adjust_whom" if meant else "trouble.adjust")
    elif chips is None or (chips and not reason):
        await _adjust_by_buttons(talk, [str(each) for each in (meant[0], chips) if each])
    else:
        await carry_out(talk, commands.Adjust(meant[0], chips, reason=reason))


async def _adjust_by_buttons(talk: Talk, path: Sequence[str]) -> None:
    game = await talk.own_game()
    match path:
        case _ if not game.day:
            raise Diverted(Reply(Refusal(Code.NOT_STARTED)))
        case [player]:
            talk.show(desk.how_much(talk.menu, game, int(player)))
        case [player, chips]:
            talk.show(desk.why(talk.menu, int(player), int(chips)))
        case [player, chips, reason] if reason in desk.REASONS:
            said = plain(talk.voice.say(f"desk.{reason}"))
            await carry_out(talk, commands.Adjust(int(player), int(chips), reason=said))
        case _:
            left = (each.player for each in game.standings if not each.retired)
            talk.show(talk.menu.players("adjust", ((each, Page("adjust", (str(each),))) for each in left)))


async def _void(talk: Talk, text: str, _sent_at: Time = 0) -> None:
    game = await talk.own_game()
    if not text and sum(table.hand is not None for table in game.tables) > 1:
        talk.show(desk.which_hand(talk.menu, game))
    else:
        await carry_out(
            talk, commands.VoidHand(read_number(text.lstrip("#"), "trouble.void") if text else None)
        )


async def _export(talk: Talk, _text: str = "", _sent_at: Time = 0) -> None:
    await talk.expect(commands.Export(), Done)
    found = await talk.expect(commands.ReadBooks(), Books)
    for screen in await asyncio.to_thread(list, books.files(talk.voice, found, talk.person.language)):
        talk.say(screen)


COMMANDS: dict[str, Handler] = {"kick": _kick, "gm": _gm, "adjust": _adjust, "void": _void, "export": _export}
PAGES: dict[str, PageHandler] = {
    "desk": _desk,
    "gmtable": _gm_table,
    "adjust": _adjust_by_buttons,
    "kick": lambda talk, _: _kick(talk, ""),
    "appoint": lambda talk, _: _appoint(talk, ""),
    "void": lambda talk, _: _void(talk, ""),
    "export": lambda talk, _: _export(talk),
}
