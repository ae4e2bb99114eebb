"""A game in memory with a clock. It plays the parts of the engine's sweep, the scheduler and the bot."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeAlias, TypeVar
from zoneinfo import ZoneInfo

from engine_service import robots
from engine_service.rules import game as rules
from engine_service.rules.championship.state import Game as Championship
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from engine_service.rules.waits import Wait
from shared.model.answers import Answer, Question
from shared.model.commands import ChangeSetting, Command, LeftGroup
from shared.model.duels import DuelView
from shared.model.game import Format, Status
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips, PlayerId, Seconds, TableId, Time
from shared.model.views import GameView, SeatView, TableView

_T = TypeVar("_T")
Rule: TypeAlias = Callable[[State], Outcome]

GM = 1000
"""Opens every game, and does not play."""
ANN, BOB, CAT, DAN, EVE, FAY = range(1, 7)


def moment(text: str, zone: str = "UTC") -> Time:
    """`text` is a month, a day and a time in 2026."""
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=ZoneInfo(zone)).timestamp()


class Match:
    def __init__(self, game_format: Format = Format.CHAMPIONSHIP, seed: str = "test", now: Time = 0) -> None:
        self.now = now or moment("06-01 12:00")
        self.state = rules.open_game(1, game_format, GM, seed, {}, self.now).state
        self.log: list[Outcome] = []
        self.delivering = True
        """Whether prompts reach their players."""

    def apply(self, rule: Rule, *, caller: PlayerId | None = None, table: TableId | None = None) -> Outcome:
        """Every step passes through here, with the player or the table that it is about."""
        outcome = rule(self.state)
        self.state = outcome.state
        self.log.append(outcome)
        return outcome

    # Commands

    def send(self, caller: PlayerId, command: Command) -> Answer:
        """Whatever the test is about, a refusal or a question must change nothing but being away."""
        before = self.state
        outcome = self.apply(partial(rules.play, caller=caller, command=command, now=self.now), caller=caller)
        if isinstance(outcome.answer, Refusal | Question):
            player = None if isinstance(command, LeftGroup) else before.players.get(caller)
            if player and player.away:
                back = replace(player, away=False, missed_turns=0)
                before = replace(before, players={**before.players, caller: back})
            tables = [before.tables[player.table]] if player and player.table else []
            away_from = [table for table in tables if table.seat_of(caller).away]
            for table in away_from:
                back = replace(table.seat_of(caller), away=False, missed_turns=0)
                woken = (
                    outcome.state.tables[table.id] if table.deadline is None else table
                )  # it may deal again
                table = replace(table, seats=table.seats_with(back), deal_at=woken.deal_at)
                before = replace(before, tables={**before.tables, table.id: table})
            assert away_from or not outcome.notices
            assert (outcome.state, outcome.events, outcome.transfers) == (before, (), ())
        self.wait(0)
        return outcome.answer

    def do(self, caller: PlayerId, command: Command) -> Answer:
        """Says yes to any question. The command must be carried out."""
        answer = self.send(caller, command)
        if isinstance(answer, Question):
            answer = self.send(caller, answer.yes)
        assert not isinstance(answer, Refusal | Question), answer
        return answer

    def refusal(self, caller: PlayerId, command: Command) -> Code:
        answer = self.send(caller, command)
        assert isinstance(answer, Refusal), answer
        return answer.code

    def set(self, **settings: object) -> None:
        for name, value in settings.items():
            self.do(GM, ChangeSetting(name, str(value)))

    def give(self, bankrolls: dict[PlayerId, Chips]) -> None:
        """Sets bankrolls between hands, at the house's expense."""
        game, players, tables = self.state.game, dict(self.state.players), dict(self.state.tables)
        for player, chips in bankrolls.items():
            game = replace(game, house=game.house + players[player].chips - chips)
            players[player] = replace(players[player], chips=chips)
            if table := tables.get(players[player].table):
                seats = table.seats_with(replace(table.seat_of(player), chips=chips))
                tables[table.id] = replace(table, seats=seats)
        self.state = replace(self.state, game=game, players=players, tables=tables)

    # The clock

    def wait(self, seconds: Seconds) -> None:
        self.wait_until(self.now + seconds)

    def wait_until(self, then: Time) -> None:
        while self.tick(until=then):
            pass
        self.now = max(self.now, then)

    def wait_for(self, condition: Callable[[], object]) -> None:
        for _ in range(100_000):
            if condition():
                return
            assert self.tick(), "the game has come to a stop"
        raise AssertionError("it never happens")

    def outage(self, seconds: Seconds) -> None:
        self.now += seconds
        self.apply(partial(rules.recover, lost=seconds, now=self.now))
        self.wait(0)

    def restore(self, entropy: str = "fresh") -> None:
        self.apply(partial(rules.restore, entropy=entropy, now=self.now))
        self.wait(0)

    def tick(self, until: Time = float("inf")) -> bool:
        """Does the next thing that happens by itself. Returns whether there was one."""
        due = min(self.agenda(), key=lambda item: item[0], default=None)
        if due is None or due[0] > until:
            return False
        at, table, rule = due
        self.now, before = max(self.now, at), self.state
        assert self.apply(partial(rule, now=self.now), table=table).state != before, "due, but nothing moved"
        return True

    def agenda(self) -> Iterator[tuple[Time, TableId | None, Callable[..., Outcome]]]:
        game, tables = self.state.game, self.state.tables
        waits = {None: self.leaders_choice} | {table.id: table.wait for table in tables.values()}
        for table, wait in waits.items():
            if self.delivering and wait and wait.deadline is None:
                yield (
                    self.now,
                    table,
                    partial(rules.prompt_shown, table=table, prompt=wait.id, restarts=wait.restarts),
                )
        deadlines = {None: rules.game_deadline(game)}
        if not game.stop:
            deadlines |= {table.id: table.deadline for table in tables.values()}
        for table, at in deadlines.items():
            if at is not None:
                yield at, table, partial(rules.on_deadline, table=table, robot=robots.decide)
        if job := rules.next_job(game):
            yield job[1], None, partial(rules.run_job, job=job[0])

    # What can be seen

    @property
    def game(self) -> GameView:
        return rules.game_view(self.state, self.now)

    @property
    def leaders_choice(self) -> Wait | None:
        return self.state.game.day.leaders_choice if isinstance(self.state.game, Championship) else None

    @property
    def over(self) -> bool:
        return self.state.game.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def tables(self) -> list[TableView]:
        return [rules.table_view(self.state, table) for table in rules.public_tables(self.state)]

    @property
    def table(self) -> TableView:
        (only,) = self.tables
        return only

    def seat(self, player: PlayerId) -> SeatView:
        public = rules.table_view(self.state, self.state.players[player].table)
        return rules.seat_view(self.state, public, player)

    def duel(self, player: PlayerId) -> DuelView:
        (only,) = rules.duels_of(self.state, player)
        return only

    def chips(self, *players: PlayerId) -> list[Chips]:
        return [self.state.players[player].chips for player in players]

    def news(self, kind: type[_T], to: PlayerId | None = None) -> list[_T]:
        notices = (notice for outcome in self.log for notice in outcome.notices)
        return [notice.news for notice in notices if notice.to == to and isinstance(notice.news, kind)]

    def events(self, kind: type[_T]) -> list[_T]:
        return [event for outcome in self.log for event in outcome.events if isinstance(event, kind)]
