"""What a random home game and a random forum game have in common."""

from engine_service.rules.events import HandDealt
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model import commands, notices
from shared.model.game import Format, Status
from shared.model.views import HoldReason
from tests.simulation import archive, whims
from tests.simulation.driver import GM
from tests.simulation.random_game import RandomGame
from tests.simulation.tournament import invariants

_COUNTED = {
    notices.PlayersRotated: "rotations",
    notices.OutOfTurn: "actions out of turn",
    notices.RaceHandPlayed: "race hands",
    notices.TooFewAtTable: "waits with too few in",
    notices.PlayerMoved: "players moved",
    notices.LevelBegan: "levels begun",
}


class RandomTournament(RandomGame):
    def __init__(self, game_format: Format, seed: int, audit_share: float) -> None:
        super().__init__(game_format, seed, audit_share)
        self._big_blinds = invariants.BigBlinds()

    def _gather(self) -> None:
        for _ in range(self.chance.choice([0, 2, 8])):
            self.send(GM, whims.setting(self.state.game.format, self.chance))
        self._enter()

    def _play_on(self) -> None:
        game, tables = self.state.game, self.state.tables.values()
        deserted = [
            seat.player for table in tables if table.held is HoldReason.ALL_AWAY for seat in table.seats
        ]
        if game.stop or game.status is Status.LOBBY:
            self._whim()
        elif deserted and self.chance.random() < 0.5:
            self._press(self.chance.choice(deserted), commands.Sit())
        elif asked := self._asked():
            self._answer(*self.chance.choice(asked))
        else:
            self._next_event()

    def _waits_for_people(self) -> bool:
        return super()._waits_for_people() or any(
            t.held is HoldReason.ALL_AWAY for t in self.state.tables.values()
        )

    def _check(self, before: State, outcome: Outcome, *, closely: bool) -> None:
        invariants.can_move_on(self.state)
        assert self.state.game.open_tables == tuple(self.state.tables)
        self.log.append(outcome)
        self._big_blinds.note_seats(self.state)
        for hand in outcome.events:
            if isinstance(hand, HandDealt):
                invariants.no_card_is_dealt_twice(*hand.deal.own, hand.deal.shared)
                self._big_blinds.check(hand)
                self.tally["dead small blinds"] += sum(map(bool, hand.stakes.blinds)) == 1

    def run(self) -> None:
        super().run()
        invariants.ends_with_everyone_placed(self.state, *self.news(notices.GameOver))
        assert archive.mismatches(archive.published(self)) == []
        self.tally["records verified"] += 1

    def _count_news(self, before: State, news: notices.News) -> None:
        super()._count_news(before, news)
        if name := _COUNTED.get(type(news)):
            self.tally[name] += 1
        match news:
            case notices.HandOver():
                self.tally.update(showdowns=bool(news.shown), rebuys=len(news.rebuys))
            case notices.SeatsDrawn():
                self.tally["final tables"] += news.final
            case notices.RaceHandPlayed():
                invariants.no_card_is_dealt_twice(*news.cards.values(), news.board)
