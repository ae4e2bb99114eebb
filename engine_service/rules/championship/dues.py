"""The day's hands: playing them earns the bonus, and missing them costs dues (C20, C34)."""

from dataclasses import replace

from engine_service.rules.championship.state import (
    Attendance,
    DayStatus,
    Game,
    Player,
    RunningHand,
    Step,
    Table,
)
from engine_service.rules.ledger import TransferReason
from engine_service.rules.room import stats
from shared.model.notices import BonusTakenBack, DuesMet, LeftEarly
from shared.model.units import MINUTE, Chips, PlayerId
from shared.model.views import Bill, Dues

_A_FAIR_WAIT = 5 * MINUTE
"""For an opponent. Someone who gives up after it has no bonus, but no dues either."""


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
        _note(step, player, to_play=hands, unearned=unearned, moved=False)


def excuse(step: Step, player: PlayerId) -> None:
    _note(step, player, excused=True)


def count_hand(step: Step, table: Table, play: RunningHand) -> None:
    """As it ends. It counts for those who moved or left of their own will, or were there and never asked."""
    for position, player in enumerate(play.players):
        seat = table.seat_of(player)
        if position in play.chose and table.private is None:
            _note(step, player, moved=True)
        unasked = position not in play.moved and not (seat.away or seat.missed_turns)
        if position in play.chose or unasked or (seat.leaving and not seat.away):
            _count(step, table, player)
        elif seat.away and table.private is None and step.gm_table.final:
            _take_back_at_once(step, player)


def count_duel(step: Step, player: PlayerId, hands: int) -> None:
    """Its hands count from the deal. They are taken back from someone who never plays them."""
    _note(step, player, hands=step.player(player).attendance.hands + hands)


def count_leaving(step: Step, table: Table, player_id: PlayerId, *, closing: bool) -> None:
    """As they are about to lose their seat at a GM table."""
    gm_table, player = step.gm_table, step.player(player_id)
    step.put(replace(player, attendance=_on_leaving(step, table, player, to_the_end=closing)))
    if closing or gm_table.compulsory or player.leaving_game:
        return
    if (bill := _bill(step, step.player(player_id).attendance, player)).chips:
        to_play = step.player(player_id).attendance.to_play
        step.tell(player_id, LeftEarly(bill, to_play, may_return=gm_table.seats_players(step.now)))


def cost_of_leaving(step: Step, table: Table, player_id: PlayerId) -> Chips:
    """At the close, for someone who leaves a GM table with this hand."""
    player = step.player(player_id)
    if table.deals_to(player_id):
        counted = replace(player.attendance, hands=player.attendance.hands + 1)
        player = replace(player, attendance=_played_for_bonus(step, counted, 1))
    return _bill(step, _on_leaving(step, table, player, to_the_end=False), player).chips


def bills(step: Step, *, hurried: bool = False) -> tuple[Bill, ...]:
    """If the day closed now, largest first. Whoever is playing at a GM table would have stayed to its end."""
    found = []
    for player in map(step.player, step.entrants):
        table, attendance = None if player.table is None else step.table(player.table), player.attendance
        if table and table.private is None:
            attendance = _on_leaving(step, table, player, to_the_end=True)
        found.append(_bill(step, replace(attendance, excused=True) if hurried else attendance, player))
    return tuple(sorted((bill for bill in found if bill.chips), key=lambda bill: -bill.chips))


def _bill(step: Step, attendance: Attendance, player: Player) -> Bill:
    dues, chips = today(step.game), step.bankroll(player)
    missed = 0 if dues is None or attendance.excused else max(dues.hands - max(attendance.hands, 0), 0)
    bonus = min(attendance.unearned, chips)
    return Bill(player.id, missed, min(missed * dues.price, chips - bonus) if dues else 0, bonus)


def collect(step: Step) -> tuple[Bill, ...]:
    """At the close, when no table has a hand running."""
    paid = bills(step)
    for bill in paid:
        _take_back(step, bill.player, bill.bonus)
        step.charge(bill.player, bill.dues, TransferReason.DUES)
        stats.add(step, bill.player, dues=bill.dues)
    for player in map(step.player, step.entrants):
        step.put(replace(player, attendance=Attendance()))
    return paid


def _on_leaving(step: Step, table: Table, player: Player, *, to_the_end: bool) -> Attendance:
    """Whoever has played as long as they could owes nothing, and has earned the bonus."""
    gm_table, seat, attendance = step.gm_table, table.seat_of(player.id), player.attendance
    if seat.away or not gm_table.daily_hands or (seat.missed_turns and not attendance.moved):
        return attendance
    over = gm_table.deals_no_more(step.now)
    has_played, alone_since = attendance.to_play < gm_table.daily_hands, gm_table.lonely_since
    if to_the_end or (has_played and (over or alone_since is not None or not seat.chips)):
        return _played_for_bonus(step, replace(attendance, excused=True), attendance.to_play)
    if alone_since is not None and step.now >= alone_since + _A_FAIR_WAIT:
        return replace(attendance, excused=True)
    return attendance


def _count(step: Step, table: Table, player_id: PlayerId) -> None:
    game, player = step.game, step.player(player_id)
    attendance = replace(player.attendance, hands=player.attendance.hands + 1)
    dues = today(game) if game.day.status is DayStatus.ANNOUNCED else as_set(game)
    if table.private is None:
        attendance = _played_for_bonus(step, attendance, 1)
    elif dues and attendance.hands == dues.hands and not attendance.excused:
        step.tell(player_id, DuesMet(dues.hands))
    step.put(replace(player, attendance=attendance))


def _played_for_bonus(step: Step, attendance: Attendance, hands: int) -> Attendance:
    if not attendance.to_play:
        return attendance
    to_play = attendance.to_play - hands
    earned = 0 if to_play else step.gm_table.bonus
    return replace(attendance, to_play=to_play, unearned=attendance.unearned - earned)


def _take_back_at_once(step: Step, player: PlayerId) -> None:
    """For the final, after which no day closes."""
    if unearned := step.player(player).attendance.unearned:
        _note(step, player, to_play=0, unearned=0)
        if chips := min(unearned, step.free_chips(player)):
            _take_back(step, player, chips)
            step.tell(player, BonusTakenBack(chips))


def _take_back(step: Step, player: PlayerId, chips: Chips) -> None:
    step.charge(player, chips, TransferReason.BONUS)
    stats.add(step, player, bonuses=-chips)


def _note(step: Step, player_id: PlayerId, **changes: int) -> None:
    player = step.player(player_id)
    step.put(replace(player, attendance=replace(player.attendance, **changes)))  # type: ignore[arg-type]
