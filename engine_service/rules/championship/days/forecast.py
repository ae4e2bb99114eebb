"""The calendar: how the days will go if nobody changes anything, and the field lasts."""

from collections.abc import Iterator
from itertools import count, islice

from engine_service.rules.calendar import min_bet_on, next_span
from engine_service.rules.championship.days import timetable
from engine_service.rules.championship.days.closing import will_cull
from engine_service.rules.championship.duels.challenges import daily_variant
from engine_service.rules.championship.game_time import last_hand
from engine_service.rules.championship.state import DayStatus, Game
from shared.model.setup import CalendarDay, PlannedTable
from shared.model.units import Time


def calendar(game: Game, now: Time) -> Iterator[CalendarDay]:
    if game.status.is_over:
        return
    day, settings = game.day, game.settings
    turns, closed = timetable.rotation(game), day.status is DayStatus.CLOSED
    began_at = (game.starts_at or day.next_at or now) if closed else day.began_at
    for number in islice(count(day.number + closed), _days_to_come(game)):
        today = number == day.number
        if today and day.is_planned:
            planned = zip(day.plans, timetable.variants(game, day.plans), strict=True)
            tables = [PlannedTable(variant, None if game.blitz else plan.at) for plan, variant in planned]
            turns = islice(turns, sum(plan.takes_a_turn for plan in day.plans), None)
        elif (
            day.ends_with_duels if today else timetable.has_final(game, number) and timetable.has_duels(game)
        ):
            tables = []
        elif game.blitz:
            tables = [PlannedTable(next(turns))]
        else:
            tables = [
                PlannedTable(next(turns), at, latest if latest > at else None)
                for at, latest in _spans(game, number, began_at)
            ]
        final = day.has_final if today else timetable.has_final(game, number)
        min_bet = day.min_bet if today else min_bet_on(number, settings.min_bets)
        duels = daily_variant(number) if (day.has_duels if today else timetable.has_duels(game)) else None
        yield CalendarDay(number, min_bet, tuple(tables), will_cull(game, number), final, duels)
        if final:
            return
        began_at = timetable.next_day_start(
            game, max(now, began_at, *((table.at or 0) + settings.gm_table_length for table in tables))
        )


def _days_to_come(game: Game) -> int | None:
    """At most, in a blitz that keeps its time."""
    if not (game.blitz and game.settings.game_time):
        return None
    length, gm_table = game.settings.gm_table_length, game.gm_table
    if game.ends_at is None:
        return max(round((game.settings.game_time - last_hand(game)) / length), 1)
    since = (gm_table.ends_at or game.ends_at) if gm_table else max(game.day.free_since, game.day.began_at)
    return max(round((game.ends_at - last_hand(game) - since) / length), 0) + bool(gm_table) or 1


def _spans(game: Game, number: int, began_at: Time) -> list[tuple[Time, Time]]:
    spans = sorted(next_span(span, game.settings.timezone, began_at) for span in game.settings.gm_table_times)
    if number == 1:
        starts = timetable.on_day_one(game, began_at, [start for start, _ in spans])
        return [span for span in spans if span[0] in starts] or [(at, at) for at in starts]
    return spans
