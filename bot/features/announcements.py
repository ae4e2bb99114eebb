"""Hands each announcement to the feature that words it."""

from bot.features.club import screens as club
from bot.features.days import news as days
from bot.features.duels import news as duels
from bot.features.finale import screens as finale
from bot.features.gm import news as gm
from bot.features.lobby import news as lobby
from bot.features.showdown import news as showdown
from bot.features.table import news as table
from bot.features.tournament import news as tournament
from bot.render.formatter import Formatter
from bot.render.screen import Screen
from shared.model.notices import Announcement, DuelNews, RematchOpened, TournamentNews
from shared.model.units import PlayerId


def announcement(fmt: Formatter, news: Announcement, reader: PlayerId | None) -> Screen:
    """A `reader` of None is the group."""
    if isinstance(news, lobby.News):
        return lobby.announcement(fmt, news, reader)
    if isinstance(news, table.News):
        return table.announcement(fmt, news, reader)
    if isinstance(news, showdown.News):
        return showdown.announcement(fmt, news, reader)
    if isinstance(news, days.News):
        return days.announcement(fmt, news, reader)
    if isinstance(news, DuelNews):
        return duels.announcement(fmt, news, reader)
    if isinstance(news, gm.News):
        return gm.announcement(fmt, news, reader)
    if isinstance(news, TournamentNews):
        return tournament.announcement(fmt, news, reader)
    if isinstance(news, RematchOpened):
        return club.rematch(fmt, news, reader)
    return finale.announcement(fmt, news, reader)
