"""Championships whose players also sit at staked tables, and so play several hands at once."""

from collections.abc import Mapping
from functools import partial

from engine_service.rules.championship.ruleset import CHAMPIONSHIP
from engine_service.rules.championship.state import Step
from engine_service.rules.championship.tables import private_tables, seating
from engine_service.rules.exceptions import Refused
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model import commands, notices
from shared.model.game import Status
from shared.model.units import Chips, PlayerId, Time
from tests.simulation import whims
from tests.simulation.championship.game import RandomChampionship


def open_staked_table(state: State, now: Time, stakes: Mapping[PlayerId, Chips], variant: str) -> Outcome:
    """No command opens one. It is a private table whose players sit in order, each with a stake."""
    step = Step(CHAMPIONSHIP, state, now)
    try:
        table = private_tables.set_up(step, state.game.tables + 1, variant)
        for number, (player, stake) in enumerate(stakes.items(), start=1):
            seating.seat(step, player, table.id, number, owes_blind=False, stake=stake)
    except Refused as refused:
        return Step(CHAMPIONSHIP, state, now).outcome(refused.refusal)
    return step.outcome()


class RandomStakes(RandomChampionship):
    blitz_share = 0

    def _open_a_table(self) -> None:
        super()._open_a_table()
        for _ in range(self.chance.choice([0, 1, 2])):
            self._stake()

    def _between_moves(self) -> None:
        staked = [(each.id, table) for each in self.state.players.values() for table in each.staked_at]
        staked = [(player, table) for player, table in staked if player > 0]
        if staked and self.chance.random() < 0.1:
            player, table = self.chance.choice(staked)
            self._press(player, commands.Leave(table))
        elif len(staked) < 6 and self.chance.random() < 0.03:
            self._stake()
        else:
            super()._between_moves()

    def _stake(self) -> None:
        chance, game = self.chance, self.state.game
        if game.status is Status.RUNNING and not (game.blitz or game.in_the_final):
            left = [each for each in self.state.players.values() if each.retired is None]
            players = chance.sample(left, min(len(left), chance.choice([2, 2, 3])))
            stakes = {each.id: each.chips // chance.choice([1, 2, 3, 10, 50]) for each in players}
            variant = chance.choice(whims.PRIVATE_VARIANTS)
            self.apply(partial(open_staked_table, now=self.now, stakes=stakes, variant=variant))

    def _count_hand(self, before: State, result: notices.HandOver) -> None:
        super()._count_hand(before, result)
        state, tally = self.state, self.tally
        elsewhere = {
            player for player in result.bankrolls if any(t.holds_cards(player) for t in state.tables.values())
        }
        tally["hands of someone who holds cards elsewhere"] += bool(elsewhere)
        tally["fines partly owed"] += sum(bool(state.players[fine.player].owes) for fine in result.fines)
        tally["retirements that wait for another hand"] += sum(
            bool(state.players[player].leaving_game) for player in result.bankrolls
        )
