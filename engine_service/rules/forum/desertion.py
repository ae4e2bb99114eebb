"""A game from which everyone is away: its level waits for them, and after a warning it ends."""

from dataclasses import replace

from engine_service.rules.forum.state import Step
from engine_service.rules.room import ending, pauses
from engine_service.rules.tournament import levels
from shared.model.game import Status
from shared.model.notices import EveryoneAway
from shared.model.units import DAY

WARNED_AFTER = 2 * DAY
LAST_CHANCE = DAY


def begin_if_due(step: Step) -> None:
    if step.game.due_at is None and pauses.nobody_is_there(step):
        levels.stop_clock(step)
        step.put(replace(step.game, due_at=step.now + WARNED_AFTER))
        pauses.redraw_all(step)


def call_off(step: Step) -> None:
    if step.game.due_at is not None:
        step.put(replace(step.game, due_at=None, desertion_warned=False))
        levels.start_clock(step)
        pauses.redraw_all(step)


def on_deadline(step: Step) -> None:
    if not pauses.nobody_is_there(step):  # Somebody is just back, and their table is about to deal.
        call_off(step)
    elif step.game.desertion_warned:
        step.announce(EveryoneAway(None), also_to=step.entrants)
        ending.end(step, Status.FINISHED)
    else:
        step.put(replace(step.game, due_at=step.now + LAST_CHANCE, desertion_warned=True))
        step.announce(EveryoneAway(LAST_CHANCE), also_to=step.entrants)
