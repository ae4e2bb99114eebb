"""The commands of the home and the forum tournament."""

import re
from collections.abc import Sequence

from bot.handlers.naming import Naming
from bot.handlers.responding import carry_out, respond
from bot.handlers.talk import Handler, PageHandler, Talk
from bot.handlers.typed import Unclear, or_else, words
from bot.handlers.typed.amounts import read_count, read_numbers
from bot.handlers.typed.players import Named
from bot.presses import Page
from bot.render.tournament import menus
from shared.model import commands
from shared.model.answers import Done, RaceMenu, RotationMenu, SeatShown
from shared.model.readers.durations import read_duration
from shared.model.readers.words import NONE
from shared.model.tournament import TournamentStage
from shared.model.units import Time
from shared.model.wire import Reply

_SEAT = re.compile(r"(?P<seat>\d+)(?:[\s,、，]+|$)")


async def pick_numbers(talk: Talk, text: str, sent_at: Time) -> None:
    if (always := words.AUTO_PICK.get(text)) is not None:
        await carry_out(talk, commands.AutoPick(on=always))
        return
    with or_else("trouble.numbers"):
        numbers = () if text in words.RANDOM else read_numbers(text)
    await carry_out(talk, commands.PickNumbers(numbers, sent_at=sent_at))


async def is_picking(talk: Talk) -> bool:
    looked = (await talk.ask(commands.ViewSeat())).answer
    table = looked.seat.table.tournament if isinstance(looked, SeatShown) else None
    return table is not None and table.picks is not None and talk.caller in table.awaited


async def _time(talk: Talk, text: str, _sent_at: Time) -> None:
    """With a name, it is the GM giving that player a longer clock."""
    if not text:
        await carry_out(talk, commands.AskTime())
        return
    if _is_a_length(text):  # From the player to act, even a GM, it is a plain request for time.
        reply = await talk.ask(commands.AskTime())
        if isinstance(reply.answer, Done) or talk.caller not in (await talk.survey()).gms:
            respond(talk, reply)
            return
    naming = Naming(talk, await talk.own_game(), "clock")
    named, length = naming.roster.take(text)
    if length:
        with or_else("typing.clock"):
            seconds = read_duration(length)
        await naming.choose(named, {each: commands.GiveClock(each, seconds) for each in naming.still_in})
    else:
        _whose_clock(talk, naming, named)


def _is_a_length(text: str) -> bool:
    try:
        read_duration(text)
    except ValueError:
        return False
    return True


async def _clock(talk: Talk, path: Sequence[str]) -> None:
    game = await talk.own_game()
    if path:
        talk.show(menus.which_clock(talk.menu, int(path[0])))
    else:
        _whose_clock(talk, Naming(talk, game, "clock"), "")


def _whose_clock(talk: Talk, naming: Naming, name: str | Named) -> None:
    choices = {each: Page("clock", (str(each),)) for each in naming.still_in}
    if player := naming.settle(name, choices, asks_first=True):
        talk.show(menus.which_clock(talk.menu, player))


async def _waive(talk: Talk, text: str, _sent_at: Time) -> None:
    naming = Naming(talk, await talk.own_game(), "waive")
    await naming.choose(text, {each: commands.WaivePenalty(each) for each in naming.still_in})


async def _rotate(talk: Talk, text: str, _sent_at: Time) -> None:
    """It may be given the seats, or the names, of those who are to be out. Its menu then asks."""
    rotating = await talk.expect(commands.RotatePlayers(), RotationMenu)
    if not text:
        respond(talk, Reply(rotating))
        return
    naming = Naming(talk, await talk.own_game(), "rotate")
    seats = {each.player: each.seat for each in rotating.seats}
    chosen: list[int] = []
    rest = "" if text in NONE else text
    while rest:
        named, after = naming.roster.take(rest)
        if (seat := _SEAT.match(rest)) and not (named.whole and len(named.text) > len(seat["seat"])):
            with or_else("trouble.rotate"):
                chosen += read_numbers(seat["seat"])
            after = rest[seat.end() :]
        elif len(named.players) != 1:
            raise Unclear("trouble.rotate")
        elif named.players[0] in seats:
            chosen.append(seats[named.players[0]])
        else:
            naming.say_why_not(named.players)
            return
        rest = after
    await carry_out(talk, commands.RotatePlayers(tuple(chosen), rotating.yes.half))


async def _chip_race(talk: Talk, text: str, _sent_at: Time) -> None:
    if text in words.SKIP or text in NONE:
        await carry_out(talk, commands.SkipRace())
    else:
        with or_else("trouble.race"):
            chips = read_numbers(text) if text else ()
        await carry_out(talk, commands.StartRace(chips))


async def _place(talk: Talk, text: str, _sent_at: Time) -> None:
    if not text:
        await _overall(talk, [])
        return
    game = await talk.own_game()
    naming, players = Naming(talk, game, "place"), [each.player for each in game.standings]
    named, number = naming.roster.take(text)
    if number:
        with or_else("typing.place"):
            place = read_count(number)
        await naming.choose(named, {each: commands.SetPlace(each, place) for each in players})
    elif player := naming.settle(named, {p: Page("overall", (str(p),)) for p in players}, asks_first=True):
        await _overall(talk, [str(player)])


async def _overall(talk: Talk, path: Sequence[str]) -> None:
    if len(path) == 2:
        await talk.expect(commands.SetPlace(int(path[0]), int(path[1])), Done)
    game = await talk.own_game()
    if game.tournament is None or game.tournament.progress.stage is not TournamentStage.OVERALL:
        await talk.expect(commands.StartRace(), RaceMenu)  # The engine says why the standings are not open.
    standings = game.standings
    menu = talk.menu
    talk.show(
        menus.which_place(menu, standings, int(path[0])) if len(path) == 1 else menus.overall(menu, standings)
    )


COMMANDS: dict[str, Handler] = {
    "time": _time,
    "waive": _waive,
    "rotate": _rotate,
    "chiprace": _chip_race,
    "place": _place,
}
PAGES: dict[str, PageHandler] = {"clock": _clock, "overall": _overall}
