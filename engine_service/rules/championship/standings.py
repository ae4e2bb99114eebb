"""Who stands where (C27, C28)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby

from engine_service.rules.championship.state import Player, Step
from engine_service.rules.dice import Dice
from engine_service.rules.events import LotDrawn
from shared.model.record import LotMethod
from shared.model.units import Chips, PlayerId
from shared.model.views import Bill, Standing


def ranked(step: Step, after: Iterable[Bill] = ()) -> list[Player]:
    """Those still in, best first: by chips, then by hands played, then by lot."""
    left = [player for player in step.players.values() if player.retired is None]
    charges = {bill.player: bill.chips for bill in after}
    lots = _lots(step.game.dice, _tie(step), tuple(player.id for player in left))

    def merit_and_lot(player: Player) -> tuple[Chips, int, int]:
        chips, hands = _merit(step, player)
        return chips - charges.get(player.id, 0), hands, lots[player.id]

    return sorted(left, key=merit_and_lot, reverse=True)


def record_ties(step: Step, best_first: Sequence[Player]) -> None:
    """For when the standings decide something. Merely showing them draws no lot."""
    for _, equals in groupby(reversed(best_first), key=partial(_merit, step)):
        if len(tied := tuple(player.id for player in equals)) > 1:
            step.record(LotDrawn(LotMethod.ORDER, _tie(step), tuple(sorted(tied)), tied))


def _merit(step: Step, player: Player) -> tuple[Chips, int]:
    return step.bankroll(player), player.hands


@lru_cache(maxsize=1024)
def _lots(dice: Dice, tie: str, players: tuple[PlayerId, ...]) -> Mapping[PlayerId, int]:
    """They stay the same all day, and every view of the game needs them."""
    return {player: dice.number(f"{tie}/{player}") for player in players}


def _tie(step: Step) -> str:
    return f"lot/{step.game.day.number}"


def standings(step: Step) -> tuple[Standing, ...]:
    """Everyone, the retired by their places."""
    retired = [player for player in step.players.values() if player.retired is not None]
    order = ranked(step) + sorted(retired, key=lambda player: player.retired or 0, reverse=True)

    def standing(position: int, player: Player) -> Standing:
        chips, out = step.bankroll(player), player.retired is not None
        return Standing(
            position, player.id, chips, retired=out, gain=0 if out else chips - player.closed_with
        )

    return tuple(standing(position, player) for position, player in enumerate(order, start=1))


def note_falls(step: Step, lowest_first: Iterable[PlayerId]) -> None:
    """Numbers the falls below the minimum bet, and forgets those that are made good."""
    for player in map(step.player, lowest_first):
        if step.bankroll(player) >= step.game.day.min_bet:
            if player.short_since is not None:
                step.put(replace(player, short_since=None))
        elif player.short_since is None:
            step.put(replace(player, short_since=step.game.falls))
            step.put(replace(step.game, falls=step.game.falls + 1))


def note_everyones_falls(step: Step) -> None:
    order, min_bet = ranked(step), step.game.day.min_bet
    record_ties(step, [each for each in order if each.short_since is None and step.bankroll(each) < min_bet])
    note_falls(step, [player.id for player in reversed(order)])
