"""The commands of the home and the forum tournament."""

import re
from collections.abc import Sequence

from bot.features.tournament import menus
from bot.handling.context import RequestContext, carry_out, respond
from bot.handling.feature import ChatCommand, Feature
from bot.handling.player_chooser import PlayerChooser
from bot.parsing import UnclearInput, or_else, words
from bot.parsing.amounts import read_count, read_numbers
from bot.parsing.players import NameMatch
from bot.presses import MenuPage
from shared.model import commands
from shared.model.answers import Done, RaceMenu, RotationMenu, SeatShown
from shared.model.readers.durations import read_duration
from shared.model.readers.words import NONE
from shared.model.tournament import TournamentStage
from shared.model.units import Time
from shared.model.wire import Reply

_SEAT = re.compile(r"(?P<seat>\d+)(?:[\s,、，]+|$)")


async def pick_numbers(ctx: RequestContext, text: str, sent_at: Time) -> None:
    if (always := words.AUTO_PICK.get(text)) is not None:
        await carry_out(ctx, commands.AutoPick(on=always))
        return
    with or_else("trouble.numbers"):
        numbers = () if text in words.RANDOM else read_numbers(text)
    await carry_out(ctx, commands.PickNumbers(numbers, sent_at=sent_at))


async def is_picking(ctx: RequestContext) -> bool:
    looked = (await ctx.ask(commands.ViewSeat())).answer
    table = looked.seat.table.tournament if isinstance(looked, SeatShown) else None
    return table is not None and table.picks is not None and ctx.caller in table.awaited


async def _time(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    """With a name, it is the GM giving that player a longer clock."""
    if not text:
        await carry_out(ctx, commands.AskTime())
        return
    if _is_a_length(text):  # From the player to act, even a GM, it is a plain request for time.
        reply = await ctx.ask(commands.AskTime())
        if isinstance(reply.answer, Done) or ctx.caller not in (await ctx.view_game()).gms:
            respond(ctx, reply)
            return
    chooser = PlayerChooser(ctx, await ctx.own_game(), "clock")
    named, length = chooser.roster.take_either_way(text, _is_a_length)
    if length:
        with or_else("typing.clock"):
            seconds = read_duration(length)
        await chooser.choose(named, {each: commands.GiveClock(each, seconds) for each in chooser.still_in})
    else:
        _whose_clock(ctx, chooser, named)


def _is_a_length(text: str) -> bool:
    try:
        read_duration(text)
    except ValueError:
        return False
    return True


async def _clock(ctx: RequestContext, path: Sequence[str]) -> None:
    game = await ctx.own_game()
    if path:
        ctx.show(menus.which_clock(ctx.menu, int(path[0])))
    else:
        _whose_clock(ctx, PlayerChooser(ctx, game, "clock"), "")


def _whose_clock(ctx: RequestContext, chooser: PlayerChooser, name: str | NameMatch) -> None:
    choices = {each: MenuPage("clock", (str(each),)) for each in chooser.still_in}
    if player := chooser.settle(name, choices, asks_first=True):
        ctx.show(menus.which_clock(ctx.menu, player))


async def _waive(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    chooser = PlayerChooser(ctx, await ctx.own_game(), "waive")
    await chooser.choose(text, {each: commands.WaivePenalty(each) for each in chooser.still_in})


async def _rotate(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    """It may be given the seats, or the names, of those who are to be out. Its menu then asks."""
    rotating = await ctx.expect(commands.RotatePlayers(), RotationMenu)
    if not text:
        respond(ctx, Reply(rotating))
        return
    chooser = PlayerChooser(ctx, await ctx.own_game(), "rotate")
    seats = {each.player: each.seat for each in rotating.seats}
    chosen: list[int] = []
    rest = "" if text in NONE else text
    while rest:
        named, after = chooser.roster.take(rest)
        if (seat := _SEAT.match(rest)) and not (named.whole and len(named.text) > len(seat["seat"])):
            with or_else("trouble.rotate"):
                chosen += read_numbers(seat["seat"])
            after = rest[seat.end() :]
        elif len(named.players) != 1:
            raise UnclearInput("trouble.rotate")
        elif named.players[0] in seats:
            chosen.append(seats[named.players[0]])
        else:
            chooser.say_why_not(named.players)
            return
        rest = after
    await carry_out(ctx, commands.RotatePlayers(tuple(chosen), rotating.yes.half))


async def _chip_race(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    if text in words.SKIP or text in NONE:
        await carry_out(ctx, commands.SkipRace())
    else:
        with or_else("trouble.race"):
            chips = read_numbers(text) if text else ()
        await carry_out(ctx, commands.StartRace(chips))


async def _place(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    if not text:
        await _overall(ctx, [])
        return
    game = await ctx.own_game()
    chooser, players = PlayerChooser(ctx, game, "place"), [each.player for each in game.standings]
    named, number = chooser.roster.take_either_way(text, str.isdigit)
    if number:
        with or_else("typing.place"):
            place = read_count(number)
        await chooser.choose(named, {each: commands.SetPlace(each, place) for each in players})
    elif player := chooser.settle(
        named, {p: MenuPage("overall", (str(p),)) for p in players}, asks_first=True
    ):
        await _overall(ctx, [str(player)])


async def _overall(ctx: RequestContext, path: Sequence[str]) -> None:
    if len(path) == 2:
        await ctx.expect(commands.SetPlace(int(path[0]), int(path[1])), Done)
    game = await ctx.own_game()
    if game.tournament is None or game.tournament.progress.stage is not TournamentStage.OVERALL:
        await ctx.expect(commands.StartRace(), RaceMenu)  # The engine says why the standings are not open.
    standings = game.standings
    menu = ctx.menu
    ctx.show(
        menus.which_place(menu, standings, int(path[0])) if len(path) == 1 else menus.overall(menu, standings)
    )


FEATURE = Feature(
    commands=[
        ChatCommand("time", _time),
        ChatCommand("waive", _waive),
        ChatCommand("rotate", _rotate),
        ChatCommand("chiprace", _chip_race),
        ChatCommand("place", _place),
    ],
    pages={"clock": _clock, "overall": _overall},
)
