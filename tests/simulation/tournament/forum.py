"""A random forum tournament."""

from math import ceil

from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model import commands
from shared.model.game import Format
from shared.model.notices import HandOver, Restored
from tests.simulation.tournament.game import RandomTournament


class RandomForum(RandomTournament):
    def __init__(self, seed: int, audit_share: float) -> None:
        super().__init__(Format.FORUM, seed, audit_share)
        self.size = self.chance.choice([2, 3, 6, 9, 10, 12, 12, 14, 18, 25])

    def _gather(self) -> None:
        self.set(level_hands=self.chance.choice([2, 4, 8]), table_size=self.chance.choice([6, 9]))
        super()._gather()

    def _socialise(self) -> None:
        self._press(self._someone(), commands.AutoPick(on=self.chance.random() < 0.7))

    def _check(self, before: State, outcome: Outcome, *, closely: bool) -> None:
        told = {type(notice.news) for notice in outcome.notices}
        if Restored in told:
            # A hand whose numbers were being picked has used its turn of the blinds, and was never dealt.
            for table in (table for table in before.tables.values() if table.picking):
                self._big_blinds.forget(table.id)
        super()._check(before, outcome, closely=closely)
        # A restore skips decks, and a hand that nobody has a say in is over, busts and all, as it begins.
        if self.state.game.hands > before.game.hands and not told & {Restored, HandOver}:
            self._tables_are_level()

    def _tables_are_level(self) -> None:
        """As a hand begins, a move may be pending only from a table whose hand began earlier."""
        game, tables = self.state.game, self.state.tables.values()
        sizes = [len(table.seats) for table in tables]
        assert game.left > 9 or len(sizes) == 1, "a hand begins when the final table is due"
        assert max(sizes) <= (game.settings.table_size if game.left > 9 else 9)
        earlier = [len(t.seats) for t in tables if t.busy and (t.picking or t.play).number < game.hands]
        if len(sizes) > ceil(game.left / game.settings.table_size):
            assert min(sizes) in earlier, "a table is not broken up"
        elif max(sizes) > min(sizes) + 1:
            assert max(sizes) in earlier, "the tables are not level"
        else:
            self.tally["hands begun at level tables"] += len(sizes) > 1
