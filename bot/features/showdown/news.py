"""Announcements of how a hand ended."""

from typing import TypeAlias

from bot.features.showdown import lies, results
from bot.render.formatter import Formatter
from bot.render.screen import Screen, lines
from shared.model import notices
from shared.model.units import PlayerId

News: TypeAlias = (
    notices.HandOver
    | notices.HandVoided
    | notices.LiesPublished
    | notices.JackpotShown
    | notices.AccusationVoid
    | notices.Retired
)


def announcement(fmt: Formatter, news: News, reader: PlayerId | None) -> Screen:
    say = fmt.say
    match news:
        case notices.HandOver():
            return Screen(results.hand_over(fmt, news, reader))
        case notices.HandVoided():
            return Screen(results.voided(fmt, news))
        case notices.LiesPublished():
            return Screen(lies.published(fmt, news))
        case notices.JackpotShown():
            where = fmt.hashtag(news.tag) if news.tag else say("table.hand", hand=news.hand)
            shown = say("news.jackpot_shown", where=where, time=fmt.duration(news.seconds))
            return Screen(lines(shown, *results.shown_hands(fmt, news.hands)))
        case notices.AccusationVoid():
            return Screen(say("news.accusation_void", hand=news.hand))
        case notices.Retired():
            return Screen(results.retirement(fmt, news.retirement))
