"""Taking a seat and giving it up. A player has at most one, which plays all that they have not set aside."""

from dataclasses import replace

from engine_service.rules.exceptions import BrokenInvariant, Refused
from engine_service.rules.room.state import Seat
from engine_service.rules.room.step import AnyStep
from shared.model.refusals import Code
from shared.model.units import PlayerId, TableId


def sit(
    step: AnyStep, player_id: PlayerId, table_id: TableId, number: int, *, owes_blind: bool = False
) -> None:
    """The seat takes up where their last one left off."""
    player, table = step.player(player_id), step.table(table_id)
    if player.table is not None:
        raise Refused(Code.ALREADY_SEATED)
    seat = Seat(number, player_id, 0, player.missed_turns, player.away, owes_blind)
    step.put(replace(player, table=table_id, missed_turns=0, away=False))
    step.put(replace(table, seats=tuple(sorted((*table.seats, seat), key=lambda each: each.number))))
    step.restack(player_id)


def stand_up(step: AnyStep, player_id: PlayerId, table_id: TableId, *, stays_away: bool = True) -> None:
    player, table = step.player(player_id), step.table(table_id)
    if table.deals_to(player_id) and not step.game.status.is_over:
        raise BrokenInvariant(f"player {player_id} gets up from a running hand")
    seat = table.seat_of(player_id)
    step.put(replace(table, seats=tuple(each for each in table.seats if each is not seat)))
    missed_turns, away = (seat.missed_turns, seat.away) if stays_away else (0, False)
    step.put(replace(player, table=None, missed_turns=missed_turns, away=away))
    step.restack(player_id)


def end_hand(step: AnyStep, table_id: TableId) -> None:
    """Once its pot is empty. Its stacks can now pay what is owed, and take what has come meanwhile."""
    players = step.play(table_id).players
    step.put(replace(step.table(table_id), play=None, wait=None))
    for player in players:
        step.restack(player)


def is_away(step: AnyStep, player_id: PlayerId) -> bool:
    """From their seat, or from the last one that they had."""
    player = step.player(player_id)
    return player.away if player.table is None else step.seat(player.table, player_id).away
