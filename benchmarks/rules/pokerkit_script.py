"""A recorded hand as bare calls on PokerKit, so that its time holds no parsing and no repairing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import pokerkit
from pokerkit import HandHistory, Operation, Poker, State

from liarpoker.replay.phh import Fields

Call: TypeAlias = tuple[Callable[..., object], tuple[object, ...]]

_PLAYED = ("ante_trimming_status", "variant", *HandHistory.required_field_names["NT"])


@dataclass(frozen=True, slots=True)
class Script:
    game: Poker
    stacks: tuple[int | Decimal, ...]
    calls: tuple[Call, ...]


def rehearse(fields: Fields) -> Script:
    """Has PokerKit read and play the hand once, and notes what it did. Raises `ValueError` if it cannot."""
    played: dict[str, Any] = {name: fields[name] for name in _PLAYED if name in fields}
    history = HandHistory(**played)
    *_, state = history
    return Script(history.create_game(), tuple(history.starting_stacks), tuple(_calls(state.operations)))


def perform(script: Script) -> list[int | Decimal]:
    """The stacks after the hand."""
    state = script.game(script.stacks, len(script.stacks))
    for method, arguments in script.calls:
        method(state, *arguments)
    return state.stacks


def _calls(operations: Iterable[Operation]) -> Iterator[Call]:
    """PokerKit does the rest by itself: antes, blinds, collecting the bets and awarding the pots."""
    for operation in operations:
        match operation:
            case pokerkit.HoleDealing(player_index=player, cards=cards):
                yield State.deal_hole, (cards, player)
            case pokerkit.CardBurning(card=card):
                yield State.burn_card, (card,)
            case pokerkit.BoardDealing(cards=cards):
                yield State.deal_board, (cards,)
            case pokerkit.Folding():
                yield State.fold, ()
            case pokerkit.CheckingOrCalling():
                yield State.check_or_call, ()
            case pokerkit.CompletionBettingOrRaisingTo(amount=amount):
                yield State.complete_bet_or_raise_to, (amount,)
            case pokerkit.HoleCardsShowingOrMucking(player_index=player, hole_cards=cards):
                yield State.show_or_muck_hole_cards, (cards or False, player)
