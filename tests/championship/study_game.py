"""One championship of the study: its people's days, and what is counted."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import time
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from engine_service import robots
from engine_service.rules import game as rules
from engine_service.rules.calendar import next_time
from engine_service.rules.events import Announced, Event, HandDealt, HandSettled
from engine_service.rules.room.step import Outcome
from shared.model import commands, notices
from shared.model.answers import Question
from shared.model.game import Format, RetireReason
from shared.model.refusals import Refusal
from shared.model.units import DAY, HOUR, MINUTE, PlayerId, TableId, Time
from shared.model.views import SeatView
from tests.championship.study_people import IDLERS, Kind, field
from tests.simulation.driver import GM, Match, Rule, moment

MAKES_UP = 1 / 2
"""How often someone who will miss the evening opens a private table earlier in the day."""
OPENS_FOR_FUN = 1 / 30
ACCEPTS = 1 / 4
"""How often someone takes up an invitation."""
STAYS = (10 * MINUTE, 20 * MINUTE)
"""At a private table."""
ZONES = ("UTC", "Europe/Moscow", "Asia/Tokyo")
LOOKS, WAKING = 3, 15 * HOUR
"""Each at a random time of a day that begins at 08:00."""


class Setup(NamedTuple):
    players: int = 16
    blitz: bool = False
    presets: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    """As typed, after the presets."""
    attending: float | None = None
    """If given, people look three times a day from three time zones, and this share sits at GM tables."""
    thinking: tuple[float, float] = (10, 20)
    """Seconds, for every answer."""


@dataclass(slots=True)
class DayCount:
    players: int = 0
    """At its start."""
    hands: int = 0
    private_hands: int = 0
    shown: int = 0
    lies: int = 0
    caught: int = 0
    right: int = 0
    """Accusations: one for each accuser of each hand, as is `wrong`."""
    wrong: int = 0
    short_of_hands: int = 0
    """Players who were dealt fewer than five."""


class Exit(NamedTuple):
    player: PlayerId
    day: int
    place: int
    reason: RetireReason


class DuelCount(NamedTuple):
    players: tuple[PlayerId, ...]
    hours: float
    timed_out: bool


class Result(NamedTuple):
    seed: int
    kinds: dict[PlayerId, Kind]
    days: list[DayCount]
    exits: list[Exit]
    """Everyone but the champion."""
    minutes: float
    """From the opening of the last GM table, or in a blitz of the first, to the end."""
    duels: tuple[DuelCount, ...] = ()
    attendees: frozenset[PlayerId] = frozenset()
    hours: float = 0
    minutes_played: tuple[float, ...] = ()
    """By each player, in a blitz."""

    def place(self, player: PlayerId) -> int:
        return next((each.place for each in self.exits if each.player == player), 1)


class StudyGame(Match):
    """Counts as it goes, and keeps no log."""

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(
            Format.BLITZ if setup.blitz else Format.CHAMPIONSHIP, f"study/{seed}", moment("06-01 09:00")
        )
        self._seed, self._chance, self._thinking = seed, Random(seed), setup.thinking
        self._out_at: dict[PlayerId, Time] = {}
        """Since when each has had no chips."""
        self.people = dict(enumerate(field(setup.players, self._chance), start=1))
        self._absent: set[PlayerId] = set()
        """From today's GM tables."""
        self._plans: list[tuple[Time, int, Callable[[], None]]] = []
        self._order, self._prompts = count(), set[tuple[TableId | None, int]]()
        self._days: dict[int, DayCount] = defaultdict(DayCount)
        self._exits: list[Exit] = []
        self._opened_at: Time = 0
        self._dealt_at: dict[TableId, Time] = {}
        self._dealt_today: Counter[PlayerId] = Counter()
        self._timed_out: set[int] = set()
        self._duels: list[DuelCount] = []
        for preset in setup.presets:
            self.do(GM, commands.ApplyPreset(preset))
        self.set(**dict(setup.settings))
        for player in self.people:
            self.do(player, commands.Join())
        self._is_busy, self._began_at = setup.attending is not None, self.now
        self._attendees = frozenset(
            each for each in self.people if self._is_busy and self._chance.random() < setup.attending
        )
        for player in self.people if self._is_busy else ():
            self.do(player, commands.SetTimezone(zone := ZONES[player % len(ZONES)]))
            if self.people[player].kind is not Kind.ABSENTEE:
                self._plan_looks(player, zone, next_time(time(8), zone, self.now - DAY))

    def play(self) -> Result:
        self.do(GM, commands.Begin())
        while not self.over:
            if not self._plans:
                assert self.tick(), "the game has come to a stop"
            elif not self.tick(until=self._plans[0][0]):
                at, _, act = heapq.heappop(self._plans)
                self.now = max(self.now, at)
                act()
        days = [self._days[number] for number in range(1, self.state.game.day.number + 1)]
        kinds = {player: person.kind for player, person in self.people.items()}
        return Result(
            self._seed,
            kinds,
            days,
            self._exits,
            (self.now - self._opened_at) / MINUTE,
            tuple(self._duels),
            self._attendees,
            (self.now - self._began_at) / HOUR,
            tuple((self._out_at.get(each, self.now) - self._began_at) / MINUTE for each in self.people),
        )

    def apply(self, rule: Rule, *, caller: PlayerId | None = None, table: TableId | None = None) -> Outcome:
        outcome = rule(self.state)
        self.state = outcome.state
        for event in outcome.events:
            self._count(event, self.state.game.day.number)
            if isinstance(event, Announced):
                self._hear(event.news)
        self._timed_out.update(
            each.news.duel for each in outcome.notices if isinstance(each.news, notices.DuelTimedOut)
        )
        self._notice_prompts()
        return outcome

    # What people do

    def _later(self, seconds: float, act: Callable[..., object], *arguments: object) -> None:
        heapq.heappush(self._plans, (self.now + seconds, next(self._order), partial(act, *arguments)))

    def _try(self, player: PlayerId, command: commands.Command) -> bool:
        """Plans are made hours ahead, so some are refused."""
        answer = self.apply(partial(rules.play, caller=player, command=command, now=self.now)).answer
        return not isinstance(answer, Refusal | Question)

    def _still_in(self) -> list[PlayerId]:
        return [player for player in self.people if self.state.players[player].retired is None]

    def _hear(self, news: notices.Announcement) -> None:
        match news:
            case notices.DayAnnounced():
                self._plan_day(news)
            case notices.SignUpOpened(final=False):
                for player in set(self._still_in()) - self._absent:
                    self._later(MINUTE, self._try, player, commands.Sit(table=commands.GM_TABLE))
            case notices.HandOver(tag=None, duel=None):
                for player in news.bankrolls:
                    if self.people[player].kind is Kind.BONUS_TAKER and self._has_earned_bonus(player):
                        self._later(1, self._try, player, commands.Leave())

    def _plan_looks(self, player: PlayerId, zone: str, morning: Time) -> None:
        for _ in range(LOOKS):
            if (wait := morning + self._chance.uniform(0, WAKING) - self.now) > 0:
                self._later(wait, self._look, player)
        tomorrow = next_time(time(8), zone, morning)
        self._later(tomorrow - self.now, self._plan_looks, player, zone, tomorrow)

    def _look(self, player: PlayerId) -> None:
        """They answer all that waits, and whatever that brings at once."""
        person = self.people[player]
        while command := next(
            filter(None, (person.look_at(each, self._chance) for each in rules.duels_of(self.state, player))),
            None,
        ):
            assert self._try(player, command), (player, command)
        if (pick := self.leaders_choice) and pick.asked == (player,) and person.kind not in IDLERS:
            self._answer(player, None, pick.id)

    def _has_earned_bonus(self, player: PlayerId) -> bool:
        """Where leaving any sooner is refused, they simply keep asking."""
        return not self.state.players[player].attendance.to_play

    def _plan_day(self, day: notices.DayAnnounced) -> None:
        chance = self._chance
        self._absent = {p for p in self._still_in() if chance.random() < self.people[p].misses}
        if self._is_busy:
            self._absent |= self.people.keys() - self._attendees
            return
        for player in self._still_in():
            if not day.table_times:  # A blitz: someone who was away comes back by pressing anything.
                if player not in self._absent:
                    self._later(0, self._try, player, commands.ViewSettings())
            elif self.people[player].plays_in_private and chance.random() < (
                MAKES_UP if player in self._absent and not day.final else OPENS_FOR_FUN
            ):
                self._later(chance.uniform(0, day.table_times[0] - HOUR - self.now), self._host, player)

    def _host(self, host: PlayerId) -> None:
        chance = self._chance
        if self.state.players[host].table is not None:
            return
        if self._try(host, commands.OpenTable(chance.choice(("holdem", "draw", "stud")))):
            tag, stay = self.state.tables[self.state.players[host].table].tag, chance.uniform(*STAYS)
            self._try(host, commands.Invite(everyone=True))
            others = (p for p in self._still_in() if p != host and self.people[p].plays_in_private)
            guests = [player for player in others if chance.random() < ACCEPTS]
            for guest in guests:
                self._later(chance.uniform(0, 2 * MINUTE), self._try, guest, commands.Sit(table=tag))
            for player in (host, *guests):
                self._later(stay, self._try, player, commands.Leave())

    def _notice_prompts(self) -> None:
        waits = {None: self.leaders_choice} | {table.id: table.wait for table in self.state.tables.values()}
        for table, wait in waits.items():
            if wait and (table, wait.id) not in self._prompts:
                self._prompts.add((table, wait.id))
                for player in filter(self._is_looking, wait.pending):
                    self._later(self._chance.uniform(*self._thinking), self._answer, player, table, wait.id)

    def _is_looking(self, player: PlayerId) -> bool:
        """A jackpot asks the whole field, but only those at a table see it in time."""
        if (table := self.state.players[player].table) is None:
            return (
                self.leaders_choice is not None
                and not self._is_busy
                and self.people[player].kind not in IDLERS
            )
        return self.state.tables[table].private is not None or player not in self._absent

    def _answer(self, player: PlayerId, table: TableId | None, prompt: int) -> None:
        wait = self.leaders_choice if table is None else getattr(self.state.tables.get(table), "wait", None)
        if not (wait and wait.id == prompt and player in wait.pending and player in self._still_in()):
            return
        if table is None:
            command = robots.decide(self.game.pick, self._chance)
        else:
            command = self.decide(rules.seat_view(self.state, rules.table_view(self.state, table), player))
        assert self._try(player, command), (player, command)

    def decide(self, seat: SeatView) -> commands.Command:
        return self.people[seat.player].answer(seat, self._chance)

    # What is counted

    def _count(self, event: Event, day: int) -> None:
        match event:
            case HandSettled(lies=lies):
                self._days[day].lies += len(lies)
            case HandDealt():
                self._dealt_at.setdefault(event.table, self.now)
                self._dealt_today.update(event.players)
            case Announced(notices.DuelOver() as over):
                hours = (self.now - self._dealt_at[over.hands[0].table]) / HOUR
                self._duels.append(DuelCount(tuple(over.gains), hours, over.duel in self._timed_out))
                self._note_exits(day, *over.retirements)
            case Announced(notices.DayAnnounced()):
                self._days[day].players, self._dealt_today = self.state.game.left, Counter()
            case Announced(notices.GmTableOpened()) if not (self.state.game.blitz and self._opened_at):
                self._opened_at = self.now
            case Announced(notices.HandOver() as hand):
                _count_hand(self._days[day], hand)
                self._note_exits(day, *hand.retirements)
                for player, chips in hand.bankrolls.items():
                    self._out_at.pop(player, None) if chips else self._out_at.setdefault(player, self.now)
            case Announced(notices.DayClosed(retirements=retirements, standings=standings)):
                self._days[day].short_of_hands = sum(self._dealt_today[each.player] < 5 for each in standings)
                self._note_exits(day, *retirements)
            case Announced(
                notices.Retired(retirement=one) | notices.LeaderChose(retirement=notices.Retirement() as one)
            ):
                self._note_exits(day, one)

    def _note_exits(self, day: int, *retirements: notices.Retirement) -> None:
        self._out_at = dict.fromkeys((each.player for each in retirements), self.now) | self._out_at
        self._exits += (Exit(each.player, day, each.place, each.reason) for each in retirements)


def _count_hand(day: DayCount, hand: notices.HandOver) -> None:
    day.hands += 1
    day.private_hands += hand.tag is not None
    day.shown += len(hand.shown)
    for each in hand.shown:
        if each.real:
            day.caught += 1
            day.right += len(each.accusers)
        else:
            day.wrong += len(each.accusers)
