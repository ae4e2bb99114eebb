"""A game as separately sealed parts: the form that SQL and Redis both hold."""

from collections.abc import Mapping
from typing import TypeAlias

from engine_service.rules.championship.state import Game, Player, State, Table
from engine_service.store.codec import Codec
from shared.model.units import PlayerId, TableId

Parts: TypeAlias = Mapping[str, bytes]
Changes: TypeAlias = Mapping[str, bytes | None]
"""None is a part that is gone."""

GAME = "game"


def table_part(table: TableId) -> str:
    return f"table:{table}"


def player_part(player: PlayerId) -> str:
    return f"player:{player}"


def assemble(codec: Codec, parts: Parts, *, whole: bool) -> State:
    tables = (codec.open(Table, blob) for name, blob in parts.items() if name.startswith("table:"))
    players = (codec.open(Player, blob) for name, blob in parts.items() if name.startswith("player:"))
    # In a fixed order, so that the rules come out the same from either store.
    return State(
        codec.open(Game, parts[GAME]),
        {table.id: table for table in sorted(tables, key=lambda table: table.id)},
        {player.id: player for player in sorted(players, key=lambda player: player.id)},
        whole,
    )


def changes(codec: Codec, before: State, after: State) -> Changes:
    changed: dict[str, bytes | None] = {}
    if after.game != before.game:
        changed[GAME] = codec.seal(Game, after.game)
    for number in {*before.tables, *after.tables}:
        if (table := after.tables.get(number)) != before.tables.get(number):
            changed[table_part(number)] = codec.seal(Table, table) if table else None
    for number in {*before.players, *after.players}:
        if (player := after.players.get(number)) != before.players.get(number):
            changed[player_part(number)] = codec.seal(Player, player) if player else None
    return changed
