"""A blitz for one person against computer players, with no group (C39)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine_service.rules.championship import settings
from engine_service.rules.events import Announced, Event, HandDealt, HandSettled
from engine_service.rules.poker.ranking import strength
from engine_service.rules.room import lobby
from engine_service.rules.room.step import AnyStep
from shared.model.commands import ANY_TABLE
from shared.model.finale import Regret, RegretKind
from shared.model.game import RetireReason, Skill
from shared.model.notices import HandOver, Lie, ShownHand
from shared.model.units import Chips, PlayerId

_RIVALS = 3
_MOST_REGRETS = 3


def begin(step: AnyStep, skill: Skill) -> None:
    """Its player follows the game, and so hears what a group would."""
    (player,) = step.game.gms
    chosen = settings.BLITZ.changed(step.game.settings, {**settings.SOLO, "computers": skill})
    step.put(replace(step.game, settings=chosen, solo=True, followers={player: ANY_TABLE}))
    lobby.join(step, player)
    lobby.add_robots(step, _RIVALS)
    lobby.start(step)


def regrets(events: Sequence[Event], player: PlayerId) -> tuple[Regret, ...]:
    """The hands that cost the player most, each with the choice that did it."""
    return tuple(sorted(_losses(events, player), key=lambda each: -each.chips)[:_MOST_REGRETS])


def _losses(events: Sequence[Event], player: PlayerId) -> Iterator[Regret]:
    stack: Chips = 0
    lies: Sequence[Lie] = ()
    for event in events:
        match event:
            case HandDealt():
                stack = dict(zip(event.players, event.stacks, strict=True)).get(player, 0)
            case HandSettled():
                lies = event.lies
            case Announced(HandOver() as result) if any(
                each.reason is RetireReason.QUIT for each in result.retirements
            ):
                return  # The stack that they gave up was not lost by a choice in the hand.
            case Announced(HandOver() as result) if stack > result.bankrolls.get(player, stack):
                kind, rival = _cause(result, lies, player)
                yield Regret(result.hand, kind, stack - result.bankrolls[player], rival)


def _cause(result: HandOver, lies: Sequence[Lie], player: PlayerId) -> tuple[RegretKind, PlayerId]:
    winner = max(result.wins, key=lambda win: (win.player != player, win.chips)).player
    own = next((each for each in result.shown if each.player == player), None)
    if own and own.real:
        return RegretKind.CAUGHT, own.accusers[0]
    if wronged := [each.player for each in result.shown if player in each.accusers and not each.real]:
        return RegretKind.ACCUSED_WRONGLY, wronged[0]
    if own is None:
        return RegretKind.FOLDED, winner
    stood = (lie for lie in lies if lie.won and not lie.caught and lie.player != player)
    if liars := [lie.player for lie in stood if not _had_it_anyway(lie, own, result)]:
        return RegretKind.BELIEVED, liars[0]
    return RegretKind.BEATEN, winner


def _had_it_anyway(lie: Lie, own: ShownHand, result: HandOver) -> bool:
    """Whether the liar's real cards would have won too. In high/low that is left open."""
    held = strength((*own.shown.cards, *own.open, *result.board))
    return own.shown.side is None and strength((*lie.real.cards, *lie.open)) > held
