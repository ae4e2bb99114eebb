"""Commands that only show something: the rules, standings, schedule, past hands and a player's figures."""

import asyncio
from collections.abc import Sequence

from bot.handlers.naming import Naming
from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.handlers.typed import or_else
from bot.handlers.typed.amounts import read_count
from bot.presses import Page
from bot.render import calendar, game, history
from bot.render.pictures import bars
from bot.render.rules import rules
from bot.render.standings import standings
from shared.model import commands
from shared.model.answers import GameShown, HistoryShown, StatsShown
from shared.model.units import PlayerId, Time


async def _help(talk: Talk, _text: str, _sent_at: Time) -> None:
    talk.say_phrase("intro.help")


async def _rules(talk: Talk, _text: str, _sent_at: Time) -> None:
    if (reply := await talk.ask(commands.ViewGame())).games:
        raise Diverted(reply)
    talk.say(rules(talk.voice, reply.answer.game if isinstance(reply.answer, GameShown) else None))


async def _standings(talk: Talk, _text: str, _sent_at: Time) -> None:
    view = await talk.survey()
    talk.say(standings(talk.voice, view, talk.caller) if view.day else game.entrants(talk.voice, view))


async def _bars(talk: Talk, _path: Sequence[str]) -> None:
    if not (view := await talk.survey()).day:
        raise ValueError("there are no standings yet")
    talk.say(await asyncio.to_thread(bars.picture, talk.voice, view.standings))


async def _schedule(talk: Talk, _text: str, _sent_at: Time) -> None:
    view = await talk.survey()
    talk.say(calendar.schedule(talk.voice, view))


async def _tables(talk: Talk, _text: str, _sent_at: Time) -> None:
    view = await talk.survey()
    talk.say(game.tables(talk.voice, view))


async def _history(talk: Talk, text: str, _sent_at: Time) -> None:
    if text:
        with or_else("trouble.history"):
            hand = read_count(text)
        await _hand(talk, [str(hand)])
    else:
        await _hands(talk, [])


async def _hands(talk: Talk, path: Sequence[str]) -> None:
    recalled = await talk.expect(
        commands.ViewHistory(int(path[0]) if path else None, own=talk.private), HistoryShown
    )
    talk.show(history.hands(talk.menu, recalled, _reader(talk), latest=not path))


async def _hand(talk: Talk, path: Sequence[str]) -> None:
    """In private, a hand that the reader was not dealt is told as in the group."""
    hand, back = int(path[0]), Page("history", tuple(filter(None, path[1:2])))
    for own in dict.fromkeys((talk.private, False)):
        stories = (await talk.expect(commands.ViewHistory(hand, own), HistoryShown)).stories
        if stories and stories[0].hand == hand:
            talk.show(history.story(talk.menu, stories[0], _reader(talk), back))
            return
    talk.say_phrase("history.no_such_hand")


def _reader(talk: Talk) -> PlayerId | None:
    return talk.caller if talk.private else None


async def _stats(talk: Talk, text: str, _sent_at: Time) -> None:
    """The caller's own, unless they name someone or do not play."""
    view = await talk.survey()
    choices = {each.player: Page("stats", (str(each.player),)) for each in view.standings}
    if not text and (talk.caller in choices or not view.day):
        await _stats_of(talk, [str(talk.caller)])
    elif player := Naming(talk, view, "stats").settle(text, choices, asks_first=True):
        await _stats_of(talk, [str(player)])


async def _stats_of(talk: Talk, path: Sequence[str]) -> None:
    shown = await talk.expect(commands.ViewStats(int(path[0]), own_secrets=talk.private), StatsShown)
    talk.show(history.stats(talk.voice, shown.stats, private=talk.private))


COMMANDS: dict[str, Handler] = {
    "help": _help,
    "rules": _rules,
    "standings": _standings,
    "schedule": _schedule,
    "tables": _tables,
    "history": _history,
    "stats": _stats,
}
PAGES: dict[str, PageHandler] = {"bars": _bars, "history": _hands, "hand": _hand, "stats": _stats_of}
