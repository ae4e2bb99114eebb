"""A random home tournament."""

from shared.model import commands
from shared.model.answers import RaceMenu, RotationMenu
from shared.model.betting import Move
from shared.model.game import Format
from shared.model.tournament import TournamentStage
from shared.model.views import HoldReason
from tests.simulation.driver import GM
from tests.simulation.tournament.game import RandomTournament


class RandomHome(RandomTournament):
    def __init__(self, seed: int, audit_share: float) -> None:
        super().__init__(Format.HOME, seed, audit_share)
        self.size = self.chance.choice([2, 3, 4, 5, 6, 8, 10, 10])

    def _gather(self) -> None:
        self.set(half_time=self.chance.choice([5, 10, 20]), level_time=self.chance.choice([1, 2, 4]))
        super()._gather()

    def _play_on(self) -> None:
        """Now and then the GM is not there when the game needs one."""
        chance, game = self.chance, self.state.game
        if game.stop or game.due_at is None or chance.random() < 0.02:
            super()._play_on()
        elif game.stage is TournamentStage.DRAWN:
            self._rotate() if chance.random() < 0.4 else self._press(GM, commands.Begin())
        elif game.stage is TournamentStage.OVERALL and chance.random() < 0.3:
            self._press(GM, commands.SetPlace(self._someone(), chance.randint(1, self.size)))
        elif game.stage is TournamentStage.OVERALL:
            if isinstance(race := self._press(GM, commands.StartRace()), RaceMenu):
                self._press(GM, race.yes)
        elif any(t.held is HoldReason.TOO_FEW_IN and not t.deal_at for t in self.state.tables.values()):
            self._rotate()
        else:
            super()._play_on()

    def _socialise(self) -> None:
        if self.chance.random() < 0.6:
            self._rotate()
        else:
            self._press(self._someone(), commands.Act(self.chance.choice(list(Move)), 600, aloud=True))

    def _rotate(self) -> None:
        """As the bot suggests, or anyhow."""
        seats = [seat.number for table in self.state.tables.values() for seat in table.seats]
        anyhow = commands.RotatePlayers(
            tuple(s for s in seats if self.chance.random() < 0.35), self.state.game.half
        )
        if isinstance(
            plan := self._press(GM, self.chance.choice([commands.RotatePlayers(), anyhow])), RotationMenu
        ):
            self._press(GM, plan.yes)
