"""What a GM is putting together in a menu.

A group's menu can be many seconds behind its taps. So a tap changes the draft that is kept here, and a yes,
which holds what its menu showed, counts only if that is the draft.
"""

from dataclasses import replace

from engine_service.rules.home.state import Step
from shared.model.commands import RotatePlayers, StartRace
from shared.model.units import PlayerId


def rotation(step: Step, gm: PlayerId) -> RotatePlayers | None:
    draft = step.game.drafts.get(gm)
    return draft if isinstance(draft, RotatePlayers) and draft.half == step.game.half else None


def race(step: Step, gm: PlayerId) -> StartRace | None:
    draft = step.game.drafts.get(gm)
    return draft if isinstance(draft, StartRace) and draft.revision == step.game.revision else None


def keep(step: Step, gm: PlayerId, draft: RotatePlayers | StartRace) -> None:
    step.put(replace(step.game, drafts={**step.game.drafts, gm: draft}))


def discard(step: Step, gm: PlayerId) -> None:
    step.put(
        replace(step.game, drafts={each: draft for each, draft in step.game.drafts.items() if each != gm})
    )
