"""A GM table from its opening to its end, and the bonus (C19, C20, C32)."""

from dataclasses import replace

from engine_service.rules.championship import seats
from engine_service.rules.championship.calendar import HIGHEST_MIN_BET
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.standings import note_falls, ranked
from engine_service.rules.championship.state import Plan, Sitting
from engine_service.rules.championship.step import Step
from engine_service.rules.ledger import HOUSE, Reason, bankroll_of
from engine_service.rules.poker.variants import VARIANTS
from shared.model.game import RetireReason
from shared.model.notices import BonusPaid, MinBetRaised, Retired, SittingOpened
from shared.model.units import MINUTE, PlayerId, Time, is_robot

LONELY = 15 * MINUTE
"""How long a GM table waits without two players."""


def open_sitting(step: Step, plan: Plan) -> None:
    game, settings = step.game, step.game.settings
    compulsory = plan.final or game.blitz
    length = None if plan.final else settings.gm_table_length
    sitting = Sitting(
        number=game.sittings + 1,
        variant=list(VARIANTS)[game.sittings % len(VARIANTS)],
        compulsory=compulsory,
        bonus=settings.bonus.chips(game.day.min_bet),
        sizes={},
        ends_at=None if length is None else step.now + length,
        seating_ends_at=None if length is None else step.now + length * 3 / 4,
        level_at=step.now + settings.final_level if plan.final else None,
    )
    step.put(replace(game, sitting=sitting, sittings=sitting.number))
    step.announce(SittingOpened(sitting.variant, sitting.bonus, length, settings.final_level, compulsory))

    # Computer players never miss a bonus.
    coming = [p.id for p in ranked(step) if compulsory or is_robot(p.id) or p.id in plan.signed_up]
    for player in coming:
        pay_bonus(step, player)
    broke = [player for player in coming if not step.player(player).chips]
    _draw_seats(step, [player for player in coming if player not in broke])
    if plan.final:
        broke.sort(key=lambda player: step.player(player).short_since or 0)
        for retirement in retire(step, [(player, RetireReason.BROKE) for player in broke]):
            step.announce(Retired(retirement), also_to=[retirement.player])
        crown(step)


def pay_bonus(step: Step, player: PlayerId) -> None:
    sitting = step.sitting
    if step.player(player).bonus_sitting == sitting.number:
        return
    step.put(replace(step.player(player), bonus_sitting=sitting.number, hands_owed=None))
    if sitting.bonus:
        step.transfer(HOUSE, bankroll_of(player), sitting.bonus, Reason.BONUS)
        note_falls(step, [player])
        step.tell(player, BonusPaid(sitting.bonus, step.player(player).chips))


def end_sitting(step: Step) -> None:
    """No new hand starts. A table with a running hand closes after it."""
    step.put(replace(step.sitting, closing=True))
    for table in list(step.tables.values()):
        if table.play is None:
            seats.close_table(step, table.id)


def deadline(sitting: Sitting) -> Time | None:
    if sitting.closing:
        return None
    lonely_at = None if sitting.lonely_since is None else sitting.lonely_since + LONELY
    return min(at for at in (sitting.ends_at, sitting.level_at, lonely_at) if at is not None)


def on_deadline(step: Step) -> None:
    sitting, day = step.sitting, step.game.day
    if sitting.level_at is None or step.now < sitting.level_at:
        end_sitting(step)
        return
    step.put(replace(sitting, level_at=step.now + step.game.settings.final_level))
    step.put(replace(day, min_bet=min(2 * day.min_bet, HIGHEST_MIN_BET)))
    step.announce(MinBetRaised(step.game.day.min_bet))


def _draw_seats(step: Step, players: list[PlayerId]) -> None:
    tables = [seats.open_table(step) for _ in range(seats.tables_for(len(players)))]
    label = f"sitting/{step.sitting.number}/draw"
    drawn = sorted(players, key=lambda player: step.game.dice.number(f"{label}/{player}"))
    for index, player in enumerate(drawn):
        seats.seat(step, player, tables[index % len(tables)], owes_blind=False)
