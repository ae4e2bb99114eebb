"""What the engine would read from a match's journal."""

from engine_service.rules import game as rules
from engine_service.rules import hand_history, record, verification
from engine_service.rules.events import hand_of
from shared.model.finale import Finale
from shared.model.history import HandHistory
from shared.model.notices import DecksSealed, GameOver
from shared.model.record import Record
from shared.model.units import PlayerId
from tests.simulation.driver import Match


def story(match: Match, reader: PlayerId | None, hand: int = 1) -> HandHistory:
    return hand_history.retell(
        match.state.game, [event for event in match.events(object) if hand_of(event) == hand], reader
    )


def published(match: Match) -> Record:
    """A list of decks stands in for its archive: sealing has tests of its own."""
    (over,) = match.news(GameOver)
    lists = {each.first: rules.sealed_list(match.state, each.first)[0] for each in match.news(DecksSealed)}
    return record.make(match.game.format, over.seed, {}, match.events(object), lists)


def mismatches(claimed: Record) -> list[str]:
    return list(verification.mismatches(claimed, lambda sealed: sealed.archive))


def finale(match: Match) -> Finale:
    return rules.finale_of(match.state, match.events(object), published(match))
