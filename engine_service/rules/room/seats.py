"""Taking a seat and giving it up.

A player has at most one main seat, which plays all of their bankroll that is not set aside. They may also
have any number of staked seats, each with the chips that were set aside for it. Every seat has its own
stack, and counts its own missed turns.
"""

from dataclasses import replace

from engine_service.rules.exceptions import BrokenInvariant, Refused
from engine_service.rules.room.state import Seat
from engine_service.rules.room.step import AnyStep
from shared.model.refusals import Code
from shared.model.units import Chips, PlayerId, TableId


def sit(
    step: AnyStep,
    player_id: PlayerId,
    table_id: TableId,
    number: int,
    *,
    stake: Chips | None = None,
    owes_blind: bool = False,
) -> None:
    """Without a stake it is the player's main seat, which takes up where their last one left off."""
    player, table = step.player(player_id), step.table(table_id)
    if table_id in player.tables or (stake is None and player.table is not None):
        raise Refused(Code.ALREADY_SEATED)
    if stake is None:
        seat = Seat(number, player_id, 0, player.missed_turns, player.away, owes_blind)
        step.put(replace(player, table=table_id, missed_turns=0, away=False))
    elif 0 < stake <= free_chips(step, player_id):
        seat = Seat(number, player_id, stake, owes_blind=owes_blind)
        step.put(replace(player, staked_at=(*player.staked_at, table_id)))
    else:
        raise Refused(Code.NO_CHIPS)
    step.put(replace(table, seats=tuple(sorted((*table.seats, seat), key=lambda each: each.number))))
    step.restack(player_id)


def stand_up(step: AnyStep, player_id: PlayerId, table_id: TableId, *, stays_away: bool = True) -> None:
    """A stake goes back to the rest of the bankroll. Missed turns can follow a player from a main seat."""
    player, table = step.player(player_id), step.table(table_id)
    if table.deals_to(player_id) and not step.game.status.is_over:
        raise BrokenInvariant(f"player {player_id} gets up from a running hand")
    seat = table.seat_of(player_id)
    step.put(replace(table, seats=tuple(each for each in table.seats if each is not seat)))
    if table_id == player.table:
        missed_turns, away = (seat.missed_turns, seat.away) if stays_away else (0, False)
        step.put(replace(player, table=None, missed_turns=missed_turns, away=away))
    else:
        step.put(replace(player, staked_at=tuple(each for each in player.staked_at if each != table_id)))
    step.restack(player_id)


def end_hand(step: AnyStep, table_id: TableId) -> None:
    """Once its pot is empty. Its stacks can now pay what is owed, and take what has come meanwhile."""
    players = step.play(table_id).players
    step.put(replace(step.table(table_id), play=None, wait=None))
    for player in players:
        step.restack(player)


def staked_chips(step: AnyStep, player: PlayerId) -> Chips:
    """What is on their staked seats."""
    return sum(step.seat(table, player).chips for table in step.player(player).staked_at)


def free_chips(step: AnyStep, player_id: PlayerId) -> Chips:
    """What they could set aside now."""
    player = step.player(player_id)
    if player.table is not None and (table := step.table(player.table)).holds_cards(player_id):
        in_play = table.seat_of(player_id).chips
    else:
        in_play = 0
    return player.chips - staked_chips(step, player_id) - in_play


def is_away(step: AnyStep, player_id: PlayerId) -> bool:
    """From their main seat, or from the last one that they had."""
    player = step.player(player_id)
    return player.away if player.table is None else step.seat(player.table, player_id).away
