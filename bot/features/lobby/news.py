"""Announcements of the start, and of the words that players stir into the deal."""

from typing import TypeAlias

from bot.render.formatter import Formatter
from bot.render.screen import Screen
from shared.model import notices

News: TypeAlias = notices.StartPutOff | notices.StartMoved | notices.LobbyIdle | notices.WordAdded


def announcement(fmt: Formatter, news: News) -> Screen:
    say = fmt.say
    match news:
        case notices.StartPutOff():
            return Screen(say(f"news.{news.kind}"))
        case notices.StartMoved():
            key = "news.start_missed" if news.missed else "news.start_moved"
            text = say(key, time=fmt.time(news.at, news.timezone), date=fmt.date(news.at, news.timezone))
            return Screen(fmt.with_group(text), loud=True)
        case notices.LobbyIdle(closes_in=seconds):
            text = say("news.lobby_idle", time=fmt.duration(seconds)) if seconds else say("news.lobby_closed")
            return Screen(fmt.with_group(text), loud=True)
        case notices.WordAdded():
            return Screen(say("news.word", name=fmt.name(news.player), word=news.word))
