"""Reading what an earlier format stored. The next change to a part writes it in the present one."""

import json
from collections.abc import Mapping

from engine_service.rules.room.state import Player
from shared.model.units import PlayerId


def table_from_format_2(plain: bytes, players: Mapping[PlayerId, Player]) -> bytes:
    """A seat had no stack or missed turns of its own, and used its player's.

    Whatever changes those changes the seat too, so the table is never older than the players' values.
    """
    table = json.loads(plain)
    for seat in table["seats"]:
        player = players[seat["player"]]
        seat |= {"chips": player.chips, "missed_turns": player.missed_turns, "away": player.away}
    return json.dumps(table).encode()
