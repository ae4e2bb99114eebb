"""The two rankers behind one face. Each is imported only when asked for, so that this can be timed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from benchmarks.rules.race import Runner


class Ranker(NamedTuple):
    native: Callable[[Sequence[str]], Any]
    """Puts cards such as `As` in the form that `rank` takes."""
    rank: Callable[[Any], int]

    def runner(self, hands: Iterable[Sequence[str]]) -> Runner:
        return Runner(self.rank, list(map(self.native, hands)))


def ours() -> Ranker:
    from engine_service.rules.poker.ranking import strength

    return Ranker(tuple, strength)


def treys() -> Ranker:
    from treys import Card, Evaluator

    # It only adds the hidden cards to the board, so all seven may be the board.
    return Ranker(Card.hand_to_binary, partial(Evaluator().evaluate, []))
