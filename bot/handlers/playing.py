"""Typed commands of play: those that go straight to the engine, and those that need a look or a name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.handlers.naming import Naming
from bot.handlers.responding import carry_out, respond
from bot.handlers.talk import Handler, Talk
from bot.handlers.tournament import pick_numbers
from bot.handlers.typed import Unclear, or_else
from bot.handlers.typed.amounts import read_count
from bot.handlers.typed.commands import TYPED
from shared.model import commands
from shared.model.answers import InviteMenu, SeatShown
from shared.model.commands import Command
from shared.model.game import Format
from shared.model.readers.words import ALL, NONE
from shared.model.units import Time
from shared.model.wire import Reply


async def _forward(read: Callable[[str, Time], Command], talk: Talk, text: str, sent_at: Time) -> None:
    command = read(text, sent_at)
    await carry_out(
        talk, replace(command, aloud=not talk.private) if isinstance(command, commands.Act) else command
    )


async def _draw(talk: Talk, text: str, sent_at: Time) -> None:
    if text not in ALL:
        await _forward(TYPED["draw"], talk, text, sent_at)
    elif real := (seat := (await talk.expect(commands.ViewSeat(), SeatShown)).seat).real:
        await carry_out(talk, commands.Exchange(real.cards, seat.table.hand, sent_at))
    else:
        raise Unclear("refusal.no_exchange_now")


async def _accuse(talk: Talk, text: str, sent_at: Time) -> None:
    seat = (await talk.expect(commands.ViewSeat(to_accuse=True), SeatShown)).seat
    hand = seat.table.hand
    if seat.accusing is None or seat.accusing.accused is not None:
        await carry_out(talk, commands.Accuse((0,), hand, sent_at=sent_at))  # the engine says why not
    else:
        choices = {each.player: commands.Accuse((each.seat,), hand) for each in seat.accusing.suspects}
        await Naming(talk, await talk.survey(), "accuse").choose(text, choices, asks_first=True)


async def _invite(talk: Talk, text: str, _sent_at: Time) -> None:
    everyone = text in ALL
    inviting = await talk.expect(commands.Invite(everyone=everyone), InviteMenu)
    if text and not everyone:
        choices = {guest: commands.Invite(guest) for guest in inviting.others}
        await Naming(talk, await talk.survey(), "guest").choose(text, choices)
    else:
        respond(talk, Reply(inviting))


async def _pick(talk: Talk, text: str, sent_at: Time) -> None:
    """Sparing everyone asks no question, so a player who is called Nobody comes before the word."""
    game = await talk.survey()
    naming = Naming(talk, game, "pick")
    if game.format is Format.FORUM:
        await pick_numbers(talk, text, sent_at)
    elif game.pick is None or (text in NONE and not naming.roster.find(text).whole):
        await carry_out(talk, commands.RetireRival())
    elif text.isdigit():
        with or_else("refusal.cannot_pick_that"):
            position = read_count(text)
        picked = next((each.player for each in game.standings if each.position == position), 0)
        await carry_out(talk, commands.RetireRival(picked, game.day))
    else:
        choices = {each.player: commands.RetireRival(each.player, game.day) for each in game.pick.candidates}
        await naming.choose(text, choices, asks_first=True)


COMMANDS: dict[str, Handler] = {
    **{name: partial(_forward, read) for name, read in TYPED.items()},
    "draw": _draw,
    "invite": _invite,
    "accuse": _accuse,
    "pick": _pick,
}
