"""A group's record across its games (K1 to K3)."""

from dataclasses import dataclass

from shared.model.units import PlayerId, Time


@dataclass(frozen=True, slots=True)
class RatedMember:
    player: PlayerId
    rating: int
    games: int
    wins: int


@dataclass(frozen=True, slots=True)
class Feat:
    player: PlayerId
    figure: int


@dataclass(frozen=True, slots=True)
class Rivalry:
    """In how many games the reader placed above a friend, and below."""

    friend: PlayerId
    ahead: int
    behind: int


@dataclass(frozen=True, slots=True)
class PastSeason:
    number: int
    games: int
    best: PlayerId | None
    """None once they have been erased."""


@dataclass(frozen=True, slots=True)
class ClubView:
    season: int
    games: int
    members: tuple[RatedMember, ...]
    """Best first."""
    champions: tuple[PlayerId, ...]
    """Of the last few games, latest first."""
    best_liar: Feat | None
    """By lies that stood."""
    best_detective: Feat | None
    """By points, with each accusation scored as a guess."""
    rivalries: tuple[Rivalry, ...]
    past_seasons: tuple[PastSeason, ...]
    """Latest first."""
    next_lobby_at: Time | None
    """If one opens every week."""
