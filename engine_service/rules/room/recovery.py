"""After an outage, a step back of the system's clock (P7), or a restore from a backup."""

from dataclasses import replace

from engine_service.rules.calendar import is_night, local, next_time, shifted, still_past
from engine_service.rules.dice import sha256
from engine_service.rules.room import pauses, voiding
from engine_service.rules.room.state import ActivePause, RunningHand
from engine_service.rules.room.step import AnyStep
from shared.model.game import PauseReason, Status
from shared.model.notices import ClocksStopped, PlayGoesOn, Restored
from shared.model.record import RESTORE
from shared.model.units import HOUR, Seconds

_PLAYERS_HAVE_GONE = HOUR


def recover(step: AnyStep, lost: Seconds) -> None:
    """A paused game gets its time back when it resumes."""
    game = step.game
    if game.status is Status.LOBBY and game.idle_warned:
        step.put(replace(game, idle_since=min(game.idle_since + lost, step.now)))
    if game.status is not Status.RUNNING or game.stop:
        return
    sitting = pauses.people_are_sitting(step)
    if sitting and lost > _PLAYERS_HAVE_GONE and is_night(step.now, game.settings.timezone, None):
        _wait_for_the_same_hour(step, lost)
    else:
        pauses.restart_clocks(step, lost)
        if sitting and lost > pauses.WORTH_A_CALL:
            step.announce(PlayGoesOn(), also_to=step.entrants)
    pauses.redraw_all(step)


def turn_back(step: AnyStep, by: Seconds) -> None:
    """`by` is negative. What measures a length of time moves with the clock, and a time of day stays."""
    game = step.game
    step.put(
        replace(
            game,
            idle_since=game.idle_since + by,
            stop=game.stop and replace(game.stop, since=game.stop.since + by),
            quiet_at=game.quiet_at and still_past(game.quiet_at, step.now, by),
        )
    )
    for table in list(step.tables.values()):
        play, wait = table.play and _shifted(table.play, by), table.wait and table.wait.shifted(by)
        step.put(replace(table, play=play, wait=wait, deal_at=shifted(table.deal_at, by)))
    step.rules.turn_back(step, by)
    pauses.redraw_all(step)


def _wait_for_the_same_hour(step: AnyStep, lost: Seconds) -> None:
    """It is the one time of day at which these players are known to be free."""
    zone, since = step.game.settings.timezone, step.now - lost
    until = next_time(local(since, zone).time().replace(second=0, microsecond=0), zone, step.now)
    step.put(replace(step.game, stop=ActivePause(PauseReason.OUTAGE, since), quiet_at=until))
    stopped = ClocksStopped(PauseReason.OUTAGE, step.game.gms, step.game.quiet)
    step.announce(stopped, also_to=dict.fromkeys((*step.entrants, *step.game.gms)))


def _shifted(play: RunningHand, by: Seconds) -> RunningHand:
    moved = {position: (move, at + by) for position, (move, at) in play.moved.items()}
    return replace(play, dealt_at=play.dealt_at + by, bet_at=play.bet_at + by, moved=moved)


def restore(step: AnyStep, entropy: str) -> None:
    """The game may since have ended and published its seed, so the entropy is a secret until it ends again.

    Its hash is published now, and everyone has their word back, so that the server cannot choose the deal.
    """
    line = RESTORE + entropy
    pauses.stop_waiting(step)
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
