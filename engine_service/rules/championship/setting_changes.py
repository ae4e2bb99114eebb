"""What follows when the GM changes a setting (P11)."""

from collections.abc import Set
from dataclasses import replace
from functools import partial

from engine_service.rules.calendar import HIGHEST_MIN_BET, min_bet_on, same_wall_time
from engine_service.rules.championship.days import timetable
from engine_service.rules.championship.days.schedule_checks import require_workable
from engine_service.rules.championship.standings import note_everyones_falls
from engine_service.rules.championship.state import DayStatus, Game, Step
from engine_service.rules.exceptions import Refused
from engine_service.rules.room import pauses
from engine_service.rules.room.lateness import meets_quiet_hours
from shared.model.game import ChampionshipSettings
from shared.model.notices import FinalSet, MinBetChanged, OpenTableKept, TablesMoved, TableTimesKept
from shared.model.refusals import Code, Refusal

_SCHEDULE = {"gm_table_times", "gm_table_length", "day_start", "quiet_hours"}


def follow_settings(step: Step, old: ChampionshipSettings) -> None:
    """New `min_bets` apply from the next hand (P11). A final keeps the doublings that it has had."""
    new, day, before = step.game.settings, step.game.day, old.min_bets
    changes = step.rules.catalogue.differences(old, new)
    if new.show_floor > new.show_time:
        texts = step.rules.catalogue.texts(old)
        limit = (
            f"≤ {texts['show_time']} (show_time)"
            if "show_floor" in changes
            else f"≥ {texts['show_floor']} (show_floor)"
        )
        raise Refused(Refusal(Code.BAD_SETTING, name=min(changes), choices=(limit,)))
    if changes.keys() & _SCHEDULE and not step.game.blitz:
        require_workable(new)
    if "min_bets" in changes and day.status is not DayStatus.CLOSED:
        doubled = max(day.min_bet // min_bet_on(day.number, before), 1)
        min_bet = min_bet_on(day.number, step.game.settings.min_bets) * doubled
        step.put(replace(day, min_bet=min(min_bet, HIGHEST_MIN_BET)))
        note_everyones_falls(step)
        if step.game.day.min_bet != day.min_bet:
            step.announce(MinBetChanged(step.game.day.min_bet))
    if "time_bank" in changes:
        pauses.redraw_all(step)
    if changes.keys() & {"gm_table_length", "bonus"} and step.game.gm_table:
        step.announce(OpenTableKept())
    if "last_day" in changes and (final := _day_of_the_final(step.game)) != new.last_day:
        step.announce(FinalSet(final))
    if step.game.period and not step.game.blitz:
        _follow_calendar(step, old, changes.keys())


def _day_of_the_final(game: Game) -> int:
    """Unless the field comes down to two before it."""
    day = game.day
    is_today = day.has_final and day.status is not DayStatus.CLOSED
    return day.number if is_today else max(game.settings.last_day, day.number + 1)


def _follow_calendar(step: Step, old: ChampionshipSettings, changes: Set[str]) -> None:
    day, zone = step.game.day, step.game.settings.timezone
    rezoned = partial(same_wall_time, old_zone=old.timezone, new_zone=zone)
    if day.next_at and day.next_at > step.now:
        anew = timetable.next_day_start(step.game, step.now) if "day_start" in changes else day.next_at
        step.put(replace(day, next_at=rezoned(anew)))
    elif day.status is DayStatus.BEGUN and day.announce_at > step.now:
        began_at = rezoned(day.began_at)
        step.put(replace(day, began_at=began_at, announce_at=timetable.announce_time(step.game, began_at)))
    if "gm_table_times" in changes and day.plans:
        step.announce(TableTimesKept())
    # A table whose sign-up is open stays where it is, since people are gathering for it.
    if moved := {
        p.at: replace(p, at=rezoned(p.at)) for p in day.plans if not p.signing_up and rezoned(p.at) != p.at
    }:
        timetable.revise(step, moved)
        timetable.put_off(step, timetable.held_up(step.game, step.now), tell_new_time=False)
        _tell_tables(step)
    if changes & {"quiet_hours", "timezone"}:
        timetable.put_off(step, [p for p in step.game.day.plans if meets_quiet_hours(step.game, p.at)])


def _tell_tables(step: Step) -> None:
    game, plans = step.game, step.game.day.plans
    if times := tuple(plan.at for plan in plans):
        moved = TablesMoved(times, timetable.variants(game, plans), game.settings.timezone)
        step.announce(moved, also_to=step.entrants)
