"""The record that is published when a game ends (P12, F2), made from its journal."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from engine_service.rules.dice import Dice
from engine_service.rules.events import Announced, Event, HandDealt, Stirred
from engine_service.rules.tournament import decks
from shared.model.game import Format
from shared.model.notices import DecksSealed, RaceHandPlayed
from shared.model.record import Record, Recorded, RecordedDeal, RecordedHand, RecordedLine, RecordedList
from shared.model.units import PlayerId

KINDS = ("stirred", "hand_dealt", "race_hand", "decks_sealed")
"""Of the events that it is made from."""


def make(
    game_format: Format,
    seed: str,
    names: Mapping[PlayerId, str],
    events: Iterable[Event],
    archives: Mapping[int, str] = MappingProxyType({}),
) -> Record:
    """The cards are those that the journal says were dealt. They are not worked out again."""
    dice = Dice(seed)
    log: list[Recorded] = []
    for event in events:
        match event:
            case Stirred():
                dice = dice.stirred(event.line)
                log.append(RecordedLine(event.line, dice.salt))
            case HandDealt():
                log.append(_dealt(event, from_a_deck=game_format.is_tournament))
            case Announced(news=RaceHandPlayed() as hand):
                log.append(
                    RecordedDeal(
                        hand.deck, tuple(hand.cards), _each(hand.cards), _spaced(hand.board), None, None
                    )
                )
            case Announced(news=DecksSealed() as sealed):
                log.append(RecordedList(sealed.first, sealed.last, sealed.sha256, archives[sealed.first]))
    hands = sum(isinstance(entry, RecordedHand | RecordedDeal) for entry in log)
    password = decks.password(dice) if archives else None
    return Record("liarpoker 1", game_format, dice.commitment, seed, hands, dict(names), tuple(log), password)


def _dealt(hand: HandDealt, *, from_a_deck: bool) -> Recorded:
    cards, board = _each(dict(zip(hand.players, hand.deal.own, strict=True))), _spaced(hand.deal.shared)
    if not from_a_deck:
        return RecordedHand(hand.hand, hand.variant, cards, board)
    numbers = (_each(hand.picks.own), _spaced(hand.picks.board)) if hand.picks else (None, None)
    return RecordedDeal(hand.hand, hand.players, cards, board, *numbers)


def _each(held: Mapping[PlayerId, Sequence[object]]) -> dict[PlayerId, str]:
    return {player: _spaced(items) for player, items in held.items()}


def _spaced(items: Sequence[object]) -> str:
    return " ".join(map(str, items))
