"""What a day tells its players before and during a GM table."""

from dataclasses import replace

from engine_service.rules.calendar import SIGN_UP
from engine_service.rules.championship import dues
from engine_service.rules.championship.days import closing, timetable
from engine_service.rules.championship.standings import ranked, standings
from engine_service.rules.championship.state import Game, Step
from shared.model.notices import DayAnnounced, LastCall, SignUpOpened
from shared.model.units import MINUTE, Time

LAST_CALL = 10 * MINUTE
"""How long before seating closes."""


def announce_day(step: Step) -> None:
    """A blitz has no morning: its table opens at once, with a bonus for everyone."""
    game, day, settings = step.game, step.game.day, step.game.settings
    morning = DayAnnounced(
        day=day.number,
        min_bet=day.min_bet,
        table_times=() if game.blitz else tuple(plan.at for plan in day.plans),
        variants=timetable.variants(game, day.plans),
        timezone=settings.timezone,
        final=day.has_final,
        cull=closing.will_cull(game, day.number),
        dues=day.dues,
        duels=day.has_duels,
    )
    if not game.blitz:
        later = range(day.number + 1, settings.last_day)
        morning = replace(
            morning,
            in_danger=closing.in_danger(step),
            leader=standings(step)[0] if day.number > 1 else None,
            next_cull=next((each for each in later if closing.will_cull(game, each)), None),
        )
    step.announce(morning, also_to=[peril.player for peril in morning.in_danger])


def open_sign_ups(step: Step, only: Time | None = None) -> None:
    """Those that are due, or only that of the table at one time."""
    game, bonus = step.game, step.game.settings.bonus.chips(step.game.day.min_bet)
    for plan in game.day.plans:
        if not plan.signing_up and plan.at - SIGN_UP <= step.now and only in (None, plan.at):
            timetable.revise(step, {plan.at: replace(plan, signing_up=True)})
            if plan.at > step.now:
                bills, is_optional = dues.bills(step), game.day.has_duels
                news = SignUpOpened(plan.at, game.settings.timezone, bonus, plan.final, bills, is_optional)
                owing = [bill.player for bill in bills]
                step.announce(news, also_to=owing if is_optional else [each.id for each in ranked(step)])


def last_call_at(game: Game) -> Time | None:
    gm_table = game.gm_table
    if gm_table and gm_table.last_call_owed and not gm_table.closing and gm_table.seating_ends_at is not None:
        return gm_table.seating_ends_at - LAST_CALL
    return None


def make_last_call(step: Step) -> None:
    """Only to those in danger who have not sat down: everyone else has been reminded once."""
    if (at := last_call_at(step.game)) is None or at > step.now:
        return
    step.put(gm_table := replace(step.gm_table, last_call_owed=False))
    if (minutes := round((at + LAST_CALL - step.now) / MINUTE)) > 0:
        for peril in closing.in_danger(step):
            if step.player(peril.player).bonus_gm_table != gm_table.number:
                call = LastCall(peril.reason, minutes * MINUTE, gm_table.bonus, peril.by_dues)
                step.tell(peril.player, call)
