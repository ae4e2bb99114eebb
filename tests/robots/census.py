"""How computer players play: figures from whole blitzes.

python -m tests.robots.census --seed 1 --games 300
"""

import argparse
from collections import Counter
from statistics import mean

from engine_service.rules.events import HandSettled
from shared.model.betting import Move
from shared.model.commands import Accuse, Act, AddRobots, Begin, Command, Join, Pick, Show
from shared.model.game import Format
from shared.model.notices import HandOver
from shared.model.views import SeatView
from tests.championship.driver import ANN, GM, Match

MODEST, MIDDLING, OUTRAGEOUS = range(3)
OPENING = 5
"""The hands in which a newcomer is still finding the buttons."""


def blitz(seed: int, robots: int = 6) -> Match:
    match = Match(Format.BLITZ, seed=str(seed))
    match.do(GM, AddRobots(robots))
    match.do(GM, Begin())
    match.wait_for(lambda: match.over)
    return match


def count(match: Match) -> Counter[str]:
    hands, days = match.news(HandOver), match.state.game.day.number
    showdowns = [hand for hand in hands if hand.shown]
    shown = [each for hand in showdowns for each in hand.shown]
    lies = [hand.lies for hand in match.events(HandSettled) if hand.lies]
    return Counter(
        {
            "games": 1,
            "hands": len(hands),
            "days": days,
            "games of three days or more": days >= 3,
            "games with an early bust": any(0 in hand.bankrolls.values() for hand in hands[:OPENING]),
            "showdowns": len(showdowns),
            "shown hands": len(shown),
            "lies": sum(map(len, lies)),
            "lies caught": sum(each.real is not None for each in shown),
            "showdowns with a lie": len(lies),
            "showdowns with an accusation": sum(any(each.accusers for each in h.shown) for h in showdowns),
            "accusations": sum(len(each.accusers) for each in shown),
            "right accusations": sum(len(each.accusers) for each in shown if each.real),
        }
    )


def newcomers_lies(seed: int, which: int) -> list[bool]:
    """Whether each was caught. The newcomer calls small bets, never accuses, and always tells a ready lie."""
    match = Match(Format.BLITZ, seed=str(seed))
    match.do(ANN, Join())
    match.do(GM, AddRobots(5))
    match.do(GM, Begin())
    while not match.over and match.state.players[ANN].retired is None:
        if any(table.wait and ANN in table.wait.pending for table in match.state.tables.values()):
            match.do(ANN, _newcomers_answer(match.seat(ANN), which))
        elif (pick := match.state.game.day.pick) and ANN in pick.pending:
            match.do(ANN, Pick())
        else:
            match.tick()
    return [lie.caught for hand in match.events(HandSettled) for lie in hand.lies if lie.player == ANN]


def _newcomers_answer(seat: SeatView, which: int) -> Command:
    if turn := seat.table.turn:
        return Act(Move.CALL if turn.options.to_call <= 3 * seat.table.min_bet else Move.FOLD)
    if seat.showing:
        return Show(seat.showing.lies[which].cards if len(seat.showing.lies) == 3 else None)
    return Accuse()


def figures(seed: int, games: int) -> dict[str, float]:
    counts = [count(blitz(each)) for each in range(seed, seed + games)]
    ratios = (
        ("hands", "games"),
        ("days", "games"),
        ("games of three days or more", "games"),
        ("games with an early bust", "games"),
        ("showdowns", "hands"),
        ("lies", "shown hands"),
        ("showdowns with a lie", "showdowns"),
        ("showdowns with an accusation", "showdowns"),
        ("right accusations", "accusations"),
        ("lies caught", "lies"),
    )
    return {f"{a} / {b}": mean(c[a] for c in counts) / (mean(c[b] for c in counts) or 1) for a, b in ratios}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Plays blitzes of six computer players.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=50)
    arguments = parser.parse_args()
    for name, figure in figures(arguments.seed, arguments.games).items():
        print(f"{name}: {figure:.3f}")
    for name, which in {"modest": MODEST, "middling": MIDDLING, "outrageous": OUTRAGEOUS}.items():
        seeds = range(arguments.seed, arguments.seed + arguments.games // 5 + 1)
        caught = [each for seed in seeds for each in newcomers_lies(seed, which)]
        print(f"a newcomer's {name} lies caught: {sum(caught)} of {len(caught)}")
