"""Who stands where, and leaving a tournament (H9)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine_service.rules.events import Announced, Event
from engine_service.rules.room import ending
from engine_service.rules.tournament import seating
from engine_service.rules.tournament.state import Player, Step
from shared.model.game import RetireReason
from shared.model.notices import LevelBegan, Retirement
from shared.model.units import Chips, PlayerId
from shared.model.views import Standing


def standings(step: Step) -> tuple[Standing, ...]:
    """Survivors go by chips, and the rest by who lasted longer. Equals share a place."""

    def merit(player: Player) -> tuple[bool, Chips, tuple[int, Chips]]:
        return player.retired is None, step.bankroll(player), player.fell or (0, 0)

    order = sorted(step.players.values(), key=lambda player: (merit(player), -player.entry), reverse=True)
    merits = [merit(player) for player in order]
    return tuple(standing(step, merits.index(merit(player)) + 1, player) for player in order)


def standing(step: Step, position: int, player: Player) -> Standing:
    return Standing(position, player.id, step.bankroll(player), retired=player.retired is not None)


def note_fall(step: Step, began_with: Mapping[PlayerId, Chips]) -> None:
    """These players go down together."""
    step.put(replace(step.game, falls=step.game.falls + 1))
    for player, chips in began_with.items():
        step.put(replace(step.player(player), fell=(step.game.falls, chips)))


def retire(step: Step, reasons: Mapping[PlayerId, RetireReason]) -> tuple[Retirement, ...]:
    """For players whose fall has been noted. Nobody retires as the last player left."""
    retired = []
    for player in sorted(reasons, key=lambda each: step.player(each).fell or (0, 0)):
        if step.game.left == 1:
            step.put(replace(step.player(player), fell=None, leaving_game=None))
            break
        seating.stand_up(step, player)
        retired.append(ending.retire(step, player, reasons[player]))
    places = {each.player: each.position for each in standings(step)} if retired else {}
    if retired:
        step.redraw_game()
    return tuple(replace(each, place=places[each.player]) for each in retired)


def closes(events: Sequence[Event]) -> list[tuple[Standing, ...]]:
    return [e.news.standings for e in events if isinstance(e, Announced) and isinstance(e.news, LevelBegan)]
