"""Every format's ruleset."""

from typing import Any

from engine_service.rules.championship.ruleset import BLITZ, CHAMPIONSHIP
from engine_service.rules.forum.ruleset import FORUM
from engine_service.rules.home.ruleset import HOME
from engine_service.rules.room.step import Ruleset
from shared.model.game import Format

RULESETS: dict[Format, Ruleset[Any]] = {
    Format.CHAMPIONSHIP: CHAMPIONSHIP,
    Format.BLITZ: BLITZ,
    Format.HOME: HOME,
    Format.FORUM: FORUM,
}
