"""A game comes back from a backup. Whatever was dealt or published since then has been seen."""

from dataclasses import replace

from engine_service.rules.dice import sha256
from engine_service.rules.room import pauses, voiding
from engine_service.rules.room.step import AnyStep
from shared.model.notices import Restored
from shared.model.record import RESTORE


def restore(step: AnyStep, entropy: str) -> None:
    """The game may since have ended and published its seed, so the entropy is a secret until it ends again.

    Its hash is published now, and everyone has their word back, so that the server cannot choose the deal.
    """
    line = RESTORE + entropy
    step.stir(line)
    for player in list(step.players.values()):
        step.put(replace(player, gave_word=False))
    news = Restored(step.now, step.game.settings.timezone, sha256(line))
    step.announce(news, also_to=step.entrants)
    for table in list(step.tables):
        if step.is_open(table) and step.table(table).play:
            voiding.call_off(step, table, gm=None)
    step.rules.follow_restore(step)
    pauses.redraw_all(step)
