"""The commands of the home and the forum tournament."""

import re
from collections.abc import Sequence

from bot.handlers.naming import choose, named
from bot.handlers.responding import carry_out, respond
from bot.handlers.talk import Handler, PageHandler, Talk
from bot.handlers.typed import Unclear, or_else, words
from bot.handlers.typed.amounts import read_count, read_numbers
from bot.presses import Page
from bot.render.tournament import menus
from shared.model import commands
from shared.model.answers import Done, Looked, Racing, Rotating
from shared.model.readers.durations import read_duration
from shared.model.readers.spelling import fold
from shared.model.readers.words import NONE
from shared.model.tournament import Stage
from shared.model.units import PlayerId, Time
from shared.model.wire import Reply

_NAME_AND_NUMBER = re.compile(r"(?P<name>.+?) (?P<number>(?:[0-9]{1,5} ?[^0-9 ]+ ?)*[0-9]{1,5} ?[^0-9 ]*)")


async def pick_numbers(talk: Talk, text: str, sent_at: Time) -> None:
    if (always := words.AUTO_PICK.get(text)) is not None:
        await carry_out(talk, commands.AutoPick(on=always))
        return
    with or_else("trouble.numbers"):
        numbers = () if text in words.RANDOM else read_numbers(text)
    await carry_out(talk, commands.PickNumbers(numbers, sent_at=sent_at))


async def is_picking(talk: Talk) -> bool:
    looked = (await talk.ask(commands.Look())).answer
    table = looked.seat.table.tournament if isinstance(looked, Looked) else None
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
    players, typed = await _players(talk), _NAME_AND_NUMBER.fullmatch(fold(text))
    if len(whole := named(talk, text, players)) == 1 or typed is None:
        await _clock(talk, [str(each) for each in whole if len(whole) == 1])
    else:
        with or_else("typing.clock"):
            seconds = read_duration(typed["number"])
        choices = {each: commands.GiveClock(each, seconds) for each in players}
        await choose(talk, "clock", typed["name"], choices, confirms=False)


def _is_a_length(text: str) -> bool:
    try:
        read_duration(text)
    except ValueError:
        return False
    return True


async def _clock(talk: Talk, path: Sequence[str]) -> None:
    players = await _players(talk)
    choices = ((each, Page("clock", (str(each),))) for each in players)
    talk.show(menus.which_clock(talk.menu, int(path[0])) if path else talk.menu.players("clock", choices))


async def _waive(talk: Talk, text: str, _sent_at: Time) -> None:
    choices = {each: commands.Waive(each) for each in await _players(talk)}
    await choose(talk, "waive", text, choices, confirms=False)


async def _players(talk: Talk) -> list[PlayerId]:
    return [each.player for each in (await talk.own_game()).standings if not each.retired]


async def _rotate(talk: Talk, text: str, _sent_at: Time) -> None:
    """It may be given the seats, or the names, of those who are to be out."""
    rotating = await talk.expect(commands.Rotate(), Rotating)
    if not text:
        respond(talk, Reply(rotating))
        return
    seats = {each.player: each.seat for each in rotating.seats}
    chosen: list[int] = []
    for word in () if text in NONE else re.split(" ?, ?" if "," in fold(text) else " ", fold(text)):
        if word.isdigit():
            with or_else("trouble.rotate"):
                chosen += read_numbers(word)
        elif len(meant := named(talk, word, seats)) == 1:
            chosen.append(seats[meant[0]])
        else:
            raise Unclear("trouble.rotate")
    await carry_out(talk, commands.Rotate(tuple(chosen), rotating.yes.half))


async def _chip_race(talk: Talk, text: str, _sent_at: Time) -> None:
    if text in words.SKIP or text in NONE:
        await carry_out(talk, commands.SkipRace())
    else:
        with or_else("trouble.race"):
            chips = read_numbers(text) if text else ()
        await carry_out(talk, commands.StartRace(chips))


async def _place(talk: Talk, text: str, _sent_at: Time) -> None:
    if typed := _NAME_AND_NUMBER.fullmatch(fold(text)):
        with or_else("typing.place"):
            place = read_count(typed["number"])
        standings = (await talk.own_game()).standings
        choices = {each.player: commands.Place(each.player, place) for each in standings}
        await choose(talk, "place", typed["name"], choices, confirms=False)
    else:
        await _overall(talk, [])


async def _overall(talk: Talk, path: Sequence[str]) -> None:
    if len(path) == 2:
        await talk.expect(commands.Place(int(path[0]), int(path[1])), Done)
    game = await talk.own_game()
    if game.tournament is None or game.tournament.progress.stage is not Stage.OVERALL:
        await talk.expect(commands.StartRace(), Racing)  # The engine says why the standings are not open.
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
