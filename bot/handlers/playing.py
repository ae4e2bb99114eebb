"""Typed commands of play: those that go straight to the engine, and those that first need a player named."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.handlers.naming import choose, named
from bot.handlers.responding import carry_out, respond
from bot.handlers.talk import Handler, Talk
from bot.handlers.tournament import pick_numbers
from bot.handlers.typed import TYPED, read_number
from shared.model import commands
from shared.model.answers import Inviting, Looked
from shared.model.commands import Command
from shared.model.units import Time
from shared.model.wire import Reply


async def _forward(read: Callable[[str, Time], Command], talk: Talk, text: str, sent_at: Time) -> None:
    command = read(text, sent_at)
    await carry_out(
        talk, replace(command, aloud=not talk.private) if isinstance(command, commands.Act) else command
    )


async def _accuse(talk: Talk, text: str, sent_at: Time) -> None:
    seat = (await talk.expect(commands.Look(to_accuse=True), Looked)).seat
    hand = seat.table.hand
    if seat.accusing is None or seat.accusing.accused is not None:
        await carry_out(talk, commands.Accuse((0,), hand, sent_at=sent_at))  # the engine says why not
    else:
        choices = {each.player: commands.Accuse((each.seat,), hand) for each in seat.accusing.suspects}
        await choose(talk, "accuse", text, choices)


async def _invite(talk: Talk, text: str, _sent_at: Time) -> None:
    everyone = text.lower() in ("all", "everyone")
    inviting = await talk.expect(commands.Invite(everyone=everyone), Inviting)
    meant = named(talk, text, inviting.others) if text and not everyone else None
    if meant == []:
        talk.say_phrase("trouble.no_such_guest")
    elif meant and len(meant) == 1:
        await carry_out(talk, commands.Invite(meant[0]))
    else:
        respond(talk, Reply(inviting))


async def _pick(talk: Talk, text: str, sent_at: Time) -> None:
    game = await talk.survey()
    if game.tournament:
        await pick_numbers(talk, text, sent_at)
    elif game.pick is None or text.lower() in ("0", "nobody"):
        await carry_out(talk, commands.Pick())
    elif text.isdigit():
        position = read_number(text, "refusal.cannot_pick_that")
        picked = next((each.player for each in game.standings if each.position == position), 0)
        await carry_out(talk, commands.Pick(picked, game.day))
    else:
        choices = {each.player: commands.Pick(each.player, game.day) for each in game.pick.candidates}
        await choose(talk, "pick", text, choices)


COMMANDS: dict[str, Handler] = {
    **{name: partial(_forward, read) for name, read in TYPED.items()},
    "invite": _invite,
    "accuse": _accuse,
    "pick": _pick,
}
