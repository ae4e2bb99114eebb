"""How computer players play: figures from whole blitzes.

python -m tests.robots.census --seed 1 --games 40
"""

import argparse
from collections import Counter
from functools import partial
from random import Random
from statistics import mean, quantiles
from time import process_time
from unittest.mock import patch

from engine_service import robots
from engine_service.robots.temperaments import HONEST, TEMPERAMENTS, temperament_of
from engine_service.rules.events import HandSettled
from engine_service.rules.poker.variants import VARIANTS
from shared.model.betting import Move
from shared.model.commands import (
    Accuse,
    Act,
    AddRobots,
    Begin,
    Command,
    Join,
    RetireRival,
    ScheduleTable,
    Show,
)
from shared.model.game import Format
from shared.model.notices import HandOver, Lie
from shared.model.views import Phase, SeatView
from tests.simulation.driver import ANN, GM, Match

LIES = ("modest", "bold", "outrageous")
OPENING = 5
"""The hands in which a newcomer is still finding the buttons."""
RATIOS = (
    ("hands", "games"),
    ("days", "games"),
    ("games of three days or more", "games"),
    ("games with an early all-in lost", "games"),
    ("games with an early ruin", "games"),
    ("showdowns", "hands"),
    ("lies", "shown hands"),
    ("lies caught", "lies"),
    ("showdowns with an accusation", "showdowns"),
    ("right accusations", "accusations"),
    *(
        (f"{each.name} {deed}", f"{each.name} shown hands")
        for deed in ("lies", "accusations")
        for each in TEMPERAMENTS
    ),
)


def blitz(seed: int, players: int = 6) -> Match:
    match = Match(Format.BLITZ, seed=str(seed))
    match.do(GM, AddRobots(players))
    match.do(GM, Begin())
    match.wait_for(lambda: match.over)
    return match


def count(match: Match) -> Counter[str]:
    hands, days = match.news(HandOver), match.state.game.day.number
    opening, showdowns = hands[:OPENING], [hand for hand in hands if hand.shown]
    shown = [each for hand in showdowns for each in hand.shown]
    counts = Counter(
        {
            "games": 1,
            "hands": len(hands),
            "days": days,
            "games of three days or more": days >= 3,
            "games with an early all-in lost": any(0 in h.bankrolls.values() for h in opening if not h.fines),
            "games with an early ruin": any(hand.retirements for hand in opening),
            "showdowns": len(showdowns),
            "lies caught": sum(each.real is not None for each in shown),
            "showdowns with an accusation": sum(any(each.accusers for each in h.shown) for h in showdowns),
            "right accusations": sum(len(each.accusers) for each in shown if each.real),
        }
    )
    doers = {
        "shown hands": [each.player for each in shown],
        "lies": [lie.player for hand in match.events(HandSettled) for lie in hand.lies],
        "accusations": [accuser for each in shown for accuser in each.accusers],
    }
    for deed, players in doers.items():
        counts[deed] = len(players)
        counts.update(f"{temperament_of(player).name} {deed}" for player in players)
    return counts


def figures(seed: int, games: int) -> dict[str, float]:
    total = sum((count(blitz(each)) for each in range(seed, seed + games)), Counter())
    return {f"{part} / {whole}": total[part] / (total[whole] or 1) for part, whole in RATIOS}


def first_lie_caught(seed: int, which: str) -> bool | None:
    """A newcomer among five computer players tells this ready lie when all three are first on offer.

    The seed picks the variant. None means that the newcomer never got the chance.
    """
    match = Match(Format.BLITZ, seed=str(seed))
    match.do(ANN, Join())
    match.do(GM, AddRobots(5))
    match.do(GM, ScheduleTable(variant=list(VARIANTS)[seed % len(VARIANTS)]))
    match.do(GM, Begin())
    while not match.over and match.state.players[ANN].retired is None and not _newcomers_lies(match):
        if any(table.wait and ANN in table.wait.pending for table in match.state.tables.values()):
            match.do(ANN, _newcomers_answer(match.seat(ANN), which))
        elif (pick := match.state.game.day.leaders_choice) and ANN in pick.pending:
            match.do(ANN, RetireRival())
        else:
            match.tick()
    return next((lie.caught for lie in _newcomers_lies(match)), None)


def _newcomers_lies(match: Match) -> list[Lie]:
    return [lie for hand in match.events(HandSettled) for lie in hand.lies if lie.player == ANN]


def _newcomers_answer(seat: SeatView, which: str) -> Command:
    """They call bets of up to five minimum bets, and accuse nobody."""
    table = seat.table
    if table.turn:
        return Act(Move.CALL if table.turn.options.to_call <= 5 * table.min_bet else Move.FOLD)
    if table.phase is Phase.ACCUSING:
        return Accuse(hand=table.hand)
    if table.phase is not Phase.SHOWING:
        return robots.play_as(HONEST, seat, Random(0))
    if len(seat.showing.lies) < len(LIES):
        return Show()
    lie = seat.showing.lies[LIES.index(which)].claim
    return Show(lie.cards, side=lie.side)


def _timed(decide, costs: list[float], *given) -> Command:
    began = process_time()
    command = decide(*given)
    costs.append(1000 * (process_time() - began))
    return command


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays blitzes of six computer players.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--lies", type=int, default=100, help="how many newcomers tell each kind of lie")
    arguments = parser.parse_args()
    costs: list[float] = []
    with patch.object(robots, "decide", partial(_timed, robots.decide, costs)):
        for name, figure in figures(arguments.seed, arguments.games).items():
            print(f"{name}: {figure:.3f}")
    print(f"a decision: {mean(costs):.2f} ms, 99% within {quantiles(costs, n=100)[-1]:.2f} ms")
    seeds = range(arguments.seed, arguments.seed + arguments.lies)
    told = [{which: first_lie_caught(seed, which) for which in LIES} for seed in seeds]
    for which in LIES:
        caught = [each[which] for each in told if each[which] is not None]
        print(f"a newcomer's {which} lies caught: {sum(caught)} of {len(caught)}")


if __name__ == "__main__":
    main()
