"""Playing again: a lobby like an earlier game's, now or every week (K4, K5)."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from engine_service.rules import timezones
from engine_service.rules.calendar import local, read_moment
from engine_service.rules.exceptions import Refused
from engine_service.rules.room import lobby
from engine_service.rules.room.state import Game, State
from engine_service.rules.room.step import AnyStep
from shared.model.answers import WeeklySet
from shared.model.notices import GmActed, GmAction, RematchOpened
from shared.model.readers.dates import WEEKDAYS
from shared.model.refusals import Code
from shared.model.units import DAY, PlayerId, Time, is_robot


def open_like(
    step: AnyStep, model: State, last: State, in_the_group: Collection[PlayerId], *, weekly: bool
) -> None:
    """`last` is the latest game there. If it never began, its players have had their invitation."""
    (opener,) = step.game.gms
    played = [
        each.id
        for each in (last.players.values() if last.game.period else ())
        if each.id in in_the_group and not each.was_removed
    ]
    joins = opener in played and not weekly
    invited = tuple(each for each in played if not (joins and each == opener))
    step.put(
        replace(
            step.game,
            settings=model.game.settings,
            amounts_for=model.game.amounts_for,
            invited=invited,
            weekly=weekly,
        )
    )
    if joins:
        lobby.join(step, opener)
    lobby.add_robots(step, sum(map(is_robot, model.players)))
    told = dict.fromkeys((*invited, opener) if weekly else invited)
    step.announce(RematchOpened(step.game.format, None if weekly else opener, len(invited)), also_to=told)
    step.redraw_game()


def set_weekly(step: AnyStep, gm: PlayerId, when: str) -> WeeklySet:
    zone = step.game.settings.timezone
    if step.game.solo:
        raise Refused(Code.GROUP_ONLY)
    at = read_moment(when, zone, step.now)
    if at is None or not step.now < at <= step.now + 8 * DAY:
        raise Refused(Code.BAD_WEEKLY)
    moment = local(at, zone)
    clock = f"{moment:%H:%M} {timezones.write(zone)}"
    step.announce(GmActed(gm, GmAction.SET_WEEKLY, name=WEEKDAYS[moment.weekday()], value=clock))
    return WeeklySet(at)


def week_after(game: Game, at: Time, now: Time) -> Time:
    """The first that is still to come, at the same time on the clock."""
    moment = local(at, game.settings.timezone)
    while moment.timestamp() <= now:
        moment += timedelta(weeks=1)
    return moment.timestamp()
