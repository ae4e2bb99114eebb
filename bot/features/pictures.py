"""The picture that goes with an announcement. It holds only cards and figures, so no font is shipped."""

from bot.features.showdown import picture as showdown
from bot.features.standings import bars
from bot.render.formatter import Formatter
from bot.render.screen import Screen
from shared.model.notices import Announcement, DayClosed, HalfOver, HandOver


def has_one(news: Announcement) -> bool:
    match news:
        case HandOver():
            return len(news.shown) > 1
        case DayClosed() | HalfOver():
            return len(news.standings) > 2
    return False


def of(fmt: Formatter, news: Announcement) -> Screen:
    """For news that has one. Drawing it takes tens of milliseconds."""
    if isinstance(news, HandOver):
        return showdown.picture(fmt, news)
    if isinstance(news, DayClosed | HalfOver):
        return bars.picture(fmt, news.standings)
    raise ValueError(f"{news.kind} has no picture")
