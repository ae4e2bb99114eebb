"""Judging a showdown: who was caught, who wins the pots, and who pays what (C13-C15)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.pots import Pot, award
from engine_service.rules.poker.ranking import strength
from shared.model.cards import Cards
from shared.model.game import GameSettings
from shared.model.units import Chips
from shared.model.views import Cost


@dataclass(frozen=True, slots=True)
class Fines:
    liar_keeps: Fraction
    bounty: Chips
    false_accuser_keeps: Fraction
    accused_share: Fraction
    ruin_line: Chips

    @classmethod
    def of(cls, settings: GameSettings, min_bet: Chips) -> "Fines":
        return cls(
            liar_keeps=settings.liar_keeps,
            bounty=settings.bounty.chips(min_bet),
            false_accuser_keeps=settings.false_accuser_keeps,
            accused_share=settings.accused_share,
            ruin_line=settings.ruin_line.chips(min_bet),
        )

    def cost(self, bankroll: Chips, keeps: Fraction) -> Cost:
        left = int(bankroll * keeps)
        return Cost(keeps, bankroll, left, ruin=left <= self.ruin_line)


@dataclass(frozen=True, slots=True)
class Contender:
    real: Cards = field(repr=False)
    shown: Cards = field(repr=False)
    open: Cards
    """The cards that cannot change."""

    @property
    def lied(self) -> bool:
        return sorted(self.real) != sorted(self.shown)


@dataclass(frozen=True, slots=True)
class Levy:
    position: Position
    for_lying: bool
    chips: Chips
    shares: Mapping[Position, Chips]


@dataclass(frozen=True, slots=True)
class Verdict:
    won: Mapping[Position, Chips]
    caught: tuple[Position, ...] = ()
    levies: tuple[Levy, ...] = ()
    ruined: tuple[Position, ...] = ()


def judge(
    pots: Sequence[Pot],
    behind: Sequence[Chips],
    contenders: Mapping[Position, Contender],
    accusations: Mapping[Position, Sequence[Position]],
    fines: Fines,
) -> Verdict:
    accusers = {position: accusers_of(position, accusations) for position in contenders}
    caught = tuple(position for position, hand in contenders.items() if hand.lied and accusers[position])
    strengths = {
        position: strength((hand.real if position in caught else hand.shown) + hand.open)
        for position, hand in contenders.items()
    }
    won = award(pots, strengths)

    kept = [chips + won.get(position, 0) for position, chips in enumerate(behind)]
    levies: list[Levy] = []
    for liar in caught:
        levies.append(fine_liar(liar, kept[liar], accusers[liar], fines))
        kept[liar] -= levies[-1].chips
    for accuser, accused in sorted(accusations.items()):
        if honest := [position for position in accused if position not in caught]:
            levies.append(_fine_false_accuser(accuser, kept[accuser], honest, fines))
            kept[accuser] -= levies[-1].chips

    def ends_with(position: Position) -> Chips:
        return kept[position] + sum(levy.shares.get(position, 0) for levy in levies)

    fined = sorted({levy.position for levy in levies})
    return Verdict(won, caught, tuple(levies), tuple(p for p in fined if ends_with(p) <= fines.ruin_line))


def accusers_of(position: Position, accusations: Mapping[Position, Sequence[Position]]) -> list[Position]:
    return sorted(accuser for accuser, accused in accusations.items() if position in accused)


def fine_liar(liar: Position, bankroll: Chips, accusers: Sequence[Position], fines: Fines) -> Levy:
    fine = bankroll - int(bankroll * fines.liar_keeps)
    bounty = min(fines.bounty, fine // len(accusers))
    return Levy(liar, for_lying=True, chips=fine, shares=dict.fromkeys(accusers, bounty))


def _fine_false_accuser(accuser: Position, bankroll: Chips, honest: Sequence[Position], fines: Fines) -> Levy:
    fine = bankroll - int(bankroll * fines.false_accuser_keeps)
    amends = int(fine * fines.accused_share) // len(honest)
    return Levy(accuser, for_lying=False, chips=fine, shares=dict.fromkeys(honest, amends))
