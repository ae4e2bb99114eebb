"""A second opinion on a championship of computer players at the default settings.

It is written from docs/rules.md and shares no code with the rules. From the journal it takes what is chance
or choice (who was dealt in, the pots, fines and jackpots, lies and accusations, the leader's pick), works
out the rest, and compares that with what was announced and paid.
"""

import hashlib
import hmac
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from engine_service.rules.events import DiceStirred, HandDealt, HandSettled
from shared.model.notices import (
    DayAnnounced,
    DayClosed,
    GameOver,
    GmTableOpened,
    HandOver,
    LeaderChose,
    MinBetChanged,
    Retired,
)
from tests.scheduler.journal import account, facts_of

HOUSE = "house:0"
START_CHIPS = 10_000
BONUS = 3
RUIN_LINE = 2
"""Like the bonus, in minimum bets."""
CULL_EVERY = 4
LARGE_FIELD = 10
SMALL_FIELD = 5
LAST_DAY = 14
TABLE_LENGTH = 30 * 60
FINAL_LEVEL = 10 * 60
HIGHEST_MIN_BET = 10**12
"""No rule, but chips are 64-bit. Only a clock moved in coarse steps gets this far."""
VARIANTS = ("holdem", "draw", "stud", "holdem-hilo", "stud-hilo")


class Mismatch(Exception):
    pass


@dataclass
class Day:
    number: int
    min_bet: int
    players: int
    final: bool
    opened_at: float | None = None
    closed: bool = False
    hands: int = 0
    bonuses: int = 0
    retired: Counter = field(default_factory=Counter)
    """By reason."""


def min_bet_on(day):
    """C23.

    >>> [min_bet_on(day) for day in (1, 2, 9, 10, 11, 12, 13, 14)]
    [100, 110, 300, 400, 500, 600, 800, 1000]
    """
    listed = (100, 110, 120, 140, 160, 180, 200, 250, 300)
    return listed[day - 1] if day <= len(listed) else 2 * min_bet_on(day - 3)


def recount(journal):
    """Returns the days of a finished game. Raises `Mismatch` at the first disagreement."""
    endings = facts_of(journal, GameOver)
    if len(endings) != 1:
        raise Mismatch(f"the game ends {len(endings)} times")
    book = Book(endings[0].seed)
    for entry in journal:
        book.read(entry)
    return book.days


class Book:
    def __init__(self, seed):
        self.seed, self.salt = seed, ""
        self.days = []
        self.day = Day(0, 0, 0, final=False, closed=True)
        self.min_bet = 0
        self.level_ends = None
        self.now = 0
        self.left, self.out = [], []
        self.chips = Counter()
        self.staked = Counter()
        """What each account has in a running hand."""
        self.hands = Counter()
        self.running = {}
        """The players of each running hand, from the small blind."""
        self.dealt_at = {}
        """The minimum bet of each running hand."""
        self.liars = set()
        self.short_since, self.falls = {}, count()
        self.ruined_elsewhere = set()
        self.may_be_picked = []

    def agree(self, what, expected, found):
        if expected != found:
            raise Mismatch(f"day {self.day.number}, {what}: expected {expected}, found {found}")

    def read(self, entry):
        self.pass_time(entry.at or self.now)
        self.before, self.due = self.chips.copy(), {"start": [], "bonus": [], "dues": [], "retirement": []}
        for payment in entry.payments:
            if payment.reason != "retirement":
                self.book(payment)
        if entry.paid("start") and not self.days:
            self.due["start"] = [(HOUSE, account(player), START_CHIPS) for player in self.left]
        for fact in entry.facts:
            self.follow(fact)
        for reason, due in self.due.items():
            paid = [(payment.source, payment.target, payment.chips) for payment in entry.paid(reason)]
            self.agree(f"{reason} payments", sorted(due), sorted(paid))

    def book(self, payment):
        self.chips[payment.source] -= payment.chips
        self.chips[payment.target] += payment.chips
        if payment.reason == "bet":
            self.staked[payment.source] += payment.chips
        elif payment.reason == "return":
            self.staked[payment.target] -= payment.chips

    def follow(self, fact):
        match fact:
            case DiceStirred():
                self.salt = hashlib.sha256(f"{self.salt}\n{fact.line}".encode()).hexdigest()
                if fact.line.startswith("join "):
                    self.left.append(int(fact.line.removeprefix("join ")))
            case DayAnnounced():
                self.begin_day(fact)
            case GmTableOpened():
                self.open_table(fact)
            case MinBetChanged():
                self.raise_level(fact)
            case HandDealt():
                self.deal(fact)
            case HandSettled():
                self.liars = {lie.player for lie in fact.lies}
            case HandOver():
                self.end_hand(fact)
            case DayClosed():
                self.close_day(fact)
            case LeaderChose():
                self.pick(fact)
            case Retired():
                self.agree("retirements outside a hand, a close or a pick", None, fact.retirement)
            case GameOver():
                self.end(fact)

    # Days and tables

    def begin_day(self, news):
        """C23, C30, C32."""
        self.agree("closed before the next began", True, self.day.closed)
        self.agree("still waiting for the leader's pick", [], self.may_be_picked)
        number = self.day.number + 1
        final = number >= LAST_DAY or (number > 1 and len(self.left) == 2)
        self.min_bet = min_bet_on(number)
        self.day = Day(number, self.min_bet, len(self.left), final)
        self.days.append(self.day)
        self.agree("the day's number", number, news.day)
        self.agree("the minimum bet", self.min_bet, news.min_bet)
        self.agree("a final announced", final, news.final)
        self.note_falls(self.standings()[::-1])

    def open_table(self, news):
        """C19, C20. Computer players come to every table and play to its end, so they owe nothing (C34)."""
        day, bonus = self.day, BONUS * self.min_bet
        self.agree("an earlier table", None, day.opened_at)
        self.agree("the variant", VARIANTS[(day.number - 1) % len(VARIANTS)], news.variant)
        self.agree("the bonus announced", bonus, news.bonus)
        self.agree("the table's time limit", None if day.final else TABLE_LENGTH, news.seconds)
        day.opened_at, day.bonuses = self.now, bonus * len(self.left)
        self.due["bonus"] = [(HOUSE, account(player), bonus) for player in self.left]
        self.note_falls(self.left)
        self.level_ends = self.now + FINAL_LEVEL if day.final else None

    def pass_time(self, now):
        """A clock that jumps may pass the end of a level, but it must not move on before the rise."""
        if now > self.now and self.level_ends is not None:
            self.agree("a rise in the final overdue", False, self.now >= self.level_ends)
        self.now = now

    def raise_level(self, news):
        """C32."""
        self.agree(
            "a rise in the final due", True, self.level_ends is not None and self.now >= self.level_ends
        )
        self.min_bet = min(2 * self.min_bet, HIGHEST_MIN_BET)
        self.level_ends = self.now + FINAL_LEVEL
        self.agree("the final's minimum bet", self.min_bet, news.min_bet)

    def close_day(self, news):
        """C24, C25, and who is open to C26."""
        day = self.day
        self.agree("the day that closes", (day.number, False), (news.day, day.closed))
        self.agree("a table offered before the close", True, day.opened_at is not None)
        self.agree("hands running at the close", {}, self.running)
        day.closed = True
        short = [player for player in self.left if self.bankroll(player) < self.min_bet]
        retired = self.retire([(player, "short") for player in sorted(short, key=self.short_since.get)])
        if day.number % CULL_EVERY == 0:
            retired += self.cull()
            self.may_be_picked = self.standings()[2 if len(self.left) <= SMALL_FIELD else 3 :]
        self.agree("retirements at the close", retired, _told(news.retirements))
        self.agree(
            "the standings",
            [(place, player, self.bankroll(player)) for place, player in enumerate(self.standings(), 1)],
            [(line.position, line.player, line.chips) for line in news.standings],
        )

    def cull(self):
        how_many = 2 if len(self.left) >= LARGE_FIELD else 1 if len(self.left) > 2 else 0
        return self.retire([(player, "culled") for player in self.standings()[::-1][:how_many]])

    def pick(self, news):
        """C26."""
        self.agree("a pick on offer", True, bool(self.may_be_picked))
        self.agree("the leader", self.standings()[0], news.leader)
        if picked := news.retirement:
            self.agree("the picked player stands low enough", True, picked.player in self.may_be_picked)
            self.agree("the pick", self.retire([(picked.player, "picked")]), _told([picked]))
        self.may_be_picked = []

    def end(self, news):
        """C28, C29."""
        self.agree("players left at the end", 1, len(self.left))
        places = list(enumerate(self.left + self.out[::-1], 1))
        self.agree("the places", places, [(line.position, line.player) for line in news.places])
        self.agree("the champion's chips", self.bankroll(self.left[0]), news.places[0].chips)

    # Hands

    def deal(self, hand):
        """C2, C3, C5, P3. Nobody arrives late, so only the first two post."""
        day, seats, name = self.day, len(hand.players), f"hand {hand.hand}"
        in_time = day.opened_at is not None and (day.final or self.now < day.opened_at + TABLE_LENGTH)
        self.agree(f"{name} dealt while the table is open", True, in_time)
        self.agree(f"retired players in {name}", set(), set(hand.players) - set(self.left))
        self.agree(f"the variant of {name}", VARIANTS[(day.number - 1) % len(VARIANTS)], hand.variant)
        stacks = [self.before[account(player)] for player in hand.players]
        ante = self.min_bet * 3 // 2
        blinds = (
            [0] * seats if hand.variant == "draw" else [self.min_bet // 2, self.min_bet] + [0] * (seats - 2)
        )
        self.agree(f"the stacks of {name}", stacks, list(hand.stacks))
        self.agree(f"the antes of {name}", [ante] * seats, list(hand.stakes.antes))
        self.agree(f"the blinds of {name}", blinds, list(hand.stakes.blinds))

        owed = [min(stack, ante + blind) for stack, blind in zip(stacks, blinds, strict=True)]
        posted = [self.staked[account(player)] for player in hand.players]
        nobody_to_bet_against = sum(stack > chips for stack, chips in zip(stacks, owed, strict=True)) < 2
        matched = [min(chips, sorted(owed)[-2]) for chips in owed]  # P5
        if not (nobody_to_bet_against and posted == matched):
            self.agree(f"the chips posted in {name}", owed, posted)

        day.hands += 1
        self.running[hand.hand] = hand.players
        self.hands.update(hand.players)
        self.dealt_at[hand.hand] = self.min_bet

    def end_hand(self, news):
        """C15, C28, C32. Whoever accused from outside the hand (C12) comes after those who were in it."""
        players, ruin_line = self.running.pop(news.hand), RUIN_LINE * self.dealt_at.pop(news.hand)
        for player in players:
            del self.staked[account(player)]
        accusers, fined = set(), set()
        for shown in news.shown:
            accusers.update(shown.accusers)
            if shown.accusers:
                fined.update([shown.player] if shown.player in self.liars else shown.accusers)
        self.agree(f"the fined of hand {news.hand}", fined, {fine.player for fine in news.fines})

        last_first = [*players, *sorted(accusers - set(players))][::-1]
        lowest_first = [p for p in last_first if p in fined] + [p for p in last_first if p not in fined]
        self.note_falls(lowest_first)
        fallen = []
        for player in lowest_first:
            chips = self.chips[account(player)]
            if (player in fined and chips <= ruin_line) or player in self.ruined_elsewhere:
                if any(player in others for others in self.running.values()):
                    self.ruined_elsewhere.add(player)  # and retires when that hand ends
                else:
                    fallen.append((player, "ruined"))
            elif self.day.final and chips == 0:
                fallen.append((player, "broke"))
        self.agree(f"retirements in hand {news.hand}", self.retire(fallen), _told(news.retirements))
        bankrolls = {player: self.chips[account(player)] for player in lowest_first}
        self.agree(f"bankrolls after hand {news.hand}", bankrolls, news.bankrolls)

    # Standing and falling

    def bankroll(self, player):
        return self.chips[account(player)] + self.staked[account(player)]

    def standings(self):
        """C27, with the lot of docs/provable-deal.md."""

        def merit(player):
            label = f"{self.salt}/lot/{self.day.number}/{player}"
            lot = hmac.digest(self.seed.encode(), label.encode(), "sha256")
            return self.bankroll(player), self.hands[player], lot

        return sorted(self.left, key=merit, reverse=True)

    def note_falls(self, lowest_first):
        for player in lowest_first:
            if self.bankroll(player) >= self.min_bet:
                self.short_since.pop(player, None)
            elif player not in self.short_since:
                self.short_since[player] = next(self.falls)

    def retire(self, lowest_first):
        """C27 to C29: places fill from the bottom, chips go to the house, and the last player stays."""
        retired = []
        for player, reason in lowest_first[: len(self.left) - 1]:
            retired.append((player, len(self.left), reason))
            self.left.remove(player)
            self.out.append(player)
            self.day.retired[reason] += 1
            if chips := self.chips.pop(account(player), 0):
                self.due["retirement"].append((account(player), HOUSE, chips))
        return retired


def _told(retirements):
    return [(each.player, each.place, str(each.reason)) for each in retirements]
