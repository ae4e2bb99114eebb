"""Entering a game, its start, and giving it up (C22, P9, P12)."""

from dataclasses import replace

from engine_service.rules.calendar import local, next_time
from engine_service.rules.exceptions import Refused
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of
from engine_service.rules.room import ending, following, gms, pauses
from engine_service.rules.room.lateness import GRACE, after_notice, shortly
from engine_service.rules.room.state import Game
from engine_service.rules.room.step import AnyStep
from shared.model.answers import Answer, Confirm, Consequence, Done, DoneResult, Effect
from shared.model.commands import Quit
from shared.model.game import RetireReason, Status
from shared.model.notices import LobbyIdle, PlayerLeftGroup, StartMoved, StartPutOff, WordAdded
from shared.model.refusals import Code, Refusal
from shared.model.units import DAY, PlayerId, Time, is_robot

LONGEST_WORD = 64
WARNED_AFTER, CLOSED_AFTER = 2 * DAY, 3 * DAY
"""For a lobby in which nothing happens, and which has no time set for its start."""


def join(step: AnyStep, player: PlayerId) -> Done:
    if found := step.find(player):
        raise Refused(Code.ALREADY_JOINED if found.retired is None else Code.RETIRED)
    if player in step.game.removed:
        raise Refused(Code.RETIRED)
    require_room(step, 1)
    game = step.game
    step.put(step.rules.player(player, entry=game.entries))
    step.put(replace(game, entries=game.entries + 1, entrants=game.entrants + 1))
    step.stir(f"join {player}")
    step.redraw_game()
    if game.status is Status.RUNNING:
        _give_start_chips(step, player)
        step.rules.admit(step, player)
    return Done(DoneResult.JOINED_LATE if game.status is Status.RUNNING else DoneResult.JOINED)


def add_robots(step: AnyStep, count: int) -> None:
    for _ in range(count):
        step.put(replace(step.game, robots=step.game.robots + 1))
        join(step, -step.game.robots)


def require_room(step: AnyStep, newcomers: int) -> None:
    if not step.game.joining:
        raise Refused(Code.JOINING_CLOSED)
    room = step.rules.most_players - step.game.entrants
    if not 1 <= newcomers <= room:
        raise Refused(Refusal(Code.GAME_FULL, number=room, name=str(step.rules.most_players)))


def start_as_set(step: AnyStep) -> None:
    """A start that has missed its time is put off: briefly, or to the same time on another day (C30)."""
    game, zone = step.game, step.game.settings.timezone
    due = game.starts_at or step.now
    if step.now - due <= GRACE:
        start(step)
    else:
        again = max(next_time(local(due, zone).time(), zone, step.now), after_notice(step.now))
        move_start(step, shortly(game, due, step.now) or again, missed=True)


def move_start(step: AnyStep, at: Time, *, missed: bool) -> None:
    step.put(replace(step.game, starts_at=at))
    step.announce(StartMoved(at, step.game.settings.timezone, missed), also_to=step.entrants)
    step.redraw_game()


def start(step: AnyStep) -> None:
    """In quiet hours the game stops at once, so that nothing is announced that could not follow."""
    step.put(replace(step.game, starts_at=None))
    step.redraw_game()
    if step.game.entrants < 2:
        keep_open(step)
        step.announce(StartPutOff(), also_to=step.game.gms)
        return
    for player in step.entrants:
        _give_start_chips(step, player)
    step.put(replace(step.game, status=Status.RUNNING))
    pauses.plan_quiet_hours(step)
    step.rules.start(step)
    if step.game.quiet_at is not None and step.game.quiet_at <= step.now:
        pauses.on_quiet_deadline(step)


def _give_start_chips(step: AnyStep, player: PlayerId) -> None:
    step.transfer(HOUSE, bankroll_of(player), step.game.settings.start_chips, TransferReason.START)


def quit_game(step: AnyStep, player: PlayerId, command: Quit) -> Answer:
    step.entrant(player)
    if step.game.status is Status.RUNNING:
        ending_too = if_one_leaves(step, player)
        if not command.confirmed or (ending_too and command.ends_play is False):
            return Confirm(Quit(confirmed=True, ends_play=bool(ending_too)), player, consequences=ending_too)
    return remove(step, player, RetireReason.QUIT)


def if_one_leaves(step: AnyStep, player: PlayerId) -> tuple[Consequence, ...]:
    """Empty unless that ends play."""
    staying = [each for each in step.entrants if each != player and not step.player(each).leaving_game]
    ends = step.game.status is Status.RUNNING and len(staying) == 1
    return (Consequence(Effect.LEAVES_ONE, tuple(staying)),) if ends else ()


def remove(step: AnyStep, player: PlayerId, reason: RetireReason) -> Done:
    """Before the start nobody has chips, so someone who leaves of their own will may join again."""
    if step.game.status is Status.RUNNING:
        return step.rules.withdraw(step, player, reason)
    step.drop(step.player(player))
    barred = (player,) if reason is RetireReason.REMOVED and not is_robot(player) else ()
    step.put(replace(step.game, entrants=step.game.entrants - 1, removed=step.game.removed + barred))
    step.redraw_game()
    return Done(DoneResult.LEFT_LOBBY)


def note_departure(step: AnyStep, player: PlayerId, *, gets_decks: bool = False) -> Done:
    """Someone who has left the group can still play in their own chat, so only the GM may retire them.

    They no longer run its game, unless nobody else does.
    """
    if player in step.game.onlookers:
        following.stop(step, player)
        step.put(replace(step.game, invited=tuple(each for each in step.game.invited if each != player)))
        if player not in (*step.entrants, *step.game.gms):
            return Done()
    if player in step.game.gms:
        gms.unmake(step, player, by=player)
        if player not in step.entrants:
            return Done()
    step.entrant(player)
    if step.game.status is Status.LOBBY:
        return remove(step, player, RetireReason.QUIT)
    step.announce(PlayerLeftGroup(player, gets_decks), also_to=dict.fromkeys((player, *step.game.gms)))
    return Done()


def keep_open(step: AnyStep) -> None:
    step.put(replace(step.game, idle_since=step.now, idle_warned=False))


def deadline(game: Game) -> Time | None:
    if game.status is not Status.LOBBY or game.starts_at is not None:
        return None
    return game.idle_since + (CLOSED_AFTER if game.idle_warned else WARNED_AFTER)


def on_deadline(step: AnyStep) -> None:
    """The last day is counted from the warning, however late an outage has made that."""
    if step.game.idle_warned:
        step.announce(LobbyIdle(None))
        ending.end(step, Status.CANCELLED)
    else:
        step.put(replace(step.game, idle_since=step.now - WARNED_AFTER, idle_warned=True))
        step.announce(LobbyIdle(CLOSED_AFTER - WARNED_AFTER), also_to=step.game.gms)


def add_word(step: AnyStep, player: PlayerId, text: str) -> Done:
    entrant = step.entrant(player)
    word = " ".join(text.split())
    if not 1 <= len(word) <= LONGEST_WORD:
        raise Refused(Refusal(Code.BAD_WORD, number=LONGEST_WORD))
    if entrant.gave_word:
        raise Refused(Code.WORD_GIVEN)
    step.put(replace(entrant, gave_word=True))
    step.stir(f"word {player} {word}")
    step.announce(WordAdded(player, word))
    return Done()
