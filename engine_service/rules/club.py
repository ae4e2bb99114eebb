"""A club's record, which each finished game adds to. Only what happened between people counts (K1 to K3)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from openskill.models import PlackettLuce

from engine_service.rules.events import Announced, Event, HandSettled
from shared.model.club import ClubView, Feat, PastSeason, RatedMember, Rivalry
from shared.model.guessing import GuessScore
from shared.model.notices import HandOver
from shared.model.units import PlayerId, Time, is_robot
from shared.model.views import Standing

EVENT_KINDS = ("hand_settled", "hand_over")
_RATINGS = PlackettLuce()
_NEWCOMER, _SCALE = 1000, 40
"""A rating is what the model is sure of, so one lucky game does not top the table."""
_REMEMBERED = 5
"""Champions, and past seasons."""


@dataclass(frozen=True, slots=True)
class Member:
    mu: float = _RATINGS.mu
    sigma: float = _RATINGS.sigma
    games: int = 0
    wins: int = 0
    lies: int = 0
    detection: GuessScore = field(default_factory=GuessScore)
    ahead_of: Mapping[PlayerId, int] = field(default_factory=dict)

    @property
    def rating(self) -> int:
        return round(_NEWCOMER + _SCALE * _RATINGS.rating(self.mu, self.sigma).ordinal())


@dataclass(frozen=True, slots=True)
class ClubRecord:
    """Its size does not grow with the number of games."""

    season: int = 1
    games: int = 0
    members: Mapping[PlayerId, Member] = field(default_factory=dict)
    champions: tuple[PlayerId, ...] = ()
    past_seasons: tuple[PastSeason, ...] = ()

    @property
    def people(self) -> set[PlayerId]:
        return {*self.members, *(each.best for each in self.past_seasons if each.best)}


@dataclass(slots=True)
class Showdowns:
    """What one game's showdowns add to its people's records."""

    lies: defaultdict[PlayerId, int] = field(default_factory=lambda: defaultdict(int))
    detection: defaultdict[PlayerId, GuessScore] = field(default_factory=lambda: defaultdict(GuessScore))

    def count(self, events: Iterable[Event]) -> None:
        """A hand's settlement comes just before its result."""
        settled = HandSettled(0, ())
        for event in events:
            if isinstance(event, HandSettled):
                settled = event
            elif isinstance(event, Announced) and isinstance(event.news, HandOver):
                self._count_hand(settled, event.news)

    def _count_hand(self, settled: HandSettled, result: HandOver) -> None:
        people = {each.player: each for each in result.shown if not is_robot(each.player)}
        for lie in settled.lies if len(people) > 1 else ():
            self.lies[lie.player] += not (lie.caught or lie.void)
        for hand in people.values():
            for accuser in hand.accusers:
                self.detection[accuser] += GuessScore(spotted=1) if hand.real else GuessScore(wrong=1)
        for guesser, suspect in settled.guesses.items():
            if suspect in people or (suspect is None and people):
                self.detection[guesser] += settled.score_of(suspect)


def with_game(
    record: ClubRecord, standings: Sequence[Standing], showdowns: Showdowns, known: Collection[PlayerId]
) -> ClubRecord:
    """`known` are the game's people who have not been erased. With fewer than two placed, it is no result."""
    places = {each.player: each.position for each in standings if each.player in known}
    if len(places) < 2:
        return record
    first = min(each.position for each in standings if not is_robot(each.player))
    members = {player: Member() for player in (*places, *showdowns.detection) if player in known}
    members |= record.members
    teams = [[_RATINGS.rating(members[player].mu, members[player].sigma)] for player in places]
    for player, (rating,) in zip(places, _RATINGS.rate(teams, ranks=list(places.values())), strict=True):
        old, place = members[player], places[player]
        beaten = {each: old.ahead_of.get(each, 0) + 1 for each in places if places[each] > place}
        members[player] = replace(
            old,
            mu=rating.mu,
            sigma=rating.sigma,
            games=old.games + 1,
            wins=old.wins + (place == first),
            lies=old.lies + showdowns.lies[player],
            ahead_of={**old.ahead_of, **beaten},
        )
    for player in showdowns.detection.keys() & members.keys():
        old = members[player]
        members[player] = replace(old, detection=old.detection + showdowns.detection[player])
    champions = (*(player for player, place in places.items() if place == first), *record.champions)
    return replace(record, games=record.games + 1, members=members, champions=champions[:_REMEMBERED])


def next_season(record: ClubRecord) -> ClubRecord:
    past = PastSeason(record.season, record.games, next((each.player for each in _rated(record)), None))
    return ClubRecord(record.season + 1, past_seasons=(past, *record.past_seasons)[:_REMEMBERED])


def without(record: ClubRecord, erased: PlayerId) -> ClubRecord:
    members = {
        player: replace(member, ahead_of={p: count for p, count in member.ahead_of.items() if p != erased})
        for player, member in record.members.items()
        if player != erased
    }
    return replace(
        record,
        members=members,
        champions=tuple(each for each in record.champions if each != erased),
        past_seasons=tuple(replace(s, best=None) if s.best == erased else s for s in record.past_seasons),
    )


def view(record: ClubRecord, reader: PlayerId, next_lobby_at: Time | None) -> ClubView:
    members, own = record.members, record.members.get(reader, Member())
    rivalries = (
        Rivalry(friend, own.ahead_of.get(friend, 0), member.ahead_of.get(reader, 0))
        for friend, member in members.items()
    )
    return ClubView(
        season=record.season,
        games=record.games,
        members=_rated(record),
        champions=record.champions,
        best_liar=_best({player: each.lies for player, each in members.items()}),
        best_detective=_best({player: each.detection.points for player, each in members.items()}),
        rivalries=tuple(
            sorted(
                (each for each in rivalries if each.ahead or each.behind),
                key=lambda each: (-each.ahead - each.behind, each.friend),
            )
        ),
        past_seasons=record.past_seasons,
        next_lobby_at=next_lobby_at,
    )


def _rated(record: ClubRecord) -> tuple[RatedMember, ...]:
    rated = (RatedMember(p, each.rating, each.games, each.wins) for p, each in record.members.items())
    return tuple(sorted((each for each in rated if each.games), key=lambda each: (-each.rating, each.player)))


def _best(figures: Mapping[PlayerId, int]) -> Feat | None:
    player = max(sorted(figures), key=figures.__getitem__, default=None)
    return Feat(player, figures[player]) if player is not None and figures[player] > 0 else None
