"""A computer player against each plain opponent, heads-up through the real rules.

The sly temperament plays at a GM table with the default settings, and each hand starts with 100 minimum bets
each. The variants take turns, and fines, bounties and jackpots count. The run fails unless every 95% interval
is above zero. The policy was tuned on other seeds than 1.

No opponent accuses, so its lies go unpunished here, and no record is carried from hand to hand.

python -m tests.robots.duel --hands 20000 --seed 1
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from engine_service import robots
from engine_service.robots.temperaments import SLY, TEMPERAMENTS
from engine_service.rules import game as rules
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.room.state import State
from shared.model.answers import Question
from shared.model.commands import Begin, Join, ScheduleTable, Sit
from shared.model.notices import HandOver
from shared.model.refusals import Refusal
from shared.model.units import PlayerId
from tests.robots.opponents import OPPONENTS, Policy
from tests.simulation.driver import ANN, BOB, GM, Match

STRONGEST = SLY
ROBOT, OPPONENT = ANN, BOB


class Result(NamedTuple):
    """Of one hand, in minimum bets. The house takes fines and pays jackpots, so the two need not cancel."""

    robot: float
    opponent: float
    fined: bool


def duel(
    robot: Policy, opponent: Policy, hands: int, seed: int, variants: Sequence[str] = tuple(VARIANTS)
) -> Iterator[Result]:
    """Every hand starts from the same bankrolls. Ten hands cover each variant from each position."""
    starts, chance = [_about_to_deal(variant, seed) for variant in variants], Random(seed)
    for number in range(hands):
        start = starts[number % len(starts)]
        (table,) = start.tables.values()
        table = replace(table, button=table.seats[number % 2].number)
        state = replace(start, game=replace(start.game, hands=number), tables={table.id: table})
        over = play_hand(state, {ROBOT: robot, OPPONENT: opponent}, chance)
        retired = {each.player for each in over.retirements}
        gains = (
            (0 if player in retired else over.bankrolls[player]) - start.players[player].chips
            for player in (ROBOT, OPPONENT)
        )
        yield Result(*(gain / start.game.day.min_bet for gain in gains), fined=bool(over.fines))


def play_hand(state: State, policies: Mapping[PlayerId, Policy], chance: Random) -> HandOver:
    (table,) = state.tables.values()
    now = table.deal_at
    while True:
        table = state.tables[table.id]
        if table.wait and table.wait.pending:
            player = table.wait.pending[0]
            view = rules.seat_view(state, rules.table_view(state, table.id), player)
            outcome = rules.play(state, player, policies[player](view, chance), now)
            assert not isinstance(outcome.answer, Refusal | Question), outcome.answer
        else:
            now = max(now, table.deadline)
            outcome = rules.on_deadline(state, table.id, now, robots.decide)
        state = outcome.state
        for notice in outcome.notices:
            if isinstance(notice.news, HandOver):
                return notice.news


def interval(gains: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval. Hands are independent, and there are many."""
    return fmean(gains), NormalDist().inv_cdf(0.975) * stdev(gains) / len(gains) ** 0.5


def _about_to_deal(variant: str, seed: int) -> State:
    match = Match(seed=f"duel/{seed}")
    for player in (ROBOT, OPPONENT):
        match.do(player, Join())
    match.do(GM, Begin())
    match.do(GM, ScheduleTable(variant=variant))
    for player in (ROBOT, OPPONENT):
        match.do(player, Sit(player))
    match.give(dict.fromkeys((ROBOT, OPPONENT), match.state.game.settings.start_chips))
    return match.state


def _report(name: str, results: Sequence[Result], variants: Sequence[str]) -> bool:
    mean, margin = interval([each.robot for each in results])
    theirs = fmean(each.opponent for each in results)
    fined = fmean(each.robot * each.fined for each in results)
    by_variant = (
        f"{variant} {fmean(each.robot for each in results[index :: len(variants)]):+.2f}"
        for index, variant in enumerate(variants)
    )
    print(
        f"{name}: {mean:+.2f} minimum bets a hand, 95% interval {mean - margin:+.2f} to {mean + margin:+.2f}"
    )
    print(f"  from hands with a fine {fined:+.2f}; the opponent {theirs:+.2f}; {', '.join(by_variant)}")
    return mean > margin


def main() -> int:
    temperaments = {each.name: each for each in TEMPERAMENTS}
    parser = argparse.ArgumentParser(description="Exits with 1 unless every interval is above zero.")
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--temperament", choices=temperaments, default=STRONGEST.name)
    parser.add_argument("--against", choices=OPPONENTS, nargs="+", default=list(OPPONENTS))
    parser.add_argument("--variants", choices=VARIANTS, nargs="+", default=list(VARIANTS))
    arguments = parser.parse_args()
    robot = partial(robots.play_as, temperaments[arguments.temperament])
    duels = [
        duel(robot, OPPONENTS[name], arguments.hands, arguments.seed, arguments.variants)
        for name in arguments.against
    ]
    # The duels have the same deals, so in step they share the rules' cache of odds.
    results = zip(*zip(*duels, strict=True), strict=True)
    beaten = [
        _report(name, each, arguments.variants) for name, each in zip(arguments.against, results, strict=True)
    ]
    return 0 if all(beaten) else 1


if __name__ == "__main__":
    raise SystemExit(main())
