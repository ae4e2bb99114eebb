"""Announcements of invitations, absences and private tables."""

from typing import TypeAlias

from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.screen import Keyboard, Screen, keyboard, lines
from shared.model import notices
from shared.model.commands import GM_TABLE, Sit, ViewSeat
from shared.model.units import PlayerId

News: TypeAlias = notices.Invited | notices.PrivateTableClosed | notices.MarkedAway | notices.StoodUp


def announcement(fmt: Formatter, news: News, reader: PlayerId | None) -> Screen:
    say = fmt.say
    match news:
        case notices.Invited():
            return Screen(_invitation(fmt, news), sit_button(fmt, news.tag), loud=True)
        case notices.PrivateTableClosed():
            return Screen(_summary(fmt, news))
        case notices.MarkedAway():
            text = say("news.away_seated" if news.keeps_seat else "news.away_standing")
            return Screen(text, keyboard([fmt.button("back", ViewSeat(), "primary")]), loud=True)
        case notices.StoodUp():
            text = say(
                "news.you_stood_up" if reader == news.player else "news.stood_up", name=fmt.name(news.player)
            )
            return Screen(text, sit_button(fmt, news.tag), loud=reader == news.player)


def sit_button(fmt: Formatter, tag: int | None = None) -> Keyboard:
    """Without a private table's tag, it is for the GM's table."""
    return keyboard([fmt.button("sit", Sit(table=tag or GM_TABLE), "success")])


def _invitation(fmt: Formatter, invited: notices.Invited) -> Markup:
    facts = {"name": fmt.name(invited.by), "tag": fmt.hashtag(invited.tag)}
    text = fmt.say("news.invited", variant=fmt.variant(invited.variant), **facts)
    return lines(text, fmt.say(f"about.{invited.variant}"))


def _summary(fmt: Formatter, closed: notices.PrivateTableClosed) -> Markup:
    nets = (
        fmt.say(
            "news.net_won" if each.chips >= 0 else "news.net_lost",
            name=fmt.name(each.player),
            chips=abs(each.chips),
        )
        for each in closed.results
    )
    return lines(fmt.say("news.private_closed", tag=fmt.hashtag(closed.tag), count=closed.hands), *nets)
