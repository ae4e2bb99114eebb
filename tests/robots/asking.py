"""Asks a computer player what it would do in a test's scene."""

from collections import Counter
from random import Random

from engine_service import robots
from engine_service.robots.temperaments import SLY, Temperament
from engine_service.rules import game as rules
from shared.model.answers import Question
from shared.model.betting import Move
from shared.model.commands import Command, ViewSeat
from shared.model.refusals import Refusal
from shared.model.units import PlayerId
from tests.simulation.driver import Match

NUTS, RUBBISH = "Th 8h", "4d 5h"
"""On the board that the scenes have."""


def decisions(match: Match, player: PlayerId, who: Temperament = SLY, tries: int = 40) -> list[Command]:
    """Each is checked to be legal as it stands, with no question asked."""
    view = match.send(player, ViewSeat()).seat
    commands = [robots.play_as(who, view, Random(seed)) for seed in range(tries)]
    for command in set(commands):
        assert not isinstance(rules.play(match.state, player, command, match.now).answer, Refusal | Question)
    return commands


def moves(match: Match, player: PlayerId, who: Temperament = SLY, tries: int = 40) -> Counter[Move]:
    return Counter(command.move for command in decisions(match, player, who, tries))
