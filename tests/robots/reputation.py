"""What it costs to be a known liar among computer players.

A person plays default blitzes against five of them. They bet as the sly one does, and accuse nobody. Each
seed is played three times: they tell the modest lie whenever one is offered, they never lie, and they lie in
a game whose lies come out only at the end. A lie counts as known if their record already had one in it.

Chips are counted when day 3 has closed, and at the end of the game. Someone who is out has none. The run
fails unless known lies are accused three times as often as others, and the liar has fewer chips both times.

python -m tests.robots.reputation --games 100 --seed 1
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from random import Random

from engine_service import robots
from engine_service.robots.temperaments import SLY
from engine_service.rules.events import HandSettled
from shared.model.commands import Accuse, AddRobots, Begin, Command, Join, RetireRival, Show
from shared.model.game import Format, LiesOut
from shared.model.notices import DayClosed
from shared.model.views import Phase, SeatView
from tests.robots.opponents import caller
from tests.simulation.driver import ANN, GM, Match

RIVALS, MIDWAY, TIMES_AS_OFTEN = 5, 3, 3


def play(seed: int, *, lying: bool, lies_out: LiesOut = LiesOut.DAY, days: int | None = None) -> Counter[str]:
    """Until the person is out or has won, or so many days have closed."""
    match, chance, known = Match(Format.BLITZ, seed=f"reputation/{seed}"), Random(seed), set()
    match.set(lies_out=lies_out, game_time="none", gm_table_length=10, min_bets=100, cull_every=2)
    for caller_id, command in ((ANN, Join()), (GM, AddRobots(RIVALS)), (GM, Begin())):
        match.do(caller_id, command)
    while not match.over and match.state.players[ANN].retired is None:
        game = match.state.game
        if days and game.day.number > days:
            break
        if any(table.wait and ANN in table.wait.pending for table in match.state.tables.values()):
            seat = match.seat(ANN)
            if seat.seated and seat.line.record and seat.line.record.lies:
                known.add(seat.table.hand)
            match.do(ANN, _answer(seat, chance, lying=lying))
        elif game.day.leaders_choice and ANN in game.day.leaders_choice.pending:
            match.do(ANN, RetireRival())
        else:
            assert match.tick(), "the game has come to a stop"

    (chips,), closes = match.chips(ANN), match.news(DayClosed)[MIDWAY - 1 : MIDWAY]
    midway = sum(each.chips for each in closes[0].standings if each.player == ANN) if closes else chips
    counts = Counter(
        {"games": 1, "chips": chips, "chips midway": midway, "wins": int(match.over and chips > 0)}
    )
    for lie in (lie for hand in match.events(HandSettled) for lie in hand.lies if lie.player == ANN):
        kind = "known" if lie.hand in known else "unknown"
        counts.update({kind: 1, f"{kind} caught": lie.caught})
    return counts


def total(seeds: Iterable[int], **how: object) -> Counter[str]:
    return sum((play(seed, **how) for seed in seeds), Counter())


def accused(counts: Counter[str], kind: str) -> float:
    return counts[f"{kind} caught"] / (counts[kind] or 1)


def _answer(seat: SeatView, chance: Random, *, lying: bool) -> Command:
    if seat.table.phase is Phase.ACCUSING:
        return Accuse(hand=seat.table.hand)
    if seat.table.phase is not Phase.SHOWING:
        return robots.play_as(SLY, seat, chance)
    if lying and seat.showing.lies:
        lie = seat.showing.lies[0].claim
        return Show(lie.cards, confirmed=True, side=lie.side)
    return caller(seat, chance)


def _report(name: str, counts: Counter[str]) -> None:
    games = counts["games"]
    print(
        f"{name}: {counts['chips midway'] / games:,.0f} chips after day {MIDWAY}, "
        f"{counts['chips'] / games:,.0f} at the end, and {counts['wins']} wins in {games}"
    )
    for kind in ("unknown", "known"):
        if counts[kind]:
            print(f"  {accused(counts, kind):.1%} of {counts[kind]} {kind} lies were accused")


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Exits with 1 unless a known liar is accused more, and loses by it."
    )
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    _report("the liar", liar := total(seeds, lying=True))
    _report("honest", honest := total(seeds, lying=False))
    _report("the liar, with lies out at the end", total(seeds, lying=True, lies_out=LiesOut.END))
    noticed = accused(liar, "known") >= TIMES_AS_OFTEN * accused(liar, "unknown") > 0
    return 0 if noticed and all(liar[chips] < honest[chips] for chips in ("chips", "chips midway")) else 1


if __name__ == "__main__":
    raise SystemExit(main())
