"""Whether a player's phone rings for a table: when they are needed, and are not already playing."""

from collections import Counter

from bot.delivery.recipients import Recipients
from shared.model.units import HOUR, MINUTE, PlayerId, TableId
from shared.model.wire import Sounds

NUDGE_AFTER = 12.0
"""Seconds for which a prompt that came silently may go unanswered before it rings."""
_MOST_A_HAND = 2
QUICK_TABLE = 5 * MINUTE
"""With a longer clock a hand can take days, and nobody watches it, so every turn may ring."""


class Bell:
    def __init__(self, recipients: Recipients) -> None:
        self._recipients = recipients
        self._rung: dict[TableId | None, tuple[int | None, Counter[PlayerId]]] = {}
        """How often for each player, in each table's latest hand."""

    def rings_at_once(self, player: PlayerId) -> bool:
        recipients = self._recipients
        return recipients.notify(player).sounds is Sounds.EVERY_TURN or not recipients.is_playing(player)

    def ring(self, player: PlayerId, table: TableId | None, hand: int | None, clock: int = 0) -> bool:
        """Counts one more sound, unless there is to be none. `clock` is the prompt's, in seconds."""
        sounds = self._recipients.notify(player).sounds
        if sounds is Sounds.NEVER or self.can_wait(table, clock, player):
            return False
        if sounds is Sounds.EVERY_TURN or hand is None or clock > QUICK_TABLE:
            return True
        if table not in self._rung or self._rung[table][0] != hand:
            self._rung[table] = hand, Counter()
        rung = self._rung[table][1]
        rung[player] += 1
        return rung[player] <= _MOST_A_HAND

    def can_wait(self, table: TableId | None, clock: int, player: PlayerId | None = None) -> bool:
        """At night a prompt makes a sound only for someone who is sitting at a table with a short clock."""
        return self._recipients.is_night_for(player) and (table is None or clock >= HOUR)

    def forget(self, table: TableId) -> None:
        self._rung.pop(table, None)
