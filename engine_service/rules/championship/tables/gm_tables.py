"""A GM table from its opening to its end, and the bonus (C19, C20, C32)."""

from dataclasses import replace

from engine_service.rules.calendar import HIGHEST_MIN_BET
from engine_service.rules.championship import dues, game_time
from engine_service.rules.championship.days import timetable
from engine_service.rules.championship.hand.verdict import JackpotRules
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.standings import note_falls, ranked
from engine_service.rules.championship.state import DayStatus, GmTable, Step, TablePlan
from engine_service.rules.championship.tables import seating
from engine_service.rules.exceptions import Refused
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of
from engine_service.rules.room import ending, stats
from shared.model.game import RetireReason
from shared.model.notices import BonusPaid, GmTableOpened, MinBetChanged, TableTimeUp
from shared.model.refusals import Code
from shared.model.units import MINUTE, PlayerId, Seconds, Time, is_robot

LONELY = 15 * MINUTE
"""How long a GM table waits without two players."""
_WORTH_A_LAST_CALL = 20 * MINUTE


def begin(step: Step, plan: TablePlan) -> None:
    game, settings = step.game, step.game.settings
    compulsory = plan.final or game.blitz
    length = None if plan.final else game_time.table_length(step)
    (variant,) = timetable.variants(game, [plan])
    gm_table = GmTable(
        number=game.gm_tables + 1,
        variant=variant,
        compulsory=compulsory,
        bonus=settings.bonus.chips(game.day.min_bet),
        sizes={},
        ends_at=None if length is None else step.now + length,
        seating_ends_at=None if length is None else step.now + length * 3 / 4,
        level_at=step.now + settings.final_level if plan.final else None,
        last_call_owed=not compulsory and settings.gm_table_length >= _WORTH_A_LAST_CALL,
        daily_hands=settings.daily_hands,
    )
    turns = game.variant_turns + plan.takes_a_turn
    step.put(replace(game, gm_table=gm_table, gm_tables=gm_table.number, variant_turns=turns))
    jackpots = JackpotRules.of(settings, game.day.min_bet, private=False)
    step.announce(
        GmTableOpened(
            variant,
            gm_table.bonus,
            None if length is None else _as_told(length, settings.gm_table_length),
            settings.final_level,
            compulsory,
            jackpots.win,
            jackpots.bad_beat,
        )
    )

    # Computer players never miss a bonus.
    coming = [p.id for p in ranked(step) if compulsory or is_robot(p.id) or p.id in plan.signed_up]
    here = [player for player in coming if not call_if_playing(step, player)]
    for player in here:
        seating.leave_seat(step, player)
        pay_bonus(step, player)
    broke = [player for player in here if not step.bankroll(step.player(player))]
    _draw_seats(step, [player for player in here if player not in broke])
    if plan.final:
        _retire_broke(step, sorted(broke, key=lambda player: step.player(player).short_since or 0))
        crown(step)


def _as_told(length: Seconds, usual: int) -> int:
    return usual if length == usual else max(round(length / MINUTE), 1) * MINUTE


def call_if_playing(step: Step, player: PlayerId) -> bool:
    """A private hand is finished first (C21). Returns whether they are in one."""
    if playing := step.hand_of(player) is not None:
        step.put(replace(step.player(player), called=True))
    return playing


def answer_call(step: Step, player: PlayerId) -> None:
    """Their private hand is over. They had asked in time, so the close of seating does not keep them out."""
    seating.leave_seat(step, player)
    if (gm_table := step.game.gm_table) is None or gm_table.closing:
        return
    pay_bonus(step, player)
    if step.bankroll(step.player(player)):
        take_seat(step, player)
    elif gm_table.final:
        _retire_broke(step, [player])


def take_seat(step: Step, player: PlayerId, number: int | None = None) -> None:
    pay_bonus(step, player)
    if not step.bankroll(step.player(player)):
        raise Refused(Code.NO_CHIPS)
    table = step.table(seating.smallest_table(step))
    late = any(step.table(each).button is not None for each in step.gm_table.sizes)
    if not seating.free_seats(table):
        table = step.table(seating.open_table(step))
    seating.seat(step, player, table.id, seating.checked(table, number), owes_blind=late)


def pay_bonus(step: Step, player: PlayerId) -> None:
    gm_table = step.gm_table
    if step.player(player).bonus_gm_table == gm_table.number:
        return
    has_had_it = _has_had_todays_bonus(step, player)
    step.put(
        replace(
            step.player(player),
            bonus_gm_table=gm_table.number,
            hands_owed=0 if has_had_it else None,
            bonus_day=step.game.day.number,
        )
    )
    if has_had_it:
        return
    stats.add(step, player, bonuses=gm_table.bonus)
    dues.lend_bonus(step, player)
    if gm_table.bonus:
        step.transfer(HOUSE, bankroll_of(player), gm_table.bonus, TransferReason.BONUS)
        note_falls(step, [player])
        step.tell(player, BonusPaid(gm_table.bonus, step.player(player).net_chips, gm_table.daily_hands))


def _has_had_todays_bonus(step: Step, player: PlayerId) -> bool:
    return step.game.settings.one_bonus and step.player(player).bonus_day == step.game.day.number


def has_bonus_to_come(step: Step, player: PlayerId) -> bool:
    """Before a day next closes."""
    game, day = step.game, step.game.day
    if day.status is not DayStatus.CLOSED and _has_had_todays_bonus(step, player):
        return False
    if (
        (now := game.gm_table)
        and now.bonus
        and now.seats_players(step.now)
        and step.player(player).bonus_gm_table != now.number
    ):
        return True
    has_table = bool(day.plans) or day.status is DayStatus.CLOSED or not (day.is_planned or day.hurried)
    return has_table and game.settings.bonus.size > 0


def end(step: Step) -> None:
    """No new hand starts. A table with a running hand closes after it."""
    step.put(replace(step.gm_table, closing=True))
    for table in list(step.gm_table.sizes):
        if step.table(table).play is None:
            seating.close_table(step, table)


def deadline(gm_table: GmTable) -> Time | None:
    if gm_table.closing:
        return None
    lonely_at = (
        None if gm_table.lonely_since is None or gm_table.compulsory else gm_table.lonely_since + LONELY
    )
    return min(at for at in (gm_table.ends_at, gm_table.level_at, lonely_at) if at is not None)


def on_deadline(step: Step) -> None:
    gm_table, day = step.gm_table, step.game.day
    if gm_table.level_at is None or step.now < gm_table.level_at:
        if any(step.table(table).play for table in gm_table.sizes):
            step.announce(TableTimeUp())
        end(step)
        return
    step.put(replace(gm_table, level_at=step.now + step.game.settings.final_level))
    step.put(replace(day, min_bet=min(2 * day.min_bet, HIGHEST_MIN_BET)))
    step.announce(MinBetChanged(step.game.day.min_bet))


def _retire_broke(step: Step, lowest_first: list[PlayerId]) -> None:
    ending.announce(step, retire(step, [(player, RetireReason.BROKE) for player in lowest_first]))


def _draw_seats(step: Step, players: list[PlayerId]) -> None:
    opened = [seating.open_table(step) for _ in range(seating.tables_for(len(players)))]
    label = f"sitting/{step.gm_table.number}/draw"  # Published records depend on this label.
    for index, player in enumerate(step.lots.ordered(label, players)):
        seating.seat(step, player, opened[index % len(opened)], owes_blind=False)
