"""One whole game in which the players, the GM and the world all act at random."""

from collections import deque
from functools import partial
from itertools import accumulate
from random import Random

from engine_service.rules import game as rules
from engine_service.rules.room import turns
from shared.model import commands
from shared.model.answers import Answer, Question
from shared.model.betting import StandingBet
from shared.model.game import Format, Job, Status
from shared.model.refusals import Refusal
from shared.model.units import HOUR, MINUTE, PlayerId, TableId, Time, is_robot
from tests.simulation import replies, whims
from tests.simulation.checked_match import CheckedMatch
from tests.simulation.driver import GM, moment

MOST_MOVES = 100_000
STARTS = ("06-01 12:00", "06-01 22:00", "03-27 20:50", "10-23 01:00")
"""The last two run into a change of the clocks in Europe."""


class RandomGame(CheckedMatch):
    """A format says how its games are set up and carried on, and what else its people do."""

    size: int

    def __init__(self, game_format: Format, seed: int, audit_share: float) -> None:
        self.chance = chance = Random(seed)
        super().__init__(game_format, seed, moment(chance.choice(STARTS)), audit_share)
        self._unruliness = chance.choice([1, 1, 1, 2, 5])
        self._asleep_until: dict[PlayerId, Time] = {}
        self._sent: deque[tuple[PlayerId, commands.Command]] = deque(maxlen=20)

    def run(self) -> None:
        self._gather()
        moves = {
            self._play_on: 84 / self._unruliness,
            self._act_early: 4,
            self._whim: 6,
            self._press_again: 1,
        }
        moves |= {self._dawdle: 1.5, self._time_out: 0.7, self._doze: 0.3, self._socialise: 1.5}
        moves |= {self._interfere: 0.5, self._suffer: 0.15}
        choices, odds = list(moves), list(accumulate(moves.values()))
        for _ in range(MOST_MOVES):
            if self.over:
                self.tally.update(["games", f"games: {self.state.game.format}, {self.state.game.status}"])
                return
            # Most people answer before the bot has reported their prompt as shown, which saves a step.
            self.delivering = self.chance.random() < 0.04
            if not self._get_going():
                self.chance.choices(choices, cum_weights=odds)[0]()
        raise AssertionError("the game never ends")

    def _gather(self) -> None:
        raise NotImplementedError

    def _play_on(self) -> None:
        raise NotImplementedError

    def _socialise(self) -> None:
        raise NotImplementedError

    def _enter(self) -> None:
        chance = self.chance
        robots = chance.choice([0, 0, 0, 0, 1, 1, min(self.size, 3)])
        for player in range(1, self.size - robots + 1):
            self.do(player, commands.Join())
        if robots:
            self.do(GM, commands.AddRobots(robots))

    def _get_going(self) -> bool:
        """Ends a lobby or a pause, though not before other moves have been tried in it."""
        chance, game = self.chance, self.state.game
        if game.status is Status.LOBBY and chance.random() < 0.5:
            self._press(self._someone(), commands.Join())
            self._press(GM, commands.Resume() if game.stop else commands.Begin())
            return True
        if game.stop and chance.random() < 0.2:
            self.wait(chance.choice([1, 600, 30 * HOUR]))
            self._press(GM, commands.Resume())
            return True
        return False

    # Playing

    def _asked(self) -> list[tuple[TableId, PlayerId]]:
        tables = self.state.tables.values()
        return [
            (table.id, player)
            for table in tables
            if table.wait
            for player in table.wait.pending
            if player not in table.wait.moves_at and self._is_there(player)
        ]

    def _answer(self, table: TableId, player: PlayerId) -> None:
        answer = self._press(player, replies.to_the_prompt(self.sights.seat(table, player), self.chance))
        assert not isinstance(answer, Refusal), f"{player} was refused what their view offered: {answer}"

    def _act_early(self) -> None:
        seats = [(t.id, p) for t in self.state.tables.values() if t.play for p in t.play.players if p > 0]
        if seats:
            table, player = self.chance.choice(seats)
            self._press(player, replies.ahead_of_time(self.sights.seat(table, player), self.chance))

    # Time

    def _dawdle(self) -> None:
        self.wait(self.chance.uniform(0, 12))

    def _doze(self) -> None:
        self._asleep_until[self._someone()] = self.now + self.chance.uniform(MINUTE, 5 * MINUTE)

    def _next_event(self) -> None:
        """Not past a prompt whose clock has yet to start."""
        tables = self.state.tables.values()
        unshown = self.leaders_choice or any(t.wait and t.wait.due is None for t in tables)
        if unshown or not self.tick():
            self._time_out()

    def _time_out(self) -> None:
        self.delivering, before = True, self.state
        self.wait(0)
        moved = self.tick() or self.state is not before
        assert moved or self._waits_for_people(), "nothing is due"

    def _waits_for_people(self) -> bool:
        return bool(self.state.game.stop) or self.state.game.status is not Status.RUNNING

    # Mischief

    def _whim(self) -> None:
        chance, game = self.chance, self.state.game
        stands = [
            turns.standing_bet(table.id, table.play) for table in self.state.tables.values() if table.play
        ]
        stand = chance.choice([*stands, StandingBet(chance.randint(0, game.tables), game.hands, 0, 0)])
        self._press(self._someone(), whims.of_a_player(self._someone(), stand, self.now, chance))

    def _press_again(self) -> None:
        if self._sent:
            self.send(*self.chance.choice(self._sent))

    def _interfere(self) -> None:
        target = self.chance.choice([999, *self.state.players])
        self._press(
            self.chance.choice([GM, GM, self._someone()]),
            whims.of_a_gm(target, self.state.game.format, self.chance),
        )

    def _suffer(self) -> None:
        """An outage, a step of the clock, a restore, a fault, or a call that comes when nothing is due."""
        chance, now = self.chance, self.now
        table = chance.choice([None, 999, *self.state.tables])
        if chance.random() < 0.4:
            self.tally["outages"] += 1
            self.outage(chance.choice([5, HOUR, 7 * HOUR, 50 * HOUR, -5, -HOUR]))
            return
        if chance.random() < 0.1 and not self.over:
            self.tally["restores"] += 1
            self.restore(str(chance.random()))
            return
        strays = [
            partial(rules.halt, now=now),
            partial(rules.redraw, now=now),
            partial(rules.run_job, job=chance.choice(list(Job)), now=now),
            partial(rules.prompt_shown, table=table, prompt=chance.randrange(9), now=now),
            partial(rules.on_deadline, table=table, now=now, robot=replies.of_a_robot),
        ]
        self.apply(chance.choice(strays), table=table)

    def _press(self, caller: PlayerId, command: commands.Command) -> Answer:
        """A yes that a deadline has overtaken may rightly be refused, so then the question is returned."""
        self._sent.append((caller, command))
        steps = self.tally["steps"]
        answer = self.send(caller, command)
        if isinstance(answer, Question) and self.chance.random() < 0.85:
            overtaken = self.tally["steps"] > steps + 1
            final = self._press(caller, answer.yes)
            return answer if overtaken else final
        return answer

    def _is_there(self, player: PlayerId) -> bool:
        return self.state.players[player].retired is None and self._asleep_until.get(player, 0) <= self.now

    def _someone(self) -> PlayerId:
        return self.chance.randint(1, self.size + 1)

    def _people(self) -> list[PlayerId]:
        return [p.id for p in self.state.players.values() if p.retired is None and not is_robot(p.id)]
