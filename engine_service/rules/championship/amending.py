"""What follows when the GM changes a setting (P11)."""

from dataclasses import replace

from engine_service.rules.calendar import HIGHEST_MIN_BET, min_bet_on
from engine_service.rules.championship.standings import note_everyones_falls
from engine_service.rules.championship.state import Stage
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.workable import require_workable
from engine_service.rules.signals import Refused
from shared.model.game import ChampionshipSettings
from shared.model.notices import MinBetChanged, TablesStay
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
    if "min_bets" in changes and day.stage is not Stage.CLOSED:
        doubled = max(day.min_bet // min_bet_on(day.number, before), 1)
        min_bet = min_bet_on(day.number, step.game.settings.min_bets) * doubled
        step.put(replace(day, min_bet=min(min_bet, HIGHEST_MIN_BET)))
        note_everyones_falls(step)
        if step.game.day.min_bet != day.min_bet:
            step.announce(MinBetChanged(step.game.day.min_bet))
    if "gm_table_times" in changes and day.plans and not step.game.blitz:
        step.announce(TablesStay())
