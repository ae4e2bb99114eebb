"""A game as separately sealed parts: the form that SQL and Redis both hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from engine_service.rules.formats import RULESETS
from engine_service.rules.room.state import Game, Player, State, Table
from engine_service.store.codec import Codec
from shared.model.game import Format
from shared.model.units import PlayerId, TableId

Parts: TypeAlias = Mapping[str, bytes]
Changes: TypeAlias = Mapping[str, bytes | None]
"""None is a part that is gone."""

GAME = "game"


def table_part(table: TableId) -> str:
    return f"table:{table}"


def player_part(player: PlayerId) -> str:
    return f"player:{player}"


def seal(codec: Codec, part: Game | Table | Player) -> bytes:
    return codec.seal(type(part), part)


def assemble(codec: Codec, parts: Parts, *, whole: bool) -> State:
    game = _open_game(codec, parts[GAME])
    rules = RULESETS[game.format]
    tables = (codec.open(rules.table, blob) for name, blob in parts.items() if name.startswith("table:"))
    players = (codec.open(rules.player, blob) for name, blob in parts.items() if name.startswith("player:"))
    # In a fixed order, so that the rules come out the same from either store.
    return State(
        game,
        {table.id: table for table in sorted(tables, key=lambda table: table.id)},
        {player.id: player for player in sorted(players, key=lambda player: player.id)},
        whole,
    )


def changes(codec: Codec, before: State, after: State) -> Changes:
    changed: dict[str, bytes | None] = {}
    if after.game != before.game:
        changed[GAME] = seal(codec, after.game)
    for number in {*before.tables, *after.tables}:
        if (table := after.tables.get(number)) != before.tables.get(number):
            changed[table_part(number)] = seal(codec, table) if table else None
    for number in {*before.players, *after.players}:
        if (player := after.players.get(number)) != before.players.get(number):
            changed[player_part(number)] = seal(codec, player) if player else None
    return changed


@dataclass(frozen=True, slots=True)
class _Label:
    format: Format


def _open_game(codec: Codec, blob: bytes) -> Game:
    """Its format says which shape the rest of it has."""
    return codec.open(RULESETS[codec.open(_Label, blob).format].game, blob)
