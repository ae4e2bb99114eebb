"""What makes one computer player differ from another."""

from dataclasses import dataclass, replace
from random import Random

from shared.model.game import Skill
from shared.model.units import PlayerId


@dataclass(frozen=True, slots=True)
class Temperament:
    name: str
    steals: float
    """How often it opens the first round with a poor hand, against one rival."""
    bluffs: float
    """The same, in later rounds."""
    slow_plays: float
    """How often it only checks or calls with a hand worth a raise."""
    temptation: float
    """How often it so much as considers a lie."""
    fear: float
    """The most accusers that it imagines for each real one, when it weighs a lie."""
    suspicion: float
    """Multiplies its odds that a shown hand is a lie."""
    slips: float = 0
    """How often it decides as a beginner would."""

    def slips_now(self, chance: Random) -> bool:
        return self.slips > 0 and chance.random() < self.slips


HONEST = Temperament(
    "honest", steals=0.1, bluffs=0.04, slow_plays=0.15, temptation=0.2, fear=2, suspicion=0.75
)
SLY = Temperament("sly", steals=0.45, bluffs=0.16, slow_plays=0.1, temptation=0.85, fear=0.8, suspicion=1)
SUSPICIOUS = Temperament(
    "suspicious", steals=0.2, bluffs=0.07, slow_plays=0.2, temptation=0.6, fear=1.3, suspicion=1.6
)

TEMPERAMENTS = (HONEST, SLY, SUSPICIOUS)
_SLIPS = {Skill.EASY: 0.7, Skill.MEDIUM: 0.3, Skill.HARD: 0.0}


def temperament_of(robot: PlayerId, skill: Skill = Skill.HARD) -> Temperament:
    """They take turns in the order in which computer players join.

    >>> [temperament_of(robot).name for robot in (-1, -2, -3, -4)]
    ['honest', 'sly', 'suspicious', 'honest']
    """
    return replace(TEMPERAMENTS[(-robot - 1) % len(TEMPERAMENTS)], slips=_SLIPS[skill])
