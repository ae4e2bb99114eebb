"""The end of a player's game, and of the whole game."""

from collections.abc import Iterable
from dataclasses import replace

from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of, pot_at
from engine_service.rules.room.state import Table
from engine_service.rules.room.step import AnyStep
from shared.model.game import RetireReason, Status
from shared.model.notices import GameOver, Retired, Retirement
from shared.model.units import PlayerId
from shared.model.views import Win


def retire(step: AnyStep, player: PlayerId, reason: RetireReason) -> Retirement:
    """They take the lowest place that is free, and their chips go to the house."""
    if step.player(player).table is not None or step.player(player).stakes:
        raise BrokenInvariant(f"player {player} retires from a seat, or with a stake")
    retirement = Retirement(player, step.game.left, reason)
    step.transfer(bankroll_of(player), HOUSE, step.player(player).chips, TransferReason.RETIREMENT)
    removed = reason is RetireReason.REMOVED
    step.put(replace(step.player(player), retired=step.game.retired, leaving_game=None, was_removed=removed))
    step.put(replace(step.game, retired=step.game.retired + 1))
    return retirement


def announce(step: AnyStep, retirements: Iterable[Retirement]) -> None:
    """For those that no hand's result or day's close tells of."""
    for retirement in retirements:
        step.announce(Retired(retirement), also_to=[retirement.player])


def give_back(step: AnyStep, table: Table) -> tuple[Win, ...]:
    """All that was put into the table's running hand, if it has one."""
    put_in = zip(table.play.players, table.play.hand.betting.put_in, strict=True) if table.play else ()
    returned = tuple(Win(player, chips) for player, chips in put_in if chips)
    for each in returned:
        step.transfer(pot_at(table.id), bankroll_of(each.player), each.chips, TransferReason.RETURN)
    return returned


def end(step: AnyStep, status: Status) -> None:
    """Hands that are still running give their chips back. The seed is published."""
    step.put(replace(step.game, status=status, starts_at=None, stop=None, quiet_at=None))
    for table in list(step.tables.values()):
        give_back(step, table)
    over = step.rules.wind_up(step, GameOver((), step.game.dice.seed, step.game.dice.commitment))
    places = step.rules.standings(step) if status is Status.FINISHED else ()
    step.announce(replace(over, places=places), also_to=step.players)
    step.redraw_game()
