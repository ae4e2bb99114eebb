"""The days to come: their minimum bets, GM tables, forced retirements and the final."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from markupsafe import Markup

from bot.render.screen import Screen, folded, lines, paragraphs
from bot.render.tournament import structure
from bot.render.voice import Voice
from shared.model.game import Format, TournamentSettings
from shared.model.setup import CalendarDay, PlannedTable
from shared.model.units import Time
from shared.model.views import GameView

_DAYS_IN_THE_LOBBY = 14
_VARIANTS_A_LINE = 2


def schedule(voice: Voice, game: GameView) -> Screen:
    say, zone = voice.say, game.settings.timezone
    if game.status.is_over:
        return Screen(say(f"lobby.{game.status}"))
    times = table_times(voice, game.table_times, game.table_variants, zone)
    key = "tournament.schedule" if game.tournament else "survey.schedule"
    today = lines(
        say(key, day=game.day, min_bet=game.min_bet)
        if game.day
        else None
        if game.next_day_at
        else say("survey.lobby"),
        voice.pause(game.quiet) if game.paused else None,
        say("survey.table_open") if not game.tournament and any(t.tag is None for t in game.tables) else None,
        say("survey.next_tables", times=times) if times else None,
        say("survey.next_day" if game.day else "lobby.starts_at", time=voice.time(game.next_day_at, zone))
        if game.next_day_at
        else None,
    )
    return Screen(paragraphs(today, in_full(voice, game)))


def in_full(voice: Voice, game: GameView) -> Markup:
    if game.tournament and isinstance(game.settings, TournamentSettings):
        return structure.schedule(voice, game.tournament, game.settings)
    say, days = voice.say, [_day(voice, day, game.settings.timezone) for day in game.calendar]
    undated = game.format is Format.BLITZ
    title = "undated" if undated else "title" if game.day or game.next_day_at else "if_now"
    return lines(
        say(f"calendar.{title}", timezone=game.setting_texts["timezone"]),
        folded(days, _DAYS_IN_THE_LOBBY, each=10),
        say("calendar.legend"),
    )


def outline(voice: Voice, game: GameView) -> Markup:
    """For the lobby, where it must not go stale while the start is open."""
    if game.tournament and isinstance(game.settings, TournamentSettings):
        return folded(structure.levels(voice, game.tournament, game.settings))
    days: list[str] = [
        voice.say(
            "calendar.outline",
            day=day.number,
            min_bet=day.min_bet,
            tables=_variants(voice, day),
            mark=_mark(voice, day),
        )
        for day in game.calendar
    ]
    if len(days) > _DAYS_IN_THE_LOBBY:
        days[_DAYS_IN_THE_LOBBY - 2 : -1] = ["…"]
    return folded([voice.say("calendar.undated"), *days, voice.say("calendar.legend")])


def table_times(voice: Voice, times: Sequence[Time], variants: Sequence[str], timezone: str) -> Markup:
    return voice.say.listed(
        voice.say("survey.table_time", time=voice.time(at, timezone), variant=voice.variant(variant))
        for at, variant in zip(times, variants, strict=False)
    )


def clock_time(at: Time, timezone: str) -> str:
    return f"{datetime.fromtimestamp(at, ZoneInfo(timezone)):%H:%M}"


def _day(voice: Voice, day: CalendarDay, zone: str) -> Markup:
    facts = {"day": day.number, "min_bet": day.min_bet, "mark": _mark(voice, day)}
    if not day.tables:
        return voice.say("calendar.played", **facts)
    if (first := day.tables[0].at) is None:
        return voice.say("calendar.outline", tables=_variants(voice, day), **facts)
    tables = voice.say.series(_table(voice, table, zone) for table in day.tables)
    return voice.say("calendar.day", date=voice.date(first, zone), tables=tables, **facts)


def _table(voice: Voice, table: PlannedTable, zone: str) -> Markup:
    time = "–".join(clock_time(at, zone) for at in (table.at, table.latest) if at is not None)
    return voice.say("calendar.table", time=time, variant=voice.variant(table.variant))


def _variants(voice: Voice, day: CalendarDay) -> Markup:
    if len(day.tables) > _VARIANTS_A_LINE:
        return voice.say("calendar.tables", count=len(day.tables))
    return voice.say.series(voice.variant(table.variant) for table in day.tables)


def _mark(voice: Voice, day: CalendarDay) -> str:
    return voice.say("calendar.final") if day.final else voice.say("calendar.cull") if day.cull else ""
