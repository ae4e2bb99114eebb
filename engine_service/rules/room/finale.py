"""What a game is remembered by: its lies, its awards, and every bankroll by day or level (C29)."""

from collections.abc import Callable, Iterator, Sequence

from engine_service.rules.events import Event, HandSettled
from engine_service.rules.room import stats, views
from engine_service.rules.room.step import AnyStep
from shared.model.finale import Award, AwardKind, Bankrolls, Finale
from shared.model.history import Stats
from shared.model.notices import Lie
from shared.model.record import Record
from shared.model.units import Chips, PlayerId

_SAINTLY = 3
"""The fewest showdowns at which never lying is a feat."""


def make(step: AnyStep, events: Sequence[Event], record: Record) -> Finale:
    lies = tuple(lie for event in events if isinstance(event, HandSettled) for lie in event.lies)
    best = [each for each in views.game_view(step).detectives[:1] if each.points > 0]
    guessers = (Award(AwardKind.BEST_GUESSER, each.player, each.points) for each in best)
    return Finale(lies, (*_awards(lies, stats.everyone(step)), *guessers), bankrolls(step, events), record)


def bankrolls(step: AnyStep, events: Sequence[Event]) -> Bankrolls:
    """A day that has not closed counts as it stands."""
    standings, start_chips = (
        tuple(each.standing for each in stats.everyone(step)),
        step.game.settings.start_chips,
    )
    closes = step.rules.closes(events)
    if len(closes) < step.game.period:
        closes.append(standings)
    days = [{each.player: each.chips for each in close if not each.retired} for close in closes]

    def course(player: PlayerId) -> tuple[Chips, ...]:
        held = [day[player] for day in days if player in day]
        return (start_chips, *held, 0)[: len(days) + 1]

    return {each.player: course(each.player) for each in standings}


def _awards(lies: Sequence[Lie], players: Sequence[Stats]) -> Iterator[Award]:
    """A tie goes to whoever placed higher."""
    stood = [lie for lie in lies if not (lie.caught or lie.void)]
    if stood:
        boldest = min(stood, key=lambda lie: (lie.odds, -lie.won))
        yield Award(AwardKind.BOLDEST_LIE, boldest.player, boldest.won, boldest)
    figures: dict[AwardKind, Callable[[Stats], int]] = {
        AwardKind.MASTER_LIAR: lambda each: sum(
            lie.won for lie in stood if lie.player == each.standing.player
        ),
        AwardKind.DETECTIVE: lambda each: each.tally.right,
        AwardKind.OPEN_BOOK: lambda each: each.tally.caught,
        AwardKind.CRIED_WOLF: lambda each: each.tally.wrong,
        AwardKind.SAINT: lambda each: (
            0 if each.lies != 0 or each.tally.showdowns < _SAINTLY else each.tally.showdowns
        ),
        AwardKind.BIGGEST_POT: lambda each: each.tally.biggest_win,
    }
    for honour, figure in figures.items():
        if (best := max(players, key=figure, default=None)) and figure(best):
            yield Award(honour, best.standing.player, figure(best))
