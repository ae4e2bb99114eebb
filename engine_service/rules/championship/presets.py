"""Settings that change together: the presets, and amounts that follow the starting chips."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from engine_service.rules.championship import settings
from engine_service.rules.forms import MOST_CHIPS
from shared.model.game import Amount, Format, GameSettings
from shared.model.setup import Texts
from shared.model.units import Chips

USUAL_CHIPS = GameSettings().start_chips
"""The starting chips for which the presets and the settings' choices are written."""

_LENGTHS = {
    "weekend": {"last_day": "2", "gm_table_times": "15:00, 20:00", "min_bets": "100, 400", "cull_every": "1"},
    "week": {"last_day": "7", "gm_table_times": "21:00", "min_bets": "100, 150", "cull_every": "2"},
    "fortnight": {
        "last_day": "14",
        "gm_table_times": "21:00",
        "min_bets": "100, 120, 150",
        "cull_every": "3",
    },
}
_FINES = {
    "friendly": {"liar_keeps": "1/2", "false_accuser_keeps": "3/4", "bounty": "10MB", "ruin_line": "0"},
    "harsh": {"liar_keeps": "1/20", "false_accuser_keeps": "1/10", "bounty": "100MB", "ruin_line": "500"},
}
PRESETS = {Format.CHAMPIONSHIP: _LENGTHS | _FINES, Format.BLITZ: _FINES}


def in_proportion(changes: Texts, start_chips: Chips) -> Texts:
    """
    >>> in_proportion({"min_bets": "100, 150", "bonus": "500", "bounty": "10MB"}, 1000)
    {'min_bets': '10, 15', 'bonus': '50', 'bounty': '10MB'}
    """
    usual = settings.changed(GameSettings(), changes)
    texts = settings.texts(scaled(usual, Fraction(start_chips, USUAL_CHIPS)))
    return {name: texts[name] for name in changes}


def scaled(old: GameSettings, factor: Fraction) -> GameSettings:
    """Amounts in minimum bets follow by themselves."""

    def chips(amount: Fraction | Chips, least: Chips = 0) -> Chips:
        return min(max(round(amount * factor), least), MOST_CHIPS)

    amounts: dict[str, Any] = {
        name: Amount(Fraction(chips(amount.size)))
        for name in settings.SETTINGS
        if isinstance(amount := getattr(old, name), Amount) and not amount.in_min_bets
    }
    return replace(old, min_bets=tuple(chips(bet, least=2) for bet in old.min_bets), **amounts)
