"""One championship of the study: computer players, two scripted people, and what is counted."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine_service.rules import game as rules
from engine_service.rules.championship.state import Table
from engine_service.rules.events import Announced, Event, HandSettled
from engine_service.rules.room.step import Outcome
from shared.model.answers import Question
from shared.model.betting import Move
from shared.model.commands import (
    Accuse,
    Act,
    AddRobots,
    Begin,
    Command,
    Exchange,
    Join,
    Leave,
    Show,
    Sit,
    TurnUp,
)
from shared.model.game import RetireReason
from shared.model.notices import DayClosed, HandOver, LeaderChose, Retired, Retirement
from shared.model.refusals import Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase
from tests.simulation.driver import ANN, BOB, GM, Match, Rule

ROBOTS = 14
ABSENTEE, BONUS_TAKER = ANN, BOB

_DOING_NOTHING: dict[Phase, Command] = {
    Phase.EXCHANGING: Exchange(()),
    Phase.TURNING_UP: TurnUp(),
    Phase.SHOWING: Show(),
    Phase.ACCUSING: Accuse(),
}


@dataclass(slots=True)
class DayCount:
    hands: int = 0
    shown: int = 0
    lies: int = 0
    caught: int = 0
    right: int = 0
    """Accusations: one for each accuser of each hand, as is `wrong`."""
    wrong: int = 0


class Exit(NamedTuple):
    player: PlayerId
    day: int
    place: int
    reason: RetireReason


class Result(NamedTuple):
    settings: dict[str, str]
    """As typed, where they differ from the defaults."""
    seed: int
    days: list[DayCount]
    exits: list[Exit]
    """Everyone but the champion."""
    final: bool
    """Whether it lasted into a final (C32)."""

    def place(self, player: PlayerId) -> int:
        return next((each.place for each in self.exits if each.player == player), 1)


class StudyGame(Match):
    """Counts as it goes, and keeps no log."""

    def __init__(self, seed: int, settings: Mapping[str, str], robots: int = ROBOTS) -> None:
        super().__init__(seed=f"study/{seed}")
        self._seed, self._settings = seed, dict(settings)
        self._days: dict[int, DayCount] = defaultdict(DayCount)
        self._exits: list[Exit] = []
        self._final = False
        self.set(**settings)
        self.do(ABSENTEE, Join())
        self.do(BONUS_TAKER, Join())
        self.do(GM, AddRobots(robots))

    def play(self) -> Result:
        self.do(GM, Begin())
        while not self.over:
            if command := self._bonus_takers_move():
                rule = partial(rules.play, caller=BONUS_TAKER, command=command, now=self.now)
                answer = self.apply(rule, caller=BONUS_TAKER).answer
                assert not isinstance(answer, Refusal | Question), answer
            else:
                assert self.tick(), "the game has come to a stop"
        days = [self._days[number] for number in range(1, self.state.game.day.number + 1)]
        return Result(self._settings, self._seed, days, self._exits, self._final)

    def apply(self, rule: Rule, *, caller: PlayerId | None = None, table: TableId | None = None) -> Outcome:
        outcome = rule(self.state)
        self.state = outcome.state
        self._final |= bool((gm_table := self.state.game.gm_table) and gm_table.final)
        for event in outcome.events:
            self._count(event, self.state.game.day.number)
        return outcome

    def _count(self, event: Event, day: int) -> None:
        match event:
            case HandSettled(lies=lies):
                self._days[day].lies += len(lies)
            case Announced(HandOver() as hand):
                _count_hand(self._days[day], hand)
                self._note_exits(day, *hand.retirements)
            case Announced(DayClosed(retirements=retirements)):
                self._note_exits(day, *retirements)
            case Announced(Retired(retirement=one) | LeaderChose(retirement=Retirement() as one)):
                self._note_exits(day, one)

    def _note_exits(self, day: int, *retirements: Retirement) -> None:
        self._exits += (Exit(each.player, day, each.place, each.reason) for each in retirements)

    def _bonus_takers_move(self) -> Command | None:
        """They answer at once at their own table, and let a jackpot elsewhere or a leader's pick run out."""
        game, player = self.state.game, self.state.players[BONUS_TAKER]
        if player.retired is not None:
            return None
        if player.table is None:
            plans = (plan for plan in game.day.plans if plan.signing_up and not plan.final)
            return Sit() if any(BONUS_TAKER not in plan.signed_up for plan in plans) else None
        table = self.state.tables[player.table]
        free_to_go = player.hands_owed == 0 and not game.gm_table.compulsory
        if free_to_go and not table.seat_of(BONUS_TAKER).leaving:
            return Leave()
        return self._least_answer(table) if table.wait and BONUS_TAKER in table.wait.pending else None

    def _least_answer(self, table: Table) -> Command:
        if turn := rules.table_view(self.state, table.id).turn:
            return Act(Move.FOLD if turn.options.to_call else Move.CHECK)
        return _DOING_NOTHING[table.play.phase]


def _count_hand(count: DayCount, hand: HandOver) -> None:
    count.hands += 1
    count.shown += len(hand.shown)
    for each in hand.shown:
        if each.real:
            count.caught += 1
            count.right += len(each.accusers)
        else:
            count.wrong += len(each.accusers)
