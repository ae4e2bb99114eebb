"""A game as separately sealed parts: the form that SQL and Redis both hold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from engine_service.rules.formats import RULESETS
from engine_service.rules.room.state import Game, Player, State, Table
from engine_service.store.codec import Codec
from shared.model.game import Format
from shared.model.units import PlayerId, TableId

Parts: TypeAlias = Mapping[str, bytes]
Changes: TypeAlias = Mapping[str, bytes | None]
"""None is a part that is gone."""
Links: TypeAlias = Mapping[str, Sequence[str]]
"""The parts that are read together with a part."""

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
    players = (
        _open_player(codec, game.format, blob) for name, blob in parts.items() if name.startswith("player:")
    )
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


def links(state: State, names: Iterable[str]) -> Links:
    """For these parts: a player links to their table, and a table to those at it."""
    found = {
        table_part(table.id): [player_part(seat.player) for seat in table.seats]
        for table in state.tables.values()
    }
    found |= {
        player_part(each.id): [table_part(each.table)]
        for each in state.players.values()
        if each.table is not None
    }
    return {name: found.get(name, ()) for name in names}


@dataclass(frozen=True, slots=True)
class _Label:
    format: Format


@lru_cache(maxsize=1024)
def _open_game(codec: Codec, blob: bytes) -> Game:
    """Its format says which shape the rest of it has. Few actions change it, so it is opened once."""
    return codec.open(RULESETS[codec.open(_Label, blob).format].game, blob)


@lru_cache(maxsize=4096)  # 500 tables of six, and the copies that their last actions outdated
def _open_player(codec: Codec, game_format: Format, blob: bytes) -> Player:
    player: Player = codec.open(RULESETS[game_format].player, blob)
    return player
