"""Whole games of random play, with every invariant checked after every step.

python -m tests.championship.simulation --seed 1 --games 100
"""

import argparse
from collections import Counter
from functools import partial
from random import Random

from engine_service.rules import game as rules
from engine_service.rules.championship.step import Outcome
from shared.model import commands
from shared.model.answers import Played, Question
from shared.model.cards import DECK
from shared.model.game import Format, Job, Status
from shared.model.notices import DayClosed, GameOver, HandOver, PickMade, Retired, Retirement
from shared.model.refusals import Refusal
from shared.model.units import HOUR, PlayerId, TableId, is_robot
from tests.championship import invariants, whims
from tests.championship.driver import GM, Match, Rule, moment

MOST_MOVES = 100_000
STARTS = ("06-01 12:00", "06-01 22:00", "03-27 20:50", "10-23 01:00")
"""The last two run into a change of the clocks in Europe."""


class Simulation(Match):
    def __init__(self, seed: int) -> None:
        self.chance = chance = Random(seed)
        super().__init__(chance.choice(list(Format)), str(seed), moment(chance.choice(STARTS)))
        self.tally: Counter[str] = Counter()
        self.sent: list[tuple[PlayerId, commands.Command]] = []
        self.places: dict[PlayerId, int] = {}
        self.size = chance.choice([2, 3, 4, 6, 9, chance.randint(10, 25)])

    def run(self) -> Counter[str]:
        self._gather()
        for _ in range(MOST_MOVES):
            if self.over:
                break
            self._move()
        (ending,) = self.news(GameOver)
        invariants.ends_with_a_champion(self.state, ending, self.places)
        game = self.state.game
        self.tally.update({game.format: 1, game.status: 1, "days": game.day.number, "hands": game.hands})
        return self.tally

    def apply(self, rule: Rule, *, caller: PlayerId | None = None, table: TableId | None = None) -> Outcome:
        before = self.state
        outcome = super().apply(rule)
        invariants.chips_follow_the_transfers(before, outcome)
        invariants.seats_agree(self.state)
        invariants.survives_storage(before, outcome)
        invariants.changes_are_announced(before, outcome)
        alone = invariants.one_table_is_enough(before, rule, outcome, caller, table)
        assert alone or self.over or not isinstance(outcome.answer, Played)
        self._check_secrecy()
        self._count(outcome, alone)
        return outcome

    def _gather(self) -> None:
        chance = self.chance
        if not self.state.game.blitz:
            self.set(gm_table_length=6, final_level=3)
        for _ in range(chance.choice([0, 3, 10])):
            self.send(GM, whims.setting(chance))
        people = self.size - chance.choice([0, 1, min(self.size, 5)])
        for player in range(1, people + 1):
            self.do(player, commands.Join())
        if people < self.size:
            self.do(GM, commands.AddRobots(self.size - people))

    def _move(self) -> None:
        chance, game = self.chance, self.state.game
        self.delivering = chance.random() < 0.8
        moves = {self._answer: 60, self._let_time_pass: 20, self._whim: 14, self._press_again: 3}
        moves |= {self._interfere: 1.5, self._suffer: 0.5}
        if game.status is Status.LOBBY and chance.random() < 0.3:
            self._press(self._someone(), commands.Join())
            self._press(GM, commands.Begin())
        elif game.stop and chance.random() < 0.2:
            self.wait(chance.choice([1, 600, 30 * HOUR]))
            self._press(GM, commands.Resume())
        else:
            chance.choices(list(moves), list(moves.values()))[0]()

    def _answer(self) -> None:
        game = self.state.game
        asked = [p for t in self.state.tables.values() if t.wait for p in t.wait.pending if not is_robot(p)]
        if asked:
            player = self.chance.choice(asked)
            self._press(player, whims.answer(self.seat(player), self.chance))
        elif game.day.pick and not is_robot(leader := game.day.pick.asked[0]):
            self._press(leader, commands.Pick(self.chance.choice([None, *self.state.players])))
        elif self.chance.random() < 0.9 and any(plan.signing_up for plan in game.day.plans):
            self._press(self._someone(), commands.Sit())
        else:
            self._next_deadline()

    def _let_time_pass(self) -> None:
        if self.chance.random() < 0.15:
            self._next_deadline()
        else:
            self.wait(self.chance.uniform(0, 4))

    def _next_deadline(self) -> None:
        self.delivering, game = True, self.state.game
        assert self.tick() or game.stop or game.status is Status.LOBBY, "nothing can move the game on"

    def _whim(self) -> None:
        self._press(self._someone(), whims.of_a_player(self._someone(), self.now, self.chance))

    def _press_again(self) -> None:
        if self.sent:
            self.send(*self.chance.choice(self.sent[-20:]))

    def _interfere(self) -> None:
        target = self.chance.choice([999, *self.state.players])
        self._press(self.chance.choice([GM, GM, self._someone()]), whims.of_a_gm(target, self.chance))

    def _suffer(self) -> None:
        """An outage, a fault, or a call that comes when nothing is due."""
        chance, now = self.chance, self.now
        table = chance.choice([None, 999, *self.state.tables])
        if chance.random() < 0.3:
            self.outage(chance.choice([5, HOUR, 50 * HOUR]))
            return
        strays = [
            partial(rules.halt, now=now),
            partial(rules.redraw, now=now),
            partial(rules.run_job, job=chance.choice(list(Job)), now=now),
            partial(rules.prompt_shown, table=table, prompt=chance.randrange(9), now=now),
        ]
        self.apply(chance.choice(strays), table=table)

    def _press(self, caller: PlayerId, command: commands.Command) -> None:
        self.sent.append((caller, command))
        answer = self.send(caller, command)
        if isinstance(answer, Question) and self.chance.random() < 0.8:
            self._press(caller, answer.yes)

    def _someone(self) -> PlayerId:
        return self.chance.randint(1, self.size + 1)

    def _check_secrecy(self) -> None:
        if playing := [table for table in self.state.tables.values() if table.play]:
            table = self.chance.choice(playing)
            player, cards = self.chance.choice(table.play.players), tuple(self.chance.choices(DECK, k=2))
            invariants.secrets_are_kept(self.state, table, player, cards)

    def _count(self, outcome: Outcome, alone: bool) -> None:
        refused = isinstance(outcome.answer, Refusal)
        self.tally.update({"steps": 1, "steps on one table": int(alone), "refusals": int(refused)})
        for notice in outcome.notices:
            for retirement in _retirements(notice.news) if notice.to is None else ():
                self.places[retirement.player] = retirement.place
                self.tally[f"retired: {retirement.reason}"] += 1


def _retirements(news: object) -> tuple[Retirement, ...]:
    if isinstance(news, HandOver | DayClosed):
        return news.retirements
    return (news.retirement,) if isinstance(news, Retired | PickMade) and news.retirement else ()


def simulate(seed: int, games: int) -> Counter[str]:
    """The games have seeds from `seed` up, so each can be repeated alone."""
    tally: Counter[str] = Counter()
    for each in range(seed, seed + games):
        try:
            tally += Simulation(each).run()
        except Exception as fault:
            fault.add_note(f"repeat with --seed {each} --games 1")
            raise
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Plays random games and checks every step.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    for name, count in sorted(simulate(arguments.seed, arguments.games).items()):
        print(f"{name}: {count}")
