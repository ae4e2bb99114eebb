"""What each typed command does."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from aiogram.exceptions import TelegramAPIError

from bot.handlers.talk import Handler, Talk
from bot.handlers.typed import TYPED, read_number
from bot.locales import plain
from bot.render import answers as told
from bot.render import game as game_screens
from bot.render.screen import Screen, keyboard
from bot.render.voice import Voice
from shared.model import commands
from shared.model.answers import Done, Inviting, Looked, Menu, Played, Question, Result, Surveyed
from shared.model.commands import Command
from shared.model.units import PlayerId, Time, is_robot
from shared.model.views import GameView
from shared.model.wire import Reply

_SEEN_IN_THE_GROUP = (
    Result.ANNOUNCED,
    Result.JOINED,
    Result.LEFT_LOBBY,
    Result.SEATED,
    Result.LEFT,
    Result.AWAY,
)


def respond(talk: Talk, reply: Reply) -> None:
    """The group's few messages a minute are not spent on what its live messages show anyway."""
    answer = reply.answer
    if isinstance(answer, Looked) and reply.game:
        talk.services.couriers.bring_forward(reply.game, answer.seat.player)
        if not talk.private:
            buttons = keyboard(
                [talk.voice.button("cards", commands.Look())], [talk.voice.link("private_chat")]
            )
            talk.say(Screen(talk.voice.say("trouble.cards_in_private"), buttons))
    elif isinstance(answer, Question | Menu):
        talk.say(told.question(talk.voice, answer, reply.caller or 0, talk.person.telegram_id))
    elif isinstance(answer, Looked | Surveyed | Played):
        return
    elif talk.private or not (isinstance(answer, Done) and answer.result in _SEEN_IN_THE_GROUP):
        talk.say(told.statement(talk.voice, answer))


async def _forward(read: Callable[[str, Time], Command], talk: Talk, text: str, sent_at: Time) -> None:
    respond(talk, await talk.ask(read(text, sent_at)))


async def _start(talk: Talk, _text: str, _sent_at: Time) -> None:
    if talk.private and isinstance((reply := await talk.ask(commands.Look())).answer, Looked):
        respond(talk, reply)
    else:
        talk.say(game_screens.introduction(talk.voice, private=talk.private))


async def _help(talk: Talk, _text: str, _sent_at: Time) -> None:
    talk.say_phrase("intro.help")


async def _rules(talk: Talk, _text: str, _sent_at: Time) -> None:
    answer = (await talk.ask(commands.Survey())).answer
    talk.say(game_screens.rules(talk.voice, answer.game if isinstance(answer, Surveyed) else None))


async def _survey(talk: Talk) -> GameView | None:
    """None once the caller has been told why there is no game."""
    reply = await talk.ask(commands.Survey())
    respond(talk, reply)
    return reply.answer.game if isinstance(reply.answer, Surveyed) else None


async def _show_game(
    draw: Callable[[Voice, GameView], Screen], talk: Talk, _text: str, _sent_at: Time
) -> None:
    if game := await _survey(talk):
        talk.say(draw(talk.voice, game))


async def _accuse(talk: Talk, text: str, sent_at: Time) -> None:
    reply = await talk.ask(commands.Look(to_accuse=True))
    if not isinstance(reply.answer, Looked):
        respond(talk, reply)
        return
    seat = reply.answer.seat
    accuse = partial(commands.Accuse, hand=seat.table.hand, sent_at=sent_at)
    if seat.accusing is None or seat.accusing.accused is not None:
        respond(talk, await talk.ask(accuse((0,))))  # the engine says why not
    else:
        choices = {
            each.player: commands.Accuse((each.seat,), seat.table.hand) for each in seat.accusing.suspects
        }
        await _choose(talk, "accuse", text, choices)


async def _invite(talk: Talk, text: str, _sent_at: Time) -> None:
    everyone = text.lower() in ("all", "everyone")
    reply = await talk.ask(commands.Invite(everyone=everyone))
    if everyone or not text or not isinstance(reply.answer, Inviting):
        respond(talk, reply)
    elif not (named := _named(talk, text, reply.answer.others)):
        talk.say_phrase("trouble.no_such_guest")
    else:
        respond(talk, await talk.ask(commands.Invite(named[0])) if len(named) == 1 else reply)


async def _pick(talk: Talk, text: str, _sent_at: Time) -> None:
    if (game := await _survey(talk)) is None:
        return
    if game.pick is None or text.lower() in ("0", "nobody"):
        respond(talk, await talk.ask(commands.Pick()))
    elif text.isdigit():
        position = read_number(text, "refusal.cannot_pick_that")
        picked = next((each.player for each in game.standings if each.position == position), 0)
        respond(talk, await talk.ask(commands.Pick(picked, game.day)))
    else:
        await _choose(
            talk,
            "pick",
            text,
            {each.player: commands.Pick(each.player, game.day) for each in game.pick.candidates},
        )


async def _kick(talk: Talk, text: str, _sent_at: Time) -> None:
    reply = await talk.ask(commands.Survey())
    if (
        isinstance(reply.answer, Surveyed)
        and reply.caller in (game := reply.answer.game).gms
        and game.standings
    ):
        await _choose(
            talk, "kick", text, {s.player: commands.Kick(s.player) for s in game.standings if not s.retired}
        )
    else:
        respond(talk, await talk.ask(commands.Kick(0)))  # the engine says why not


async def _gm(talk: Talk, text: str, _sent_at: Time) -> None:
    """A GM appoints another, and an admin of the group takes over."""
    reply = await talk.ask(commands.Survey())
    if isinstance(reply.answer, Surveyed) and reply.caller in (game := reply.answer.game).gms:
        people = (each.player for each in game.standings if not is_robot(each.player))
        if choices := {player: commands.Appoint(player) for player in people if player not in game.gms}:
            await _choose(talk, "appoint", text, choices, confirms=False)
        else:
            talk.say_phrase("trouble.nobody_to_appoint")
    else:
        respond(talk, await talk.ask(commands.TakeOver() if await _is_admin(talk) else commands.Appoint(0)))


async def _is_admin(talk: Talk) -> bool:
    with suppress(TelegramAPIError):
        if not talk.private:
            member = await talk.services.sender.bot.get_chat_member(
                talk.chat.venue.chat, talk.person.telegram_id
            )
            return member.status in ("creator", "administrator")
    return False


async def _choose(
    talk: Talk, key: str, text: str, choices: Mapping[PlayerId, Command], *, confirms: bool = True
) -> None:
    """Takes the one player whom the text names, and otherwise asks. An only choice that confirms is taken."""
    named = _named(talk, text, choices)
    if len(named) == 1 and (text or confirms):
        respond(talk, await talk.ask(choices[named[0]]))
    else:
        talk.say(
            told.which_player(talk.voice, key, choices.items(), talk.person.telegram_id, unclear=bool(text))
        )


def _named(talk: Talk, text: str, among: Iterable[PlayerId]) -> list[PlayerId]:
    """A whole name counts before a part of one."""
    wanted = text.lstrip("@").casefold()
    names = {player: plain(talk.voice.name(player)).casefold() for player in among}
    return [p for p, name in names.items() if name == wanted] or [
        p for p, name in names.items() if wanted in name
    ]


COMMANDS: dict[str, Handler] = {
    **{name: partial(_forward, read) for name, read in TYPED.items()},
    "start": _start,
    "help": _help,
    "rules": _rules,
    "standings": partial(_show_game, game_screens.standings),
    "schedule": partial(_show_game, game_screens.schedule),
    "settings": partial(_show_game, game_screens.settings),
    "tables": partial(_show_game, game_screens.tables),
    "invite": _invite,
    "accuse": _accuse,
    "pick": _pick,
    "kick": _kick,
    "gm": _gm,
}
