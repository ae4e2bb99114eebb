"""The record that is published when a game ends (P12, F2), made from its journal."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from engine_service.rules.dice import Dice
from engine_service.rules.events import Announced, DiceStirred, Event, HandDealt, LotDrawn
from engine_service.rules.tournament import decks
from shared.model.game import Format
from shared.model.notices import DecksSealed, RaceHandPlayed
from shared.model.record import (
    RESTORE,
    Record,
    Recorded,
    RecordedDeal,
    RecordedHand,
    RecordedLine,
    RecordedList,
    RecordedLot,
)
from shared.model.units import PlayerId

KINDS = ("stirred", "lot_drawn", "hand_dealt", "race_hand", "decks_sealed")
"""Of the events that it is made from."""


def make(
    game_format: Format,
    seed: str,
    names: Mapping[PlayerId, str],
    events: Iterable[Event],
    archives: Mapping[int, str] = MappingProxyType({}),
) -> Record:
    """The cards and lots are those that the journal says were drawn. They are not worked out again."""
    dice, lines = Dice(seed), 0
    log: list[Recorded] = []
    lots: list[RecordedLot] = []
    for event in events:
        match event:
            case DiceStirred():
                dice, lines = dice.stirred(event.line), lines + 1
                log.append(RecordedLine(event.line, dice.salt))
            case LotDrawn():
                among, drawn = _spaced(event.among), _spaced(event.drawn)
                lots.append(RecordedLot(event.label, lines, event.method, among, drawn))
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
    return Record(
        "liarpoker 1",
        game_format,
        dice.commitment,
        seed,
        hands,
        dict(names),
        tuple(log),
        password=decks.password(dice) if archives else None,
        later_passwords=later_passwords(dice, log) if archives else (),
        lots=tuple(lots),
    )


def restores(log: Iterable[Recorded]) -> list[RecordedLine]:
    return [entry for entry in log if isinstance(entry, RecordedLine) and entry.line.startswith(RESTORE)]


def later_passwords(dice: Dice, log: Iterable[Recorded]) -> tuple[str, ...]:
    return tuple(decks.password(dice, each.salt) for each in restores(log))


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
