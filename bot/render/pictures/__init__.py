"""Pictures. They hold cards and figures only, so no font is shipped, and names stay in the text."""

from bot.render.pictures import bars, showdown
from bot.render.screen import Screen
from bot.render.voice import Voice
from shared.model.notices import Announcement, DayClosed, HalfOver, HandOver


def has_one(news: Announcement) -> bool:
    match news:
        case HandOver():
            return len(news.shown) > 1
        case DayClosed() | HalfOver():
            return len(news.standings) > 2
    return False


def of(voice: Voice, news: Announcement) -> Screen:
    """For news that has one. Drawing it takes tens of milliseconds."""
    if isinstance(news, HandOver):
        return showdown.picture(voice, news)
    if isinstance(news, DayClosed | HalfOver):
        return bars.picture(voice, news.standings)
    raise ValueError(f"{news.kind} has no picture")
