"""Entering a game and giving it up (C22, P9, P12)."""

from dataclasses import replace

from engine_service.rules.championship import attendance, pick, sittings
from engine_service.rules.championship.retirement import end
from engine_service.rules.championship.standings import note_falls
from engine_service.rules.championship.state import Game, Player
from engine_service.rules.championship.step import Step
from engine_service.rules.ledger import HOUSE, Reason, bankroll_of
from engine_service.rules.signals import Refused
from shared.model.answers import Answer, Confirm, Done, Result
from shared.model.commands import Quit
from shared.model.game import RetireReason, Status
from shared.model.notices import LobbyIdle, PlayerLeftGroup, WordAdded
from shared.model.refusals import Code, Refusal
from shared.model.units import DAY, PlayerId, Time

MOST_PLAYERS = 100
LONGEST_WORD = 64
WARNED_AFTER, CLOSED_AFTER = 2 * DAY, 3 * DAY
"""For a lobby in which nothing happens, and which has no time set for its start."""


def join(step: Step, player: PlayerId) -> Done:
    if found := step.find(player):
        raise Refused(Code.ALREADY_JOINED if found.retired is None else Code.RETIRED)
    require_room(step, 1)
    game = step.game
    step.put(Player(player, entry=game.entries))
    step.put(replace(game, entries=game.entries + 1, entrants=game.entrants + 1))
    step.stir(f"join {player}")
    step.redraw_game()
    if game.status is Status.RUNNING:
        give_start_chips(step, player)
        note_falls(step, [player])
        if game.sitting and game.sitting.compulsory and not game.sitting.closing:
            sittings.take_seat(step, player)
    return Done(Result.JOINED_LATE if game.status is Status.RUNNING else Result.JOINED)


def require_room(step: Step, newcomers: int) -> None:
    if not step.game.joining:
        raise Refused(Code.JOINING_CLOSED)
    room = MOST_PLAYERS - step.game.entrants
    if not 1 <= newcomers <= room:
        raise Refused(Refusal(Code.GAME_FULL, number=room))


def give_start_chips(step: Step, player: PlayerId) -> None:
    step.transfer(HOUSE, bankroll_of(player), step.game.settings.start_chips, Reason.START)
    step.put(replace(step.player(player), closed_with=step.game.settings.start_chips))


def quit_game(step: Step, player: PlayerId, command: Quit) -> Answer:
    step.entrant(player)
    if step.game.status is Status.RUNNING and not command.confirmed:
        return Confirm(Quit(confirmed=True), player)
    return remove(step, player, RetireReason.QUIT)


def remove(step: Step, player: PlayerId, reason: RetireReason) -> Done:
    """Before the start nobody has chips, so leaving is free and joining again is fair."""
    if step.game.status is Status.RUNNING:
        done = attendance.withdraw(step, player, reason)
        pick.lapse_if_moot(step)
        return done
    step.drop(step.player(player))
    step.put(replace(step.game, entrants=step.game.entrants - 1))
    step.redraw_game()
    return Done(Result.LEFT_LOBBY)


def note_departure(step: Step, player: PlayerId) -> Done:
    """Someone who has left the group can still play in private, so only the GM may retire them."""
    step.entrant(player)
    if step.game.status is Status.LOBBY:
        return remove(step, player, RetireReason.QUIT)
    step.announce(PlayerLeftGroup(player))
    return Done()


def keep_open(step: Step) -> None:
    step.put(replace(step.game, idle_since=step.now, idle_warned=False))


def deadline(game: Game) -> Time | None:
    if game.status is not Status.LOBBY or game.day.next_at is not None:
        return None
    return game.idle_since + (CLOSED_AFTER if game.idle_warned else WARNED_AFTER)


def on_deadline(step: Step) -> None:
    """The last day is counted from the warning, however late an outage has made that."""
    if step.game.idle_warned:
        step.announce(LobbyIdle(None))
        end(step, Status.CANCELLED)
    else:
        step.put(replace(step.game, idle_since=step.now - WARNED_AFTER, idle_warned=True))
        step.announce(LobbyIdle(CLOSED_AFTER - WARNED_AFTER), also_to=step.game.gms)


def add_word(step: Step, player: PlayerId, text: str) -> Done:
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
