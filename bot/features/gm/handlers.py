"""The GM's commands, typed or from the desk. Buttons ask for whatever is missing or in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.features.gm import desk
from bot.handling.context import HandlerCutShort, PopUp, RequestContext, carry_out, respond_to_press
from bot.handling.feature import ChatCommand, Feature, MenuScope, sends, sends_parsed
from bot.handling.player_chooser import PlayerChooser
from bot.parsing import UnclearInput, or_else
from bot.parsing.amounts import is_adjustment, read_adjustment, read_count
from bot.parsing.timing import Readings, read_begin, read_gm_table
from bot.parsing.words import DISMISS
from bot.presses import MenuPage
from bot.render import ambiguity
from shared.locales import plain
from shared.model import commands
from shared.model.commands import AdjustChips
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips, PlayerId, Time, is_robot
from shared.model.views import GameView
from shared.model.wire import Reply


async def _desk(ctx: RequestContext, _path: Sequence[str]) -> None:
    game = await ctx.own_game()
    ctx.show(desk.desk(ctx.menu, game))


async def _at_a_time(read: Callable[[str], Readings], ctx: RequestContext, text: str, _sent_at: Time) -> None:
    if len(readings := read(text)) == 1:
        await carry_out(ctx, *readings.values())
    else:
        await ctx.own_game()
        ctx.say(ambiguity.times(ctx.menu, readings))


async def _call_table(ctx: RequestContext, text: str, sent_at: Time) -> None:
    await (_at_a_time(read_gm_table, ctx, text, sent_at) if text else _gm_table(ctx, []))


async def _gm_table(ctx: RequestContext, path: Sequence[str]) -> None:
    game = await ctx.own_game()
    at = path[0] if path and path[0] != "now" else None
    ctx.show(desk.which_variant(ctx.menu, game, at) if path else desk.which_table(ctx.menu, game))


async def _kick(ctx: RequestContext, text: str, _sent_at: Time = 0) -> None:
    chooser = PlayerChooser(ctx, await ctx.own_game(), "kick")
    await chooser.choose(
        text, {player: commands.Kick(player) for player in chooser.still_in}, asks_first=True
    )


async def _gm(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    """A GM gets the desk, or makes or unmakes another. An admin of the group takes over."""
    try:
        await (_appoint_or_dismiss(ctx, text) if text else _desk(ctx, []))
    except HandlerCutShort as unexpected:
        refused = unexpected.reply.answer
        if not (isinstance(refused, Refusal) and refused.code is Code.GM_ONLY and await ctx.is_admin()):
            raise
        if text:
            raise UnclearInput("trouble.take_over_first") from None
        await carry_out(ctx, commands.TakeOver())


async def _appoint_or_dismiss(ctx: RequestContext, text: str) -> None:
    game = await ctx.own_game()

    def why_not(player: PlayerId) -> str:
        return "gm_already" if player in game.gms else "robot"

    chooser, (off, name) = PlayerChooser(ctx, game, "appoint", why_not), DISMISS.take(text)
    if off and not (name and chooser.roster.find(text).whole):
        await _dismiss(ctx, name)
    else:
        people = (each.player for each in game.standings if not is_robot(each.player))
        await chooser.choose(
            text, {each: commands.AppointGm(each) for each in people if each not in game.gms}
        )


async def _dismiss(ctx: RequestContext, text: str) -> None:
    game = await ctx.own_game()
    chooser = PlayerChooser(ctx, game, "dismiss", lambda _: "no_gm")
    await chooser.choose(text, {gm: commands.DismissGm(gm) for gm in game.gms}, asks_first=True)


async def _void(ctx: RequestContext, text: str, _sent_at: Time = 0) -> None:
    game = await ctx.own_game()
    if not text and sum(table.hand is not None for table in game.tables) > 1:
        ctx.show(desk.which_hand(ctx.menu, game))
    else:
        with or_else("trouble.void"):
            hand = read_count(text) if text else None
        await carry_out(ctx, commands.VoidHand(hand))


async def _adjust(ctx: RequestContext, text: str, _sent_at: Time = 0) -> None:
    game = await _begun(ctx)
    chooser = PlayerChooser(ctx, game, "adjust")
    named, rest = chooser.roster.take_either_way(text, is_adjustment)
    choices = {player: MenuPage("adjust_as", (str(player),)) for player in chooser.still_in}
    if (player := chooser.settle(named, choices, asks_first=True, quoting=rest)) is None:
        return
    with or_else("trouble.adjust"):
        readings = _adjustments(game, rest)
    await _go_on_adjusting(ctx, game, player, readings, rest)


async def _adjust_as_quoted(ctx: RequestContext, path: Sequence[str]) -> None:
    """The GM has said whom they meant, or how much. No button could hold the rest, so it is quoted."""
    game, (player, *chosen) = await _begun(ctx), map(int, path)
    try:
        readings = _adjustments(game, ctx.quoted)
    except ValueError:
        readings = {}
    await _go_on_adjusting(
        ctx, game, player, {chips: readings[chips] for chips in chosen or readings}, ctx.quoted
    )


def _adjustments(game: GameView, text: str) -> dict[Chips, str]:
    return read_adjustment(text, game.min_bet, sum(each.chips for each in game.standings)) if text else {}


async def _go_on_adjusting(
    ctx: RequestContext, game: GameView, player: PlayerId, readings: dict[Chips, str], text: str
) -> None:
    match list(readings.items()):
        case []:
            ctx.show(desk.how_much(ctx.menu, game, player))
        case [(chips, "")] if chips:
            ctx.show(desk.why(ctx.menu, player, chips))
        case [(chips, reason)]:
            await carry_out(ctx, AdjustChips(player, chips, reason=reason))
        case _:
            presses = {chips: MenuPage("adjust_as", (str(player), str(chips))) for chips in readings}
            ctx.show(ambiguity.amounts(ctx.menu, presses, quoting=text))


async def _adjust_by_buttons(ctx: RequestContext, path: Sequence[str]) -> None:
    match path:
        case [player]:
            game = await _begun(ctx)
            ctx.show(desk.how_much(ctx.menu, game, int(player)))
        case [player, chips]:
            await _begun(ctx)
            ctx.show(desk.why(ctx.menu, int(player), int(chips)))
        case [player, chips, reason] if reason in desk.REASONS:
            said = plain(ctx.fmt.say(f"desk.{reason}"))
            await carry_out(ctx, AdjustChips(int(player), int(chips), reason=said))
        case _:
            await _adjust(ctx, "")


async def _begun(ctx: RequestContext) -> GameView:
    if not (game := await ctx.own_game()).day:
        raise HandlerCutShort(Reply(Refusal(Code.NOT_STARTED)))
    return game


async def _press_adjust(ctx: RequestContext, adjust: AdjustChips) -> PopUp:
    """No button could hold the reason, so it is read from the question."""
    return respond_to_press(ctx, (await ctx.ask(replace(adjust, reason=ctx.quoted))).answer)


FEATURE = Feature(
    commands=[
        ChatCommand("gm", _gm, menu=MenuScope.DIRECT_CHATS | MenuScope.GROUP_ADMINS),
        ChatCommand("begin", partial(_at_a_time, read_begin), menu=MenuScope.GROUP_ADMINS),
        ChatCommand("pause", sends(commands.Pause()), menu=MenuScope.GROUP_ADMINS),
        ChatCommand("resume", sends(commands.Resume()), menu=MenuScope.GROUP_ADMINS),
        ChatCommand("gmtable", _call_table),
        ChatCommand("endtable", sends(commands.EndTable())),
        ChatCommand("nextday", sends(commands.NextDay())),
        ChatCommand("adjust", _adjust),
        ChatCommand("void", _void),
        ChatCommand("kick", _kick),
        ChatCommand("announce", sends_parsed(lambda text, _: commands.Announce(text))),
        ChatCommand("cancelgame", sends(commands.CancelGame())),
    ],
    pages={
        "desk": _desk,
        "gmtable": _gm_table,
        "kick": lambda ctx, _: _kick(ctx, ""),
        "appoint": lambda ctx, _: _appoint_or_dismiss(ctx, ""),
        "dismiss": lambda ctx, _: _dismiss(ctx, ""),
        "void": lambda ctx, _: _void(ctx, ""),
        "adjust": _adjust_by_buttons,
        "adjust_as": _adjust_as_quoted,
    },
    presses={AdjustChips: _press_adjust},
)
