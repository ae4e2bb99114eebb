"""The days to come: their minimum bets, GM tables, forced retirements and the final."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from markupsafe import Markup

from bot.features.tournament import structure
from bot.render.formatter import Formatter
from bot.render.screen import Screen, dotted, folded, lines, paragraphs
from shared.model.game import Format, TournamentSettings
from shared.model.setup import CalendarDay, PlannedTable
from shared.model.units import Time
from shared.model.views import GameView

_DAYS_IN_THE_LOBBY = 14
_VARIANTS_A_LINE = 2


def schedule(fmt: Formatter, game: GameView) -> Screen:
    say, zone = fmt.say, game.settings.timezone
    if game.status.is_over:
        return Screen(say(f"lobby.{game.status}"))
    times = table_times(fmt, game.table_times, game.table_variants, zone)
    key = "tournament.schedule" if game.tournament else "survey.schedule"
    today = lines(
        say(key, day=game.day, min_bet=game.min_bet)
        if game.day
        else None
        if game.next_day_at
        else say("survey.lobby"),
        fmt.pause(game.quiet) if game.paused else None,
        say("lobby.ends_at", time=fmt.time(game.ends_at, zone)) if game.ends_at and not game.paused else None,
        say("survey.table_open") if not game.tournament and any(t.tag is None for t in game.tables) else None,
        say("survey.next_tables", times=times) if times else None,
        say("survey.next_day" if game.day else "lobby.starts_at", time=fmt.time(game.next_day_at, zone))
        if game.next_day_at
        else None,
    )
    return Screen(paragraphs(today, in_full(fmt, game)))


def in_full(fmt: Formatter, game: GameView) -> Markup:
    if game.tournament and isinstance(game.settings, TournamentSettings):
        return structure.schedule(fmt, game.tournament, game.settings)
    say, days = fmt.say, [day_line(fmt, day, game.settings.timezone) for day in game.calendar]
    undated = game.format is Format.BLITZ
    title = "undated" if undated else "title" if game.day or game.next_day_at else "if_now"
    return lines(
        say(f"calendar.{title}", timezone=game.setting_texts["timezone"]),
        folded(days, _DAYS_IN_THE_LOBBY, each=10),
        _legend(fmt, game),
    )


def outline(fmt: Formatter, game: GameView) -> Markup:
    """For the lobby, where it must not go stale while the start is open."""
    if game.tournament and isinstance(game.settings, TournamentSettings):
        return folded(structure.levels(fmt, game.tournament, game.settings))
    days: list[str] = [
        fmt.say(
            "calendar.outline",
            day=day.number,
            min_bet=day.min_bet,
            tables=_duels(fmt, day) or _variants(fmt, day),
            mark=_mark(fmt, day),
        )
        for day in game.calendar
    ]
    if len(days) > _DAYS_IN_THE_LOBBY:
        days[_DAYS_IN_THE_LOBBY - 2 : -1] = ["…"]
    return folded([fmt.say("calendar.undated"), *days, *filter(None, [_legend(fmt, game)])])


def _legend(fmt: Formatter, game: GameView) -> Markup | None:
    if game.setting_texts.get("game_time", "none") == "none":
        return fmt.say("calendar.legend")
    return fmt.say("calendar.legend_in_time") if any(day.cull or day.final for day in game.calendar) else None


def table_times(fmt: Formatter, times: Sequence[Time], variants: Sequence[str], timezone: str) -> Markup:
    return fmt.say.listed(
        fmt.say("survey.table_time", time=fmt.time(at, timezone), variant=fmt.variant(variant))
        for at, variant in zip(times, variants, strict=False)
    )


def clock_time(at: Time, timezone: str) -> str:
    return f"{datetime.fromtimestamp(at, ZoneInfo(timezone)):%H:%M}"


def day_line(fmt: Formatter, day: CalendarDay, zone: str) -> Markup:
    facts = {"day": day.number, "min_bet": day.min_bet, "mark": _mark(fmt, day)}
    if not day.tables and day.final and day.duels:
        return fmt.say("calendar.outline", tables=_duels(fmt, day), **facts)
    if not day.tables:
        return fmt.say("calendar.played", **facts)
    if (first := day.tables[0].at) is None:
        return fmt.say("calendar.outline", tables=_variants(fmt, day), **facts)
    tables = dotted(_duels(fmt, day), fmt.say.series(_table(fmt, table, zone) for table in day.tables))
    return fmt.say("calendar.day", date=fmt.date(first, zone), tables=tables, **facts)


def _table(fmt: Formatter, table: PlannedTable, zone: str) -> Markup:
    time = "–".join(clock_time(at, zone) for at in (table.at, table.latest) if at is not None)
    return fmt.say("calendar.table", time=time, variant=fmt.variant(table.variant))


def _duels(fmt: Formatter, day: CalendarDay) -> Markup:
    return fmt.say("calendar.duels", variant=fmt.variant(day.duels)) if day.duels else Markup()


def _variants(fmt: Formatter, day: CalendarDay) -> Markup:
    if len(day.tables) > _VARIANTS_A_LINE:
        return fmt.say("calendar.tables", count=len(day.tables))
    return fmt.say.series(fmt.variant(table.variant) for table in day.tables)


def _mark(fmt: Formatter, day: CalendarDay) -> str:
    return fmt.say("calendar.final") if day.final else fmt.say("calendar.cull") if day.cull else ""
