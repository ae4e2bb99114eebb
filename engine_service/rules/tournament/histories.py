"""A finished tournament's hands, from its journal to PHH."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from engine_service.rules.events import Acted, Announced, Event, HandDealt
from engine_service.rules.signals import BrokenInvariant
from engine_service.rules.tournament import phh
from shared.model.betting import Deed
from shared.model.notices import HandOver
from shared.model.units import PlayerId


def write(title: str, names: Mapping[PlayerId, str], events: Iterable[Event]) -> str:
    """Void hands are left out."""
    return phh.write_hands(sorted(_hands(title, names, events), key=lambda hand: hand.header.hand or 0))


def _hands(title: str, names: Mapping[PlayerId, str], events: Iterable[Event]) -> Iterator[phh.Record]:
    deals: dict[int, HandDealt] = {}
    deeds: dict[int, list[Deed]] = defaultdict(list)
    for event in events:
        match event:
            case HandDealt():
                deals[event.hand] = event
            case Acted():
                deeds[event.hand].append(event.deed)
            case Announced(news=HandOver() as result):
                if (dealt := deals.pop(result.hand)).limit is None:
                    raise BrokenInvariant(f"hand {result.hand} has no limit")
                yield phh.Record(
                    names=tuple(names.get(each) or _unnamed(each) for each in dealt.players),
                    seats=dealt.seats,
                    stacks=dealt.stacks,
                    stakes=dealt.stakes,
                    limit=dealt.limit,
                    deal=dealt.deal,
                    deeds=tuple(deeds.pop(result.hand, ())),
                    shown=tuple(dealt.players.index(hand.player) for hand in result.shown),
                    header=phh.Header(title or None, dealt.hand, dealt.day, dealt.table, started=dealt.at),
                )


def _unnamed(player: PlayerId) -> str:
    return f"Computer {-player}" if player < 0 else f"Player {player}"
