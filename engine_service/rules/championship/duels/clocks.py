"""A duel's clocks, which stand still in their players' nights (D6)."""

from dataclasses import replace

from engine_service.rules import timezones
from engine_service.rules.calendar import after_waking, waking_between
from engine_service.rules.championship.state import Duel, DuelClock, Step
from engine_service.rules.exceptions import Refused
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, Seconds, Time, is_robot

_ROBOTS_THOUGHT = 2
_REMINDER_AT = 4 / 5
"""Of a player's time."""


def wound(step: Step, duel: Duel) -> Duel:
    """A clock runs from when the duel begins to wait for a player, until it no longer does."""
    waited_for = filter(duel.awaits, duel.players)
    return replace(
        duel, clocks={each: duel.clocks.get(each) or _new(step, duel, each) for each in waited_for}
    )


def give_back_time(step: Step, lost: Seconds) -> None:
    for table in step.game.duels.values():
        duel = step.duel(table)
        clocks = {
            player: _moved(clock, step.now - lost, _zone(step, player), step.now, _zone(step, player))
            if not is_robot(player)
            else _new(step, duel, player)
            for player, clock in duel.clocks.items()
        }
        step.put_duel(table, replace(duel, clocks=clocks))


def set_timezone(step: Step, player_id: PlayerId, text: str) -> str:
    """Only their first moves a running clock, or a player could stay in the night for ever."""
    try:
        zone = timezones.read(text)
    except ValueError:
        raise Refused(
            Refusal(Code.UNKNOWN_OWN_TIMEZONE, choices=timezones.like(text) or ("Tokyo", "UTC+3"))
        ) from None
    player, old = step.entrant(player_id), _zone(step, player_id)
    step.put(replace(player, timezone=zone))
    step.redraw_game()
    for table in player.stakes:
        duel = step.duel(table)
        if player.timezone is None and (clock := duel.clocks.get(player_id)):
            duel = replace(
                duel, clocks={**duel.clocks, player_id: _moved(clock, step.now, old, step.now, zone)}
            )
        step.put_duel(table, duel)
    return zone


def _zone(step: Step, player: PlayerId) -> str:
    return step.player(player).timezone or step.game.settings.timezone


def _new(step: Step, duel: Duel, player: PlayerId) -> DuelClock:
    if is_robot(player):
        return DuelClock(step.now + _ROBOTS_THOUGHT)
    zone = _zone(step, player)
    return DuelClock(
        after_waking(step.now, duel.seconds, zone), after_waking(step.now, duel.seconds * _REMINDER_AT, zone)
    )


def _moved(clock: DuelClock, was: Time, old_zone: str, now: Time, zone: str) -> DuelClock:
    """With the time that it had left."""

    def moved(at: Time) -> Time:
        return after_waking(now, waking_between(was, at, old_zone), zone)

    return DuelClock(moved(clock.ends_at), clock.remind_at and moved(clock.remind_at))
