"""Leaving the game, and its end (C27-C29)."""

from collections.abc import Iterable
from dataclasses import replace

from engine_service.rules.championship import seats
from engine_service.rules.championship.standings import standings
from engine_service.rules.championship.state import Table
from engine_service.rules.championship.step import Step
from engine_service.rules.ledger import HOUSE, Reason, bankroll_of, pot_at
from shared.model.game import RetireReason, Status
from shared.model.notices import GameOver, Retirement
from shared.model.units import PlayerId
from shared.model.views import Win


def retire(step: Step, lowest_first: Iterable[tuple[PlayerId, RetireReason]]) -> tuple[Retirement, ...]:
    """Nobody retires as the last player left. Call `crown` once these have been announced."""
    retirements = []
    for player, reason in lowest_first:
        if step.game.left == 1:
            break
        retirements.append(Retirement(player, step.game.left, reason))
        seats.stand_up(step, player)
        step.transfer(bankroll_of(player), HOUSE, step.player(player).chips, Reason.RETIREMENT)
        step.put(replace(step.player(player), retired=step.game.retired, leaving_game=None))
        step.put(replace(step.game, retired=step.game.retired + 1))
    return tuple(retirements)


def crown(step: Step) -> None:
    """Ends the game if one player is left."""
    if step.game.left == 1:
        end(step, Status.FINISHED)


def give_back(step: Step, table: Table) -> tuple[Win, ...]:
    """All that was put into the table's running hand, if it has one."""
    put_in = zip(table.play.players, table.play.hand.betting.put_in, strict=True) if table.play else ()
    returned = tuple(Win(player, chips) for player, chips in put_in if chips)
    for each in returned:
        step.transfer(pot_at(table.id), bankroll_of(each.player), each.chips, Reason.RETURN)
    return returned


def end(step: Step, status: Status) -> None:
    """Hands that are still running give their chips back. The seed is published."""
    day = replace(step.game.day, plans=(), pick=None, next_at=None)
    step.put(replace(step.game, status=status, day=day, stop=None, quiet_at=None))
    step.put(replace(step.game, private_hands=0, jackpot_hands={}))
    for table in list(step.tables.values()):
        give_back(step, table)
        seats.close_table(step, table.id)
    places = standings(step) if status is Status.FINISHED else ()
    over = GameOver(places, step.game.dice.seed, step.game.dice.commitment)
    step.announce(over, also_to=[champion.player for champion in places[:1]])
    step.redraw_game()
