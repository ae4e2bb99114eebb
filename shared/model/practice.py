"""Practice hands. Nothing is kept of one: a trail holds every choice so far, and is played from the deal."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from shared.model.answers import Question
from shared.model.betting import Move, PlayedMove
from shared.model.cards import Cards
from shared.model.commands import Accuse, Act, Show
from shared.model.notices import HandOver
from shared.model.unions import BY_KIND
from shared.model.units import Chips, PlayerId
from shared.model.views import HandClaim, SeatView

LEARNER, RIVAL, BYSTANDER = 1, -1, -2
"""The players. A practice hand is in no game, so these are nobody's real ids."""

LearnerChoice: TypeAlias = Act | Show | Accuse

_LETTERS = {Move.FOLD: "f", Move.CHECK: "k", Move.CALL: "c", Move.BET: "b", Move.RAISE: "r", Move.ALL_IN: "a"}
_MOVES = {letter: move for move, letter in _LETTERS.items()}
_STEP = re.compile(r"[fkc]|[br][1-9][0-9]{0,4}|(a|s(\w{4})?|x[1-9]{0,2})!?")
_CONFIRMED = "!"


class Lesson(StrEnum):
    """One hand each, in the order in which they are taught."""

    POKER = "poker"
    LYING = "lying"
    ACCUSING = "accusing"


class Tip(StrEnum):
    """Which piece of coaching applies."""

    BLINDS = "blinds"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"
    FOLDED = "folded"
    UNCONTESTED = "uncontested"
    BEST_HAND = "best_hand"

    MAY_LIE = "may_lie"
    TOLD_THE_TRUTH = "told_the_truth"
    LIE_STOOD = "lie_stood"
    CAUGHT = "caught"

    MAY_ACCUSE = "may_accuse"
    PASSED = "passed"
    ACCUSED_THE_LIAR = "accused_the_liar"
    ACCUSED_THE_HONEST = "accused_the_honest"
    ACCUSED_BOTH = "accused_both"

    CONFIRM = "confirm"


@dataclass(frozen=True, slots=True)
class LessonProgress:
    drill: Lesson
    steps: tuple[str, ...] = ()
    """The learner's choices, each as `write_step` gives it. Only the last may still need confirming."""


@dataclass(frozen=True, slots=True)
class PlayerMove:
    player: PlayerId
    deed: PlayedMove


@dataclass(frozen=True, slots=True)
class LessonResult:
    result: HandOver
    gain: Chips
    """The learner's, since before the ante. A loss is negative."""
    rival: HandClaim
    """What the rival really held, which a game would keep secret."""


@dataclass(frozen=True, slots=True)
class LessonView:
    """Where a trail leads."""

    tip: Tip
    seat: SeatView
    """It holds the legal choices. After the ending, it is the last view that did."""
    ante: Chips
    last_round: tuple[PlayerMove, ...]
    """The latest round of betting that is over."""
    pointed_at: Cards
    """The cards that the tip is about, if any."""
    question: Question | None = field(default=None, metadata=BY_KIND)
    ending: LessonResult | None = None


def write_step(choice: LearnerChoice) -> str:
    """Short, since a whole trail must fit in a button.

    >>> write_step(Act(Move.RAISE, 400)), write_step(Show(("As", "Kd"))), write_step(Accuse((2, 5), 1, True))
    ('r400', 'sAsKd', 'x25!')
    """
    match choice:
        case Act(move=move, amount=amount):
            step = f"{_LETTERS[move]}{amount if move in (Move.BET, Move.RAISE) else ''}"
        case Show(cards=cards):
            step = "s" + "".join(cards or ())
        case Accuse(seats=seats):
            step = "x" + "".join(map(str, seats))
    return step + _CONFIRMED if choice.confirmed else step


def read_step(step: str) -> LearnerChoice:
    """Raises ValueError for what is no step. Whether it is legal is for the rules to say."""
    if not _STEP.fullmatch(step):
        raise ValueError("no such step")
    letter, rest, confirmed = step[0], step[1:].removesuffix(_CONFIRMED), step.endswith(_CONFIRMED)
    if letter == "s":
        return Show((rest[:2], rest[2:]) if rest else None, confirmed=confirmed)
    if letter == "x":
        return Accuse(tuple(map(int, rest)), confirmed=confirmed)
    return Act(_MOVES[letter], int(rest or 0), confirmed=confirmed)
