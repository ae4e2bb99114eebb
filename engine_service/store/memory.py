"""The games that this engine has lately had whole, so that it need not fetch and open them again.

Like Redis's copy, a state here counts only while SQL has its stamp.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from engine_service.rules.room.state import State
from engine_service.store.durable import GameRow
from shared.model.units import GameId, PlayerId, TableId

_Part = TypeVar("_Part")
_MOST_PARTS = 10_000
"""Games, tables and players. That is over a thousand games of six."""


class _Kept(NamedTuple):
    version: int
    stamp: str
    state: State


class RecentGames:
    def __init__(self) -> None:
        self._kept: LRUCache[GameId, _Kept] = LRUCache(
            _MOST_PARTS, lambda kept: 1 + len(kept.state.tables) + len(kept.state.players)
        )

    def whole(self, row: GameRow) -> State | None:
        kept = self._kept.get(row.id)
        return kept.state if kept and kept.stamp == row.stamp else None

    def around(self, row: GameRow, table: TableId | None, player: PlayerId | None) -> State | None:
        """No more than Redis would give, so that a step costs the same in a game of any size."""
        if (state := self.whole(row)) is None:
            return None
        own = None if player is None else state.players.get(player)
        numbers = sorted(state.tables.keys() & {table, own and own.table})
        seated = (seat.player for number in numbers for seat in state.tables[number].seats)
        people = sorted(state.players.keys() & {player, *seated})
        tables = {number: state.tables[number] for number in numbers}
        return State(state.game, tables, {each: state.players[each] for each in people}, whole=False)

    def note_read(self, row: GameRow, state: State) -> None:
        """A slow reader must not put back what a writer has replaced."""
        kept = self._kept.get(row.id)
        if not row.status.is_over and (kept is None or kept.version <= row.version):
            self._kept[row.id] = _Kept(row.version, row.stamp, state)

    def forget(self, games: Iterable[GameId]) -> None:
        """After a rollback, whose states would keep the true ones out."""
        for game in games:
            self._kept.pop(game, None)

    def note_step(self, old: GameRow, new: GameRow, before: State, after: State) -> None:
        known = before if before.whole else self.whole(old)
        if known is None or new.status.is_over:
            self.forget([new.id])
            return
        tables = _replaced(known.tables, before.tables, after.tables)
        players = _replaced(known.players, before.players, after.players)
        self._kept[new.id] = _Kept(new.version, new.stamp, State(after.game, tables, players))


def _replaced(
    every: Mapping[int, _Part], before: Mapping[int, _Part], after: Mapping[int, _Part]
) -> dict[int, _Part]:
    """In the order in which a store would give them."""
    others = {number: part for number, part in every.items() if number not in before}
    return dict(sorted({**others, **after}.items()))
