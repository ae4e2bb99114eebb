"""Announcements of the start, and of the words that players stir into the deal."""

from typing import TypeAlias

from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Keyboard, Screen, keyboard
from shared.model import notices
from shared.model.commands import AddRobots, Begin
from shared.model.units import PlayerId

News: TypeAlias = notices.StartPutOff | notices.StartMoved | notices.LobbyIdle | notices.WordAdded


def announcement(fmt: Formatter, news: News, reader: PlayerId | None) -> Screen:
    say = fmt.say
    match news:
        case notices.StartPutOff():
            return Screen(fmt.with_group(say(f"news.{news.kind}")), _ways_to_begin(fmt), loud=True)
        case notices.StartMoved():
            key = "news.start_missed" if news.missed else "news.start_moved"
            text = say(key, time=fmt.time(news.at, news.timezone), date=fmt.date(news.at, news.timezone))
            return Screen(fmt.with_group(text), loud=reader is not None)
        case notices.LobbyIdle(closes_in=int(seconds)):
            text = say("news.lobby_idle", time=fmt.duration(seconds))
            return Screen(fmt.with_group(text), _ways_to_begin(fmt), loud=True)
        case notices.LobbyIdle():
            return Screen(say("news.lobby_closed"))
        case notices.WordAdded():
            return Screen(say("news.word", name=fmt.name(news.player), word=news.word))


def _ways_to_begin(fmt: Formatter) -> Keyboard:
    return keyboard(
        [fmt.button("add_robot", AddRobots())],
        [fmt.button("start_time", MenuPage("start"))],
        [fmt.button("begin", Begin(from_lobby=True), "primary")],
    )
