"""What the engine would read from a match's journal."""

from engine_service.rules import game as rules
from engine_service.rules import record, stories
from engine_service.rules.events import hand_of
from shared.model.finale import Finale
from shared.model.history import Story
from shared.model.notices import GameOver
from shared.model.units import PlayerId
from tests.championship.driver import Match


def story(match: Match, reader: PlayerId | None, hand: int = 1) -> Story:
    return stories.story([event for event in match.events(object) if hand_of(event) == hand], reader)


def finale(match: Match) -> Finale:
    (over,), events = match.news(GameOver), match.events(object)
    return rules.finale_of(match.state, events, record.make(match.game.format, over.seed, {}, events))
