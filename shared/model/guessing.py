"""Lie or true? What onlookers guess at a showdown, and how they score (C35)."""

from dataclasses import dataclass

from shared.model.units import PlayerId

FOR_A_LIE = 3
"""About one shown hand in four is a lie, so naming one at random scores nothing."""


@dataclass(frozen=True, slots=True)
class GuessScore:
    spotted: int = 0
    """They named a liar."""
    cleared: int = 0
    """They rightly said that every hand was true."""
    wrong: int = 0

    @property
    def points(self) -> int:
        """
        >>> GuessScore(spotted=2, cleared=1, wrong=3).points, GuessScore(cleared=99).points
        (4, 0)
        """
        return FOR_A_LIE * self.spotted + min(self.cleared, self.spotted) - self.wrong

    @property
    def right(self) -> int:
        return self.spotted + self.cleared

    @property
    def guesses(self) -> int:
        return self.right + self.wrong

    def __add__(self, other: "GuessScore") -> "GuessScore":
        return GuessScore(
            self.spotted + other.spotted, self.cleared + other.cleared, self.wrong + other.wrong
        )


@dataclass(frozen=True, slots=True)
class Detective:
    player: PlayerId
    score: GuessScore
    points: int
    """The score's, for a front end that knows no rule."""


@dataclass(frozen=True, slots=True)
class GuessCount:
    suspect: PlayerId | None
    """None is that every hand is true."""
    count: int
