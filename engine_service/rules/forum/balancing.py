"""How a field is spread over tables, and kept level as it shrinks (F4). It knows no chips and no cards.

Tables play at their own pace. Players leave a table only between its hands, but may join one at any time.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from engine_service.rules.lots import Lots
from engine_service.rules.tournament.positions import Positions, SeatNumber, clockwise
from shared.model.units import PlayerId, TableId

FINAL_TABLE_SEATS = 9


@dataclass(frozen=True, slots=True)
class Seating:
    """One table."""

    players: Mapping[SeatNumber, PlayerId]
    last: Positions | None = None
    """Its latest hand, running or finished."""


@dataclass(frozen=True, slots=True)
class Reseat:
    player: PlayerId
    table: TableId
    seat: SeatNumber


def tables_needed(players: int, table_size: int) -> int:
    """
    >>> [tables_needed(players, table_size=6) for players in (9, 10, 12, 13)]
    [1, 2, 2, 3]
    """
    return 1 if players <= FINAL_TABLE_SEATS else (players + table_size - 1) // table_size


def draw_tables(
    lots: Lots, label: str, players: Collection[PlayerId], table_size: int
) -> list[dict[SeatNumber, PlayerId]]:
    """The opening draw, and the final table's. The players are shuffled and dealt round the tables."""
    count = tables_needed(len(players), table_size)
    seats = FINAL_TABLE_SEATS if count == 1 else table_size
    field = lots.shuffled(f"{label}/players", players)
    return [lots.seats(f"{label}/table/{n + 1}", field[n::count], seats) for n in range(count)]


def final_table_is_due(tables: Mapping[TableId, Seating]) -> bool:
    """If so, no table starts a hand, and the seats are drawn when the running ones are over."""
    return len(tables) > 1 and _field(tables) <= FINAL_TABLE_SEATS


def table_to_break(tables: Mapping[TableId, Seating], table_size: int) -> TableId | None:
    """Once the field fits fewer tables, the shortest goes, so that the fewest move; of equals, the latest."""
    if final_table_is_due(tables) or len(tables) <= tables_needed(_field(tables), table_size):
        return None
    return min(tables, key=lambda table: (len(tables[table].players), -table))


def moves_from(
    lots: Lots, label: str, source: TableId, tables: Mapping[TableId, Seating], table_size: int
) -> list[Reseat]:
    """Who leaves a table that is between hands, each for the table that is then the shortest.

    If it is the table to break, everyone does, to a drawn seat, and the caller closes it. Otherwise, while it
    is the longest and two ahead of another, its next big blind goes to the worst seat there.
    """
    if final_table_is_due(tables):
        return []
    others = {table: seating for table, seating in tables.items() if table != source}
    breaking = table_to_break(tables, table_size)
    if breaking is None:
        return _level(tables[source], others, table_size)
    return _break_up(lots, label, tables[source], others, table_size) if breaking == source else []


def _level(source: Seating, others: dict[TableId, Seating], table_size: int) -> list[Reseat]:
    moves: list[Reseat] = []
    for seat in _by_next_big_blind(source.players, source):
        left = len(source.players) - len(moves)
        sizes = [len(other.players) for other in others.values()]
        if not sizes or left < max(sizes) or left < min(sizes) + 2:
            break
        table = _shortest(others)
        # The seat of the coming small blind is last in this order, and at least two are free.
        worst = _by_next_big_blind(_free_seats(others[table], table_size), others[table])[0]
        moves.append(Reseat(source.players[seat], table, worst))
        others = _after(moves[-1], others)
    return moves


def _break_up(
    lots: Lots, label: str, source: Seating, others: dict[TableId, Seating], table_size: int
) -> list[Reseat]:
    moves: list[Reseat] = []
    for player in lots.shuffled(f"{label}/players", source.players.values()):
        table = _shortest(others)
        seat = lots.choice(f"{label}/seat/{player}", _free_seats(others[table], table_size))
        moves.append(Reseat(player, table, seat))
        others = _after(moves[-1], others)
    return moves


def _by_next_big_blind(seats: Collection[SeatNumber], table: Seating) -> tuple[SeatNumber, ...]:
    return clockwise(seats, after=table.last.big_blind if table.last else 0)


def _free_seats(table: Seating, table_size: int) -> list[SeatNumber]:
    return [seat for seat in range(1, table_size + 1) if seat not in table.players]


def _shortest(tables: Mapping[TableId, Seating]) -> TableId:
    return min(tables, key=lambda table: (len(tables[table].players), table))


def _after(move: Reseat, tables: dict[TableId, Seating]) -> dict[TableId, Seating]:
    joined = tables[move.table]
    return tables | {move.table: replace(joined, players={**joined.players, move.seat: move.player})}


def _field(tables: Mapping[TableId, Seating]) -> int:
    return sum(len(table.players) for table in tables.values())
