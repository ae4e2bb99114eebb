"""Entering a game, its start, and giving it up (C22, P9, P12)."""

from dataclasses import replace

from engine_service.rules.ledger import HOUSE, Reason, bankroll_of
from engine_service.rules.room import ending, pauses
from engine_service.rules.room.state import Game
from engine_service.rules.room.step import AnyStep
from engine_service.rules.signals import Refused
from shared.model.answers import Answer, Confirm, Done, Result
from shared.model.commands import Quit
from shared.model.game import RetireReason, Status
from shared.model.notices import LobbyIdle, PlayerLeftGroup, StartPutOff, WordAdded
from shared.model.refusals import Code, Refusal
from shared.model.units import DAY, PlayerId, Time

LONGEST_WORD = 64
WARNED_AFTER, CLOSED_AFTER = 2 * DAY, 3 * DAY
"""For a lobby in which nothing happens, and which has no time set for its start."""


def join(step: AnyStep, player: PlayerId) -> Done:
    if found := step.find(player):
        raise Refused(Code.ALREADY_JOINED if found.retired is None else Code.RETIRED)
    require_room(step, 1)
    game = step.game
    step.put(step.rules.player(player, entry=game.entries))
    step.put(replace(game, entries=game.entries + 1, entrants=game.entrants + 1))
    step.stir(f"join {player}")
    step.redraw_game()
    if game.status is Status.RUNNING:
        _give_start_chips(step, player)
        step.rules.admit(step, player)
    return Done(Result.JOINED_LATE if game.status is Status.RUNNING else Result.JOINED)


def require_room(step: AnyStep, newcomers: int) -> None:
    if not step.game.joining:
        raise Refused(Code.JOINING_CLOSED)
    room = step.rules.most_players - step.game.entrants
    if not 1 <= newcomers <= room:
        raise Refused(Refusal(Code.GAME_FULL, number=room, name=str(step.rules.most_players)))


def start(step: AnyStep) -> None:
    """By a GM, or at the time that they set."""
    step.put(replace(step.game, starts_at=None))
    step.redraw_game()
    if step.game.entrants < 2:
        keep_open(step)
        step.announce(StartPutOff())
        return
    for player in entrants(step):
        _give_start_chips(step, player)
    step.put(replace(step.game, status=Status.RUNNING))
    pauses.plan_quiet_hours(step)
    step.rules.start(step)


def entrants(step: AnyStep) -> list[PlayerId]:
    """Those still in, in the order of joining."""
    left = (player for player in step.players.values() if player.retired is None)
    return [player.id for player in sorted(left, key=lambda player: player.entry)]


def _give_start_chips(step: AnyStep, player: PlayerId) -> None:
    step.transfer(HOUSE, bankroll_of(player), step.game.settings.start_chips, Reason.START)


def quit_game(step: AnyStep, player: PlayerId, command: Quit) -> Answer:
    step.entrant(player)
    if step.game.status is Status.RUNNING and not command.confirmed:
        return Confirm(Quit(confirmed=True), player)
    return remove(step, player, RetireReason.QUIT)


def remove(step: AnyStep, player: PlayerId, reason: RetireReason) -> Done:
    """Before the start nobody has chips, so leaving is free and joining again is fair."""
    if step.game.status is Status.RUNNING:
        return step.rules.withdraw(step, player, reason)
    step.drop(step.player(player))
    step.put(replace(step.game, entrants=step.game.entrants - 1))
    step.redraw_game()
    return Done(Result.LEFT_LOBBY)


def note_departure(step: AnyStep, player: PlayerId) -> Done:
    """Someone who has left the group can still play in private, so only the GM may retire them."""
    step.entrant(player)
    if step.game.status is Status.LOBBY:
        return remove(step, player, RetireReason.QUIT)
    step.announce(PlayerLeftGroup(player))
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
