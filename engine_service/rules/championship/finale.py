"""What a championship is remembered by: its lies, its awards, and every bankroll by day (C29)."""

from collections.abc import Callable, Iterator, Sequence

from engine_service.rules.events import Announced, Event, HandSettled
from shared.model.finale import Award, Finale, Honour
from shared.model.history import Stats
from shared.model.notices import DayClosed, Lie
from shared.model.record import Record
from shared.model.units import Chips, PlayerId

_SAINTLY = 3
"""The fewest showdowns at which never lying is a feat."""


def make(
    events: Sequence[Event], players: Sequence[Stats], start_chips: Chips, last_day: int, record: Record
) -> Finale:
    lies = tuple(lie for event in events if isinstance(event, HandSettled) for lie in event.lies)
    closes = [e.news for e in events if isinstance(e, Announced) and isinstance(e.news, DayClosed)]
    days = [{each.player: each.chips for each in close.standings} for close in closes]
    if len(days) < last_day:
        left = (each.standing for each in players if not each.standing.retired)
        days.append({each.player: each.chips for each in left})

    def course(player: PlayerId) -> tuple[Chips, ...]:
        held = [day[player] for day in days if player in day]
        return (start_chips, *held, 0)[: len(days) + 1]

    bankrolls = {each.standing.player: course(each.standing.player) for each in players}
    return Finale(lies, tuple(_awards(lies, players)), bankrolls, record)


def _awards(lies: Sequence[Lie], players: Sequence[Stats]) -> Iterator[Award]:
    """A tie goes to whoever placed higher."""
    stood = [lie for lie in lies if not lie.caught]
    if stood:
        boldest = min(stood, key=lambda lie: (lie.odds, -lie.won))
        yield Award(Honour.BOLDEST_LIE, boldest.player, boldest.won, boldest)
    figures: dict[Honour, Callable[[Stats], int]] = {
        Honour.MASTER_LIAR: lambda each: sum(lie.won for lie in stood if lie.player == each.standing.player),
        Honour.DETECTIVE: lambda each: each.tally.right,
        Honour.OPEN_BOOK: lambda each: each.tally.caught,
        Honour.CRIED_WOLF: lambda each: each.tally.wrong,
        Honour.SAINT: lambda each: (
            0 if each.lies or each.tally.showdowns < _SAINTLY else each.tally.showdowns
        ),
        Honour.BIGGEST_POT: lambda each: each.tally.biggest_win,
    }
    for honour, figure in figures.items():
        if (best := max(players, key=figure, default=None)) and figure(best):
            yield Award(honour, best.standing.player, figure(best))
