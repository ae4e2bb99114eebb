"""C33: a second account of which lies are public, kept from the journal and the settings at each deal."""

from collections import Counter

from engine_service.rules.events import Announced, HandDealt, HandSettled
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model.game import LiesOut
from shared.model.notices import DayClosed, HandOver, HandVoided, Lie, LiesPublished
from shared.model.units import PlayerId


class BookOfLies:
    def __init__(self) -> None:
        self._promised: dict[int, LiesOut] = {}
        self._secret: list[Lie] = []
        self._settled: dict[int, HandSettled] = {}
        self._known: Counter[PlayerId] = Counter()

    def follow(self, before: State, outcome: Outcome) -> None:
        """A step publishes exactly the lies that fall due in it, and records count no others."""
        game, due, told = outcome.state.game, [], []
        for event in outcome.events:
            match event:
                case HandDealt():
                    self._promised[event.hand] = before.game.settings.lies_out
                case HandSettled():
                    self._settled[event.hand] = event
                    self._known.update(lie.player for lie in event.lies if lie.caught)
                    self._secret += (lie for lie in event.lies if not lie.caught)
                case Announced(HandOver() | HandVoided()):
                    due += self._take(LiesOut.HAND)
                case Announced(DayClosed()):
                    due += self._take(LiesOut.DAY)
                case Announced(LiesPublished() as news):
                    told.append(news)
        if game.status.is_over or not outcome.events:
            return
        assert {lie for news in told for lie in news.lies} <= set(due), "a lie came out too soon"
        liars = Counter(lie.player for lie in due)
        assert sum((Counter(news.liars) for news in told), Counter()) == liars, "a lie did not come out"
        self._known += liars
        for player in outcome.state.players.values():
            assert player.record.lies == self._known[player.id], f"the record of {player.id} is wrong"
        for lie in self._secret:
            assert not game.has_published(self._settled[lie.hand]), "/history has a secret lie"

    def _take(self, when: LiesOut) -> list[Lie]:
        due = [lie for lie in self._secret if self._promised[lie.hand] is when]
        self._secret = [lie for lie in self._secret if self._promised[lie.hand] is not when]
        return due
