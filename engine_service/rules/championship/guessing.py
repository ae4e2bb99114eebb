"""Lie or true? Whoever cannot accuse at a GM table's showdown may guess, for points (C35)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from engine_service.rules.championship.state import Game, Guesser, RunningHand, Step
from engine_service.rules.events import HandSettled
from engine_service.rules.exceptions import Refused
from shared.model.answers import Guessed
from shared.model.commands import GuessLiar
from shared.model.game import LiesOut
from shared.model.guessing import Detective, GuessCount, GuessScore
from shared.model.limits import MOST_GUESSERS
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId
from shared.model.views import Phase


def guess(step: Step, player: PlayerId, command: GuessLiar) -> Guessed:
    """It draws nothing again and moves no clock, so nobody can tell that it was made."""
    table = step.table(command.table) if step.is_open(command.table) else None
    play = table.play if table and table.private is None else None
    if not (table and play and play.number == command.hand and play.phase is Phase.ACCUSING):
        raise Refused(Code.GUESSING_OVER)
    found = step.find(player)
    if play.holds_cards(player) or (
        play.number in step.game.jackpot_hands and found and found.retired is None
    ):
        raise Refused(Code.ACCUSE_INSTEAD)
    shown = {seat.number: seat.player for seat in table.seats if play.holds_cards(seat.player)}
    if command.seat is not None and command.seat not in shown:
        raise Refused(Code.CANNOT_ACCUSE_THAT)
    guessers = step.game.guessers
    if player not in guessers and len(guessers) >= MOST_GUESSERS:
        raise Refused(Refusal(Code.TOO_MANY_ONLOOKERS, number=MOST_GUESSERS))
    suspect = None if command.seat is None else shown[command.seat]
    step.put_play(table.id, replace(play, guesses={**play.guesses, player: suspect}))
    step.put(replace(step.game, guessers={player: Guesser(), **guessers}))  # So that an erasure finds them.
    return Guessed(suspect, step.game.guessers[player].score, play.terms.lies_out)


def counts(play: RunningHand) -> tuple[GuessCount, ...]:
    """The commonest first."""
    found = Counter(suspect for _, suspect in sorted(play.guesses.items()))
    return tuple(GuessCount(*each) for each in found.most_common())


def note(step: Step, settled: HandSettled) -> None:
    """A score would give a lie away, so it waits until that hand's lies come out (C33)."""
    guessers = dict(step.game.guessers)
    for player, suspect in settled.guesses.items():
        old, score = guessers[player], settled.score_of(suspect)
        guessers[player] = {
            LiesOut.HAND: replace(old, score=old.score + score, today=old.today + score),
            LiesOut.DAY: replace(old, at_close=old.at_close + score),
            LiesOut.END: replace(old, at_end=old.at_end + score),
        }[settled.lies_out]
    if settled.guesses:
        step.put(replace(step.game, guessers=guessers))


def close_day(step: Step) -> tuple[Detective, ...]:
    """Returns how everyone did today."""
    before = step.game.guessers
    after = {p: Guesser(each.score + each.at_close, at_end=each.at_end) for p, each in before.items()}
    step.put(replace(step.game, guessers=after))
    return _best_first({player: each.today + each.at_close for player, each in before.items()})


def wind_up(step: Step) -> None:
    scored = {p: Guesser(each.score + each.at_close + each.at_end) for p, each in step.game.guessers.items()}
    step.put(replace(step.game, guessers=scored))


def detectives(game: Game) -> tuple[Detective, ...]:
    return _best_first({player: each.score for player, each in game.guessers.items()})


def forget(step: Step, erased: PlayerId) -> None:
    step.put(replace(step.game, guessers={p: each for p, each in step.game.guessers.items() if p != erased}))
    for table in list(step.tables.values()):
        if table.play and erased in table.play.guesses:
            guesses = {player: each for player, each in table.play.guesses.items() if player != erased}
            step.put_play(table.id, replace(table.play, guesses=guesses))


def _best_first(scores: Mapping[PlayerId, GuessScore]) -> tuple[Detective, ...]:
    scored = (Detective(player, score, score.points) for player, score in scores.items() if score.guesses)
    return tuple(sorted(scored, key=lambda each: (-each.points, -each.score.right, each.player)))
