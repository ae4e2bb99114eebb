"""The day's hands: playing them earns the bonus, and missing them costs dues (C20, C34)."""

from dataclasses import replace

from engine_service.rules.championship.state import Attendance, Game, Player, RunningHand, Step, Table
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of
from engine_service.rules.room import seats, stats
from shared.model.notices import BonusUnearned, DuesMet
from shared.model.units import Chips, PlayerId
from shared.model.views import Bill, Dues


def as_set(game: Game) -> Dues | None:
    """A final leaves nobody to pay."""
    hands, price = game.settings.daily_hands, game.settings.dues.chips(game.day.min_bet)
    return Dues(hands, price) if hands and price and not game.day.has_final else None


def today(game: Game) -> Dues | None:
    """Never more than was announced, and nothing on a day that a GM has cut short."""
    told, now = game.day.dues, as_set(game)
    if told is None or now is None or game.day.hurried:
        return None
    return Dues(min(told.hands, now.hands), min(told.price, now.price))


def lend_bonus(step: Step, player: PlayerId) -> None:
    if hands := step.gm_table.daily_hands:
        unearned = step.player(player).attendance.unearned + step.gm_table.bonus
        _note(step, player, to_play=hands, unearned=unearned)


def excuse(step: Step, player: PlayerId) -> None:
    _note(step, player, excused=True)


def count_hand(step: Step, table: Table, play: RunningHand) -> None:
    """As it ends. It counts for those who made a move of their own, or were there and were never asked."""
    for position, player in enumerate(play.players):
        seat = table.seat_of(player)
        unasked = position not in play.moved and not (seat.away or seat.missed_turns)
        if position in play.chose or unasked:
            _count(step, table, player)
        elif seat.away and table.private is None and step.gm_table.final:
            _take_back_at_once(step, player)


def count_leaving(step: Step, table: Table, player_id: PlayerId, *, closing: bool) -> None:
    """As they are about to lose their seat at a GM table."""
    player = step.player(player_id)
    if _has_stayed(step, table, player, to_the_end=closing):
        excuse(step, player_id)
        _play_for_bonus(step, player_id, player.attendance.to_play)
        return
    gm_table, hands = step.gm_table, player.attendance.to_play
    could_return = table.seat_of(player_id).chips and not (
        closing or gm_table.compulsory or player.leaving_game
    )
    if hands and gm_table.bonus and could_return:
        step.tell(player_id, BonusUnearned(gm_table.bonus, hands))


def bills(step: Step, *, hurried: bool = False) -> tuple[Bill, ...]:
    """If the day closed now, largest first. Whoever is playing at a GM table would have stayed to its end."""
    dues, found = None if hurried else today(step.game), []
    for player in map(step.player, step.entrants):
        attendance, chips = player.attendance, step.bankroll(player)
        table = None if player.table is None else step.table(player.table)
        if table and table.private is None and _has_stayed(step, table, player, to_the_end=True):
            earned = step.gm_table.bonus if attendance.to_play else 0
            attendance = replace(attendance, excused=True, unearned=attendance.unearned - earned)
        missed = 0 if dues is None or attendance.excused else max(dues.hands - attendance.hands, 0)
        bonus = min(attendance.unearned, chips)
        found.append(Bill(player.id, missed, min(missed * dues.price, chips - bonus) if dues else 0, bonus))
    return tuple(sorted((bill for bill in found if bill.chips), key=lambda bill: -bill.chips))


def collect(step: Step) -> tuple[Bill, ...]:
    """At the close, when no hand is running."""
    paid = bills(step)
    for bill in paid:
        _take_back(step, bill.player, bill.bonus)
        step.transfer(bankroll_of(bill.player), HOUSE, bill.dues, TransferReason.DUES)
        stats.add(step, bill.player, dues=bill.dues)
    for player in map(step.player, step.entrants):
        step.put(replace(player, attendance=Attendance()))
    return paid


def _has_stayed(step: Step, table: Table, player: Player, *, to_the_end: bool) -> bool:
    """Until the table ended, or had nobody left to play against."""
    gm_table, seat = step.gm_table, table.seat_of(player.id)
    has_played = player.attendance.to_play < gm_table.daily_hands
    if seat.away or not gm_table.daily_hands or (seat.missed_turns and not has_played):
        return False
    over = gm_table.closing or (gm_table.ends_at is not None and step.now >= gm_table.ends_at)
    return to_the_end or (has_played and (over or sum(gm_table.sizes.values()) < 2))


def _count(step: Step, table: Table, player: PlayerId) -> None:
    attendance, dues = step.player(player).attendance, today(step.game)
    _note(step, player, hands=attendance.hands + 1)
    if table.private is None:
        _play_for_bonus(step, player, 1)
    elif dues and attendance.hands + 1 == dues.hands and not attendance.excused:
        step.tell(player, DuesMet(dues.hands))


def _play_for_bonus(step: Step, player: PlayerId, hands: int) -> None:
    attendance = step.player(player).attendance
    if attendance.to_play:
        to_play = attendance.to_play - hands
        earned = 0 if to_play else step.gm_table.bonus
        _note(step, player, to_play=to_play, unearned=attendance.unearned - earned)


def _take_back_at_once(step: Step, player: PlayerId) -> None:
    """For the final, after which no day closes."""
    if unearned := step.player(player).attendance.unearned:
        _note(step, player, to_play=0, unearned=0)
        if chips := min(unearned, seats.free_chips(step, player)):
            _take_back(step, player, chips)
            step.tell(player, BonusUnearned(chips, hands=0))


def _take_back(step: Step, player: PlayerId, chips: Chips) -> None:
    step.transfer(bankroll_of(player), HOUSE, chips, TransferReason.BONUS)
    stats.add(step, player, bonuses=-chips)


def _note(step: Step, player_id: PlayerId, **changes: int) -> None:
    player = step.player(player_id)
    step.put(replace(player, attendance=replace(player.attendance, **changes)))  # type: ignore[arg-type]
