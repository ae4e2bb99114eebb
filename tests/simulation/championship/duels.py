"""Championships whose players also fight duels, whether or not they sit at a table."""

from engine_service.rules import game as rules
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model import commands, notices
from shared.model.refusals import Refusal
from shared.model.units import is_robot
from tests.simulation import replies, whims
from tests.simulation.championship.game import RandomChampionship


class RandomDuels(RandomChampionship):
    blitz_share = 0

    def _gather(self) -> None:
        self.set(daily_duels=self.chance.choice(["on", "off"]), last_day=self.chance.choice([2, 2, 4]))
        self.set(duel_time=self.chance.choice([1, 48, 48]))
        self._idlers = set(self.chance.sample(range(1, 8), self.chance.choice([0, 2])))
        super()._gather()

    def _play_on(self) -> None:
        chance, game = self.chance, self.state.game
        awaited = [
            each
            for each in rules.awaited_moves(self.state)
            if not is_robot(each.player) and not (each.phase and each.player in self._idlers)
        ]
        if game.stop or not game.period or chance.random() < 0.25:
            super()._play_on()
        elif chance.random() < (0.02 if game.duels else 0.1):
            rival, variant = chance.choice([None, *self.state.players]), chance.choice(whims.PRIVATE_VARIANTS)
            self._press(self._someone(), commands.OfferDuel(rival, rival is None, variant))
        elif not awaited:
            super()._play_on()
        elif (move := chance.choice(awaited)).phase is None:
            self._press(move.player, commands.AnswerChallenge(move.duel, chance.random() < 0.8))
        else:
            (view,) = (each for each in rules.duels_of(self.state, move.player) if each.number == move.duel)
            answer = self._press(move.player, replies.in_a_duel(view, chance))
            assert not isinstance(answer, Refusal), (
                f"{move.player} was refused what their view offered: {answer}"
            )

    def _count(self, before: State, outcome: Outcome) -> None:
        super()._count(before, outcome)
        self.tally["duel time-outs"] += sum(
            isinstance(each.news, notices.DuelTimedOut) for each in outcome.notices
        )

    def _count_news(self, before: State, news: notices.News) -> None:
        super()._count_news(before, news)
        state, tally = self.state, self.tally
        if isinstance(news, notices.DuelsPaired):
            tally["duels paired"] += len(news.pairs)
        if isinstance(news, notices.HandOver | notices.DuelOver):
            tally["fines partly owed"] += sum(bool(state.players[fine.player].owes) for fine in news.fines)
        if isinstance(news, notices.DuelOver) and (
            table := before.tables.get(before.game.duels.get(news.duel))
        ):
            assert sum(news.gains.values()) == 0
            assert len({(fine.player, fine.for_lying) for fine in news.fines}) == len(news.fines)
            tally["hands"] += len(news.hands)
            tally[f"duels ended: {news.end}"] += 1
            tally[f"duels shown: {table.variant}"] += any(each.shown for each in news.hands)
            tally["duel fines"] += len(news.fines)
            tally["duels ended beside a running hand"] += any(
                each.deals_to(player) for each in before.tables.values() for player in news.gains
            )
