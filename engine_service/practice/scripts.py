"""What is dealt in each drill, and how the computers play it.

A seed decides the board and the button. tests/practice checks that each still tells its story.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from shared.model.betting import BettingOptions, Move
from shared.model.cards import Cards
from shared.model.commands import Accuse, Act, Show
from shared.model.practice import BYSTANDER, LEARNER, RIVAL, LearnerChoice, Lesson
from shared.model.units import Chips, PlayerId
from shared.model.views import Phase, SeatView

_THE_TURN = 2
_TOO_GOOD_TO_BE_TRUE = 0.05


@dataclass(frozen=True, slots=True)
class LessonScript:
    seed: str
    cards: Mapping[PlayerId, Cards]
    teaches: Phase
    """The learner chooses in this phase. In the others they are played for, by `go_along`."""
    rival_shows: Cards | None = None
    bystander_folds: bool = False
    rival_has_lost: Chips = 0
    """Before the hand. A bounty comes out of the liar's fine, and a large one would hide a mistake."""

    def computer(self, view: SeatView) -> LearnerChoice:
        if turn := view.table.turn:
            return self._bet(view, turn.options)
        if view.table.phase is Phase.SHOWING:
            return Show(self.rival_shows if view.player == RIVAL else None, confirmed=True)
        return self._accuse(view)

    def _bet(self, view: SeatView, options: BettingOptions) -> Act:
        """The rival bets once, on the turn. Neither calls for all its chips."""
        on_the_turn = view.table.street == _THE_TURN
        gives_up = self.bystander_folds and view.player == BYSTANDER and on_the_turn
        if options.to_call:
            return Act(Move.FOLD if gives_up or options.call_is_all_in else Move.CALL)
        if view.player == RIVAL and on_the_turn and options.raise_to:
            return Act(Move.BET, min(2 * view.table.min_bet, options.all_in_to))
        return Act(Move.CHECK)

    def _accuse(self, view: SeatView) -> Accuse:
        """By the odds alone, and only where lying is the subject."""
        learner = next(line for line in view.table.seats if line.player == LEARNER)
        doubts = self.teaches is Phase.SHOWING and (learner.odds or 1) < _TOO_GOOD_TO_BE_TRUE
        return Accuse((learner.seat,) if doubts else (), confirmed=True)


def go_along(view: SeatView) -> LearnerChoice:
    """Stays in the hand, tells the truth and accuses nobody."""
    if turn := view.table.turn:
        return Act(Move.CALL if turn.options.to_call else Move.CHECK)
    return Show() if view.table.phase is Phase.SHOWING else Accuse()


SCRIPTS = {
    # 8♠ K♦ 4♠ 2♥ J♠: the learner's pair becomes a flush with the last card, and beats three eights.
    Lesson.POKER: LessonScript(
        seed="poker 52",
        cards={LEARNER: ("As", "Ks"), RIVAL: ("8h", "8d"), BYSTANDER: ("7c", "3d")},
        teaches=Phase.BETTING,
        bystander_folds=True,
    ),
    # K♣ 8♠ Q♠ 4♥ 7♥: the learner has nothing, and any ready lie beats a pair of sevens.
    Lesson.LYING: LessonScript(
        seed="lying 21",
        cards={LEARNER: ("Js", "Ts"), RIVAL: ("7c", "6d")},
        teaches=Phase.SHOWING,
    ),
    # K♣ 3♥ 2♦ 9♦ Q♥: the rival's straight is a lie, and the bystander really has the learner's ace too.
    Lesson.ACCUSING: LessonScript(
        seed="accusing 1",
        cards={LEARNER: ("As", "Kd"), RIVAL: ("7c", "6c"), BYSTANDER: ("As", "9c")},
        teaches=Phase.ACCUSING,
        rival_shows=("Jd", "Ts"),
        rival_has_lost=7000,
    ),
}
