"""The leader's choice (C26)."""

from dataclasses import replace

from engine_service.rules import waits
from engine_service.rules.calendar import after_waking
from engine_service.rules.championship.retirement import retire
from engine_service.rules.championship.standings import ranked, standings
from engine_service.rules.championship.state import Game, Step
from engine_service.rules.championship.tables import seating
from engine_service.rules.exceptions import Refused
from shared.model.answers import Answer, Confirm, Done
from shared.model.commands import RetireRival
from shared.model.game import RetireReason
from shared.model.notices import LeaderChose
from shared.model.refusals import Code, Refusal
from shared.model.units import HOUR, PlayerId
from shared.model.views import Standing

_LEAST_DAYTIME = 4 * HOUR


def candidates(step: Step) -> tuple[Standing, ...]:
    left = step.game.left
    return standings(step)[safe_places(step.game, left) : left]


def safe_places(game: Game, left: int) -> int:
    return 2 if left <= game.settings.small_field else 3


def offer(step: Step) -> None:
    if not candidates(step):
        return
    game, leader = step.game, ranked(step)[0]
    seconds = game.settings.pick_time
    if game.day.has_duels:  # People who play in duels are not up for the close.
        zone = leader.timezone or game.settings.timezone
        seconds = max(seconds, round(after_waking(step.now, min(seconds, _LEAST_DAYTIME), zone) - step.now))
    wait = waits.ask(
        game.day.number,
        [leader.id],
        seconds=seconds,
        now=step.now,
        dice=game.dice,
        thought=waits.LONG_THOUGHT,
    )
    step.put(replace(game.day, leaders_choice=wait))


def choose(step: Step, player: PlayerId, command: RetireRival) -> Answer:
    day = step.game.day
    if day.leaders_choice is None or command.day not in (None, day.number):
        raise Refused(Code.NO_PICK)
    if player not in day.leaders_choice.asked:
        raise Refused(Refusal(Code.LEADER_ONLY, player=day.leaders_choice.asked[0]))
    step.require_unpaused()
    if command.player is None:
        _conclude(step, None)
    elif all(candidate.player != command.player for candidate in candidates(step)):
        raise Refused(Code.CANNOT_PICK_THAT)
    elif not command.confirmed:
        return Confirm(RetireRival(command.player, day.number, confirmed=True), command.player)
    else:
        _conclude(step, command.player)
    return Done()


def lapse(step: Step) -> None:
    _conclude(step, None, lapsed=True)


def _conclude(step: Step, rival: PlayerId | None, *, lapsed: bool = False) -> None:
    if (wait := step.game.day.leaders_choice) is None:
        return
    step.put(replace(step.game.day, leaders_choice=None))
    retirements = retire(step, [] if rival is None else [(rival, RetireReason.PICKED)])
    made = LeaderChose(wait.asked[0], next(iter(retirements), None), lapsed)
    step.announce(made, also_to=[each.player for each in retirements])
    step.redraw_game()
    seating.release_held(step)


def start_clock(step: Step, prompt: int, restarts: int) -> None:
    if (wait := step.game.day.leaders_choice) and wait.is_asked_by(prompt, restarts):
        step.put(replace(step.game.day, leaders_choice=wait.shown(step.now)))


def lapse_if_moot(step: Step) -> None:
    """For when somebody has left the game while the leader was deciding."""
    wait = step.game.day.leaders_choice
    if wait and (step.player(wait.asked[0]).retired is not None or not candidates(step)):
        lapse(step)
