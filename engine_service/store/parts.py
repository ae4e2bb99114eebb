"""A game as separately encrypted parts: the form that SQL and Redis both hold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from engine_service.rules.formats import RULESETS
from engine_service.rules.room.state import Game, Player, State, Table
from engine_service.store import upgrades
from engine_service.store.codec import Codec, format_of
from shared.model.game import Format
from shared.model.units import PlayerId, TableId
from shared.type_adapters import adapter

Parts: TypeAlias = Mapping[str, bytes]
Changes: TypeAlias = Mapping[str, bytes | None]
"""None is a part that is gone."""

GAME = "game"


@dataclass(slots=True)
class Patch:
    """What turns the copy with some stamp into a later one."""

    old_stamp: str
    changes: dict[str, bytes | None] = field(default_factory=dict)
    links: dict[str, Sequence[str]] = field(default_factory=dict)
    """The parts that are read together with a part."""

    def add(self, state: State, changes: Changes) -> None:
        self.changes.update(changes)
        self.links.update(_links(state, changes))


def table_part(table: TableId) -> str:
    return f"table:{table}"


def player_part(player: PlayerId) -> str:
    return f"player:{player}"


def table_of(player: PlayerId) -> str:
    """No part has this name, but reading it brings the table at which the player sits."""
    return f"tables-of:{player}"


def encrypt(codec: Codec, part: Game | Table | Player) -> bytes:
    return codec.encrypt(type(part), part)


def assemble(codec: Codec, parts: Parts, *, whole: bool) -> State:
    game = _open_game(codec, parts[GAME])
    opened = (
        _open_player(codec, game.format, blob) for name, blob in parts.items() if name.startswith("player:")
    )
    # In a fixed order, so that the rules come out the same from either store.
    players = {player.id: player for player in sorted(opened, key=lambda player: player.id)}
    shape = RULESETS[game.format].table
    tables = (
        _open_table(codec, shape, blob, players) for name, blob in parts.items() if name.startswith("table:")
    )
    return State(
        game, {table.id: table for table in sorted(tables, key=lambda table: table.id)}, players, whole
    )


def changes(codec: Codec, before: State, after: State) -> Changes:
    changed: dict[str, bytes | None] = {}
    if _differ(after.game, before.game):
        changed[GAME] = encrypt(codec, after.game)
    for number in {*before.tables, *after.tables}:
        if _differ(table := after.tables.get(number), before.tables.get(number)):
            changed[table_part(number)] = encrypt(codec, table) if table else None
    for number in {*before.players, *after.players}:
        if _differ(player := after.players.get(number), before.players.get(number)):
            changed[player_part(number)] = encrypt(codec, player) if player else None
    return changed


def every(codec: Codec, state: State) -> Patch:
    """What makes a copy from nothing."""
    patch = Patch(old_stamp="")
    patch.add(state, {GAME: encrypt(codec, state.game), **changes(codec, State(state.game, {}, {}), state)})
    return patch


def _links(state: State, names: Iterable[str]) -> dict[str, Sequence[str]]:
    """For these parts: a table links to those at it, and `table_of` a player to their table."""
    found: dict[str, Sequence[str]] = {}
    for name in names:
        kind, _, number = name.partition(":")
        if kind == "table":
            table = state.tables.get(int(number))
            found[name] = [player_part(seat.player) for seat in table.seats] if table else ()
        elif kind == "player":
            player = state.players.get(int(number))
            found[table_of(int(number))] = [table_part(player.table)] if player and player.table else ()
    return found


@dataclass(frozen=True, slots=True)
class _FormatOnly:
    format: Format


@lru_cache(maxsize=1024)
def _open_game(codec: Codec, blob: bytes) -> Game:
    """Its format says which shape the rest of it has. Few actions change it, so it is opened once."""
    return codec.decrypt(RULESETS[codec.decrypt(_FormatOnly, blob).format].game, blob)


def _differ(one: object, other: object) -> bool:
    return one is not other and one != other


def _open_table(codec: Codec, shape: type[Table], blob: bytes, players: Mapping[PlayerId, Player]) -> Table:
    plain = codec.decrypt_bytes(blob)
    if format_of(blob) == 2:
        plain = upgrades.table_from_format_2(plain, players)
    return adapter(shape).validate_json(plain)


@lru_cache(maxsize=4096)  # 500 tables of six, and the copies that their last actions outdated
def _open_player(codec: Codec, game_format: Format, blob: bytes) -> Player:
    player: Player = codec.decrypt(RULESETS[game_format].player, blob)
    return player
