"""The GM's commands that need a menu or a question, typed or from the desk."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.handlers.naming import choose, named
from bot.handlers.responding import carry_out
from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.handlers.typed import Unclear, or_else
from bot.handlers.typed.amounts import Adjustment, read_adjustment, read_chips, read_count
from bot.handlers.typed.timing import Readings, read_begin, read_gm_table
from bot.locales import plain
from bot.presses import Page, Pressable
from bot.render import desk, doubts
from shared.model import commands
from shared.model.readers.numbers import Ambiguous
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips, PlayerId, Time, is_robot
from shared.model.wire import Reply


async def _desk(talk: Talk, _path: Sequence[str]) -> None:
    game = await talk.own_game()
    talk.show(desk.desk(talk.menu, game))


async def _at_a_time(read: Callable[[str], Readings], talk: Talk, text: str, _sent_at: Time) -> None:
    if len(readings := read(text)) == 1:
        await carry_out(talk, *readings.values())
    else:
        await talk.own_game()
        talk.say(doubts.times(talk.menu, readings))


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
    typed = read_adjustment(text)
    players = [each.player for each in game.standings if not each.retired]
    meant = named(talk, typed.name, players)
    if not text or not game.day:
        await _adjust_by_buttons(talk, [])
    elif len(meant) != 1:
        raise Unclear("trouble.adjust_whom" if meant else "trouble.adjust")
    else:
        await _adjust_as_typed(talk, meant[0], typed, game.min_bet)


async def _adjust_as_typed(talk: Talk, player: PlayerId, typed: Adjustment, min_bet: Chips) -> None:
    """Buttons ask for whatever is missing or in doubt."""

    def press(chips: Chips) -> Pressable:
        return commands.Adjust(player, chips) if typed.reason else Page("adjust", (str(player), str(chips)))

    try:
        chips = typed.sign * read_chips(typed.amount, min_bet) if typed.amount else None
    except Ambiguous as doubt:
        readings = {typed.sign * each: press(typed.sign * each) for each in doubt.readings}
        talk.say(doubts.amounts(talk.menu, readings, quoting=typed.reason))
        return
    except ValueError:
        raise Unclear("trouble.adjust") from None
    if chips is None or (chips and not typed.reason):
        await _adjust_by_buttons(talk, [str(each) for each in (player, chips) if each])
    else:
        await carry_out(talk, commands.Adjust(player, chips, reason=typed.reason))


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
        with or_else("trouble.void"):
            hand = read_count(text) if text else None
        await carry_out(talk, commands.VoidHand(hand))


COMMANDS: dict[str, Handler] = {
    "begin": partial(_at_a_time, read_begin),
    "gmtable": partial(_at_a_time, read_gm_table),
    "kick": _kick,
    "gm": _gm,
    "adjust": _adjust,
    "void": _void,
}
PAGES: dict[str, PageHandler] = {
    "desk": _desk,
    "gmtable": _gm_table,
    "adjust": _adjust_by_buttons,
    "kick": lambda talk, _: _kick(talk, ""),
    "appoint": lambda talk, _: _appoint(talk, ""),
    "void": lambda talk, _: _void(talk, ""),
}
