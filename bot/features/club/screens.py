"""A club's record, the way to a new season, and the menu of the weekly lobby."""

from markupsafe import Markup

from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu, yes_or_no
from bot.render.screen import Screen, folded, in_rows, keyboard, lines, paragraphs
from shared.model.club import ClubView, Feat
from shared.model.commands import Join, SetWeekly
from shared.model.notices import RematchOpened
from shared.model.readers.dates import WEEKDAYS
from shared.model.units import PlayerId

CLUB, NEW_SEASON, WEEKLY, OFF = "club", "season", "weekly", "off"
_IN_SIGHT, _MOST_LISTED, _MOST_RIVALS = 8, 50, 12
_HOURS = range(8, 24)


def record(fmt: Formatter, club: ClubView, reader: PlayerId, *, direct: bool) -> Screen:
    say = fmt.say
    table = [
        say(
            "club.member",
            position=position,
            name=fmt.name(each.player),
            rating=each.rating,
            wins=each.wins,
            count=each.games,
        )
        for position, each in enumerate(club.members, start=1)
        if position <= _MOST_LISTED or each.player == reader
    ]
    champions = say.series(map(fmt.name, club.champions))
    text = paragraphs(
        lines(
            say("club.title", season=club.season, count=club.games),
            say("club.champions", names=champions) if champions else None,
        ),
        lines(folded(table, _IN_SIGHT), say("club.rating")) if table else say("club.empty"),
        lines(_feat(fmt, "best_liar", club.best_liar), _feat(fmt, "best_detective", club.best_detective)),
        _rivalries(fmt, club, reader),
        lines(
            *(
                say("club.past", season=each.number, count=each.games, name=fmt.name(each.best))
                for each in club.past_seasons
                if each.best
            )
        ),
        say("club.next_lobby", time=fmt.time(club.next_lobby_at, "UTC")) if club.next_lobby_at else None,
    )
    new_season = fmt.button("new_season", MenuPage(NEW_SEASON, (str(club.season),)))
    return Screen(fmt.with_group(text), keyboard([new_season if club.games and not direct else None]))


def new_season(fmt: Formatter, season: int, asked: int) -> Screen:
    return yes_or_no(fmt, "new_season", MenuPage(NEW_SEASON, (str(season), "yes")), asked, season=season)


def rematch(fmt: Formatter, opened: RematchOpened, reader: PlayerId | None) -> Screen:
    facts = {"name": fmt.name(opened.by) if opened.by else "", "format": fmt.say(f"format.{opened.format}")}
    text = fmt.say("club.rematch" if opened.by else "club.weekly", **facts)
    if reader is None:
        return Screen(lines(text, fmt.say("club.invited") if opened.invited else None), loud=not opened.by)
    return Screen(fmt.with_group(text), keyboard([fmt.button("join", Join(), "success")]), loud=True)


def weekly_day(menu: Menu) -> Screen:
    days = (menu.labelled(menu.fmt.say(f"start_day.{day}"), MenuPage(WEEKLY, (day,))) for day in WEEKDAYS)
    stop = menu.button("stop_weekly", MenuPage(WEEKLY, (OFF,)))
    return Screen(menu.fmt.say("club.which_day"), menu.rows(*in_rows(days, 4), [stop]))


def weekly_hour(menu: Menu, day: str, timezone: str) -> Screen:
    text = menu.fmt.say("club.which_hour", day=menu.fmt.say(f"start_day.{day}"), timezone=timezone)
    hours = (menu.labelled(f"{hour:02}:00", SetWeekly(f"{day} {hour:02}:00")) for hour in _HOURS)
    return Screen(text, menu.rows(*in_rows(hours, 4), back=MenuPage(WEEKLY)))


def _feat(fmt: Formatter, key: str, feat: Feat | None) -> Markup | None:
    return fmt.say(f"club.{key}", name=fmt.name(feat.player), count=feat.figure) if feat else None


def _rivalries(fmt: Formatter, club: ClubView, reader: PlayerId) -> Markup | None:
    if not club.rivalries:
        return None
    scores = (
        fmt.say("club.rivalry", name=fmt.name(each.friend), ahead=each.ahead, behind=each.behind)
        for each in club.rivalries[:_MOST_RIVALS]
    )
    return lines(fmt.say("club.rivalries", name=fmt.name(reader)), fmt.say.series(scores))
