"""The consolation chip race (H10): hand after hand all-in and face up, where nobody decides anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine_service.rules.poker.betting import matched
from engine_service.rules.poker.pots import award, build_pots
from engine_service.rules.poker.ranking import name, strength
from engine_service.rules.tournament.decks import deal_from_top
from shared.model.cards import Cards, HandName
from shared.model.units import Chips, PlayerId

FEWEST_CHIPS = 1
MOST_CHIPS = 6


@dataclass(frozen=True, slots=True)
class RaceHand:
    """Every mapping is in order of standing."""

    cards: dict[PlayerId, Cards]
    board: Cards
    names: dict[PlayerId, HandName]
    pots: tuple[dict[PlayerId, Chips], ...]
    """What each winner takes of the main pot, then of each side pot."""
    chips: dict[PlayerId, Chips]
    """Of those still in the race afterwards. The last one left has won it."""


def default_chips(standings: Sequence[PlayerId]) -> dict[PlayerId, Chips]:
    """
    >>> list(default_chips(range(10)).values())
    [1, 1, 2, 2, 3, 3, 4, 4, 5, 6]
    """
    steps = max(len(standings) - 1, 1)
    spread = MOST_CHIPS - FEWEST_CHIPS
    return {player: FEWEST_CHIPS + spread * place // steps for place, player in enumerate(standings)}


def race_hand(chips: Mapping[PlayerId, Chips], deck: Cards) -> RaceHand:
    """`chips` is in order of standing, which is the order of the deal and of odd chips."""
    players = [player for player, held in chips.items() if held]
    if len(players) < 2:
        raise ValueError("the race is over")
    deal = deal_from_top(deck, len(players))
    strengths = {position: strength(own + deal.shared) for position, own in enumerate(deal.own)}
    put_in = matched([chips[player] for player in players])
    pots = tuple(
        {players[position]: share for position, share in award([pot], strengths).items()}
        for pot in build_pots(put_in, live=range(len(players)))
    )
    after = {
        player: chips[player] - staked + sum(pot.get(player, 0) for pot in pots)
        for player, staked in zip(players, put_in, strict=True)
    }
    return RaceHand(
        cards=dict(zip(players, deal.own, strict=True)),
        board=deal.shared,
        names={player: name(strengths[position]) for position, player in enumerate(players)},
        pots=pots,
        chips={player: held for player, held in after.items() if held},
    )
