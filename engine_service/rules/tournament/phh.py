"""Writes finished hands of no-limit hold'em in PHH, the open hand-history format, which is TOML.

Every hidden card is written, so this is for a game that is over (P10).
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time
from itertools import accumulate
from typing import TypeAlias

from engine_service.rules.events import Acted, Announced, Event, HandDealt
from engine_service.rules.poker.betting import Position, Stakes
from engine_service.rules.poker.hand import Deal, Hand, act, start
from engine_service.rules.poker.limits import Limit
from engine_service.rules.poker.pots import award
from engine_service.rules.poker.ranking import strength
from engine_service.rules.poker.variants import HOLDEM
from engine_service.rules.tournament.positions import SeatNumber
from shared.model.betting import Move, PlayedMove
from shared.model.notices import HandOver
from shared.model.units import Chips, PlayerId, TableId, Time

_Value: TypeAlias = str | int | time | tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Header:
    """What is None is left out."""

    event: str | None = None
    hand: int | None = None
    level: int | None = None
    table: TableId | None = None
    started: Time | None = None


@dataclass(frozen=True, slots=True)
class PhhHand:
    """A hand under H2's betting. Names, seats and stacks go from the left of the button."""

    names: tuple[str, ...]
    seats: tuple[SeatNumber, ...]
    stacks: tuple[Chips, ...]
    """Before the blinds."""
    stakes: Stakes
    limit: Limit
    deal: Deal
    deeds: tuple[PlayedMove, ...]
    shown: tuple[Position, ...]
    """In the order of showing. Anyone else at the showdown mucks."""
    header: Header = Header()


def write_hand(record: PhhHand) -> str:
    """The text of a `.phh` file."""
    fields = _fields(record) | _header(record.header)
    return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items() if value is not None)


def write_hands(records: Iterable[PhhHand]) -> str:
    """The text of a `.phhs` file, whose hands are headed [1], [2] and so on."""
    return "\n".join(f"[{number}]\n{write_hand(record)}" for number, record in enumerate(records, start=1))


def _fields(record: PhhHand) -> dict[str, _Value | None]:
    stakes = record.stakes
    dealt = start(HOLDEM, record.deal, record.stacks, stakes, record.limit)
    moments = list(accumulate(record.deeds, act, initial=dealt))
    if not moments[-1].betting_over:
        raise ValueError("the hand is not over")
    # PHH lists the small blind first, and of two players that is the second.
    step = -1 if len(record.stacks) == 2 else 1
    return {
        "variant": "NT",
        "ante_trimming_status": not stakes.dead_antes,
        "antes": stakes.antes[::step],
        "blinds_or_straddles": stakes.blinds[::step],
        "min_bet": record.limit.min_bet,
        "_min_pot_percent": record.limit.min_pot_percent or None,
        "starting_stacks": record.stacks,
        "actions": tuple(_actions(record, moments)),
        "finishing_stacks": _finishing_stacks(moments[-1]),
        "players": record.names,
        "seats": record.seats,
    }


def _header(header: Header) -> dict[str, _Value | None]:
    fields: dict[str, _Value | None] = {
        "event": header.event,
        "hand": header.hand,
        "level": header.level,
        "table": header.table,
    }
    if header.started is not None:
        at = datetime.fromtimestamp(int(header.started), UTC)
        fields |= {"year": at.year, "month": at.month, "day": at.day, "time": at.time(), "time_zone": "UTC"}
    return fields


def _actions(record: PhhHand, moments: Sequence[Hand]) -> Iterator[str]:
    """`moments` is the hand before each deed, and after the last."""
    for position, cards in enumerate(record.deal.own):
        yield f"d dh {_player(position)} {''.join(cards)}"
    street = 0
    for hand, deed in zip(moments, record.deeds, strict=False):
        yield from _board(record.deal, street, hand.street)
        street = hand.street
        if hand.turn is not None:
            yield f"{_player(hand.turn)} {_verb(deed)}"
    # Hands that are all-in are turned up before the rest of the board (H2).
    yield from _showdown(record, moments[-1].betting.live)
    yield from _board(record.deal, street, moments[-1].street)


def _verb(deed: PlayedMove) -> str:
    if deed.move is Move.FOLD:
        return "f"
    return "cc" if deed.move in (Move.CHECK, Move.CALL) else f"cbr {deed.total}"


def _board(deal: Deal, dealt: int, due: int) -> Iterator[str]:
    for street in range(dealt, due):
        yield f"d db {''.join(deal.shared[HOLDEM.shared_by(street) : HOLDEM.shared_by(street + 1)])}"


def _showdown(record: PhhHand, live: Sequence[Position]) -> Iterator[str]:
    if len(live) > 1:
        yield from (f"{_player(p)} sm {''.join(record.deal.own[p])}" for p in record.shown)
        yield from (f"{_player(p)} sm" for p in live if p not in record.shown)


def _finishing_stacks(hand: Hand) -> tuple[Chips, ...]:
    won = award(hand.pots, {p: strength(hand.hidden(p) + hand.board) for p in hand.betting.live})
    return tuple(stack + won.get(position, 0) for position, stack in enumerate(hand.betting.stacks))


def _player(position: Position) -> str:
    return f"p{position + 1}"


def _toml(value: _Value) -> str:
    r"""These values are written in TOML as in JSON, except that TOML also escapes the delete character.

    >>> print(_toml(('A "B"\n', "幸\x7f", 7)))
    ["A \"B\"\n", "幸\u007f", 7]
    """
    if isinstance(value, time):
        return value.isoformat()
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def write_journal(title: str, names: Mapping[PlayerId, str], events: Iterable[Event]) -> str:
    """Void hands are left out."""
    return write_hands(sorted(_hands(title, names, events), key=lambda hand: hand.header.hand or 0))


def _hands(title: str, names: Mapping[PlayerId, str], events: Iterable[Event]) -> Iterator[PhhHand]:
    deals: dict[int, HandDealt] = {}
    deeds: dict[int, list[PlayedMove]] = defaultdict(list)
    for event in events:
        match event:
            case HandDealt():
                deals[event.hand] = event
            case Acted():
                deeds[event.hand].append(event.deed)
            case Announced(news=HandOver() as result):
                dealt = deals.pop(result.hand)
                yield PhhHand(
                    names=tuple(names.get(each) or _unnamed(each) for each in dealt.players),
                    seats=dealt.seats,
                    stacks=dealt.stacks,
                    stakes=dealt.stakes,
                    limit=dealt.limit,
                    deal=dealt.deal,
                    deeds=tuple(deeds.pop(result.hand, ())),
                    shown=tuple(dealt.players.index(hand.player) for hand in result.shown),
                    header=Header(title or None, dealt.hand, dealt.period, dealt.table, started=dealt.at),
                )


def _unnamed(player: PlayerId) -> str:
    return f"Computer {-player}" if player < 0 else f"Player {player}"
