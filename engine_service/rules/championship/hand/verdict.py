"""Judging a showdown: who was caught, who wins the pots, and who pays and is paid what (C13-C16)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from engine_service.rules.exceptions import Refused
from engine_service.rules.poker import high_low
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.high_low import DeclaredHand
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.pots import Pot
from engine_service.rules.poker.ranking import Strength, category
from shared.model.cards import DECK, Cards, Category, Side
from shared.model.game import ChampionshipSettings, JackpotKind
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips
from shared.model.views import FineCost

Accusations: TypeAlias = Mapping[Position, Sequence[Position]]


@dataclass(frozen=True, slots=True)
class FineRules:
    liar_keeps: Fraction
    bounty: Chips
    false_accuser_keeps: Fraction
    accused_share: Fraction
    ruin_line: Chips

    @classmethod
    def of(cls, settings: ChampionshipSettings, min_bet: Chips) -> "FineRules":
        return cls(
            liar_keeps=settings.liar_keeps,
            bounty=settings.bounty.chips(min_bet),
            false_accuser_keeps=settings.false_accuser_keeps,
            accused_share=settings.accused_share,
            ruin_line=settings.ruin_line.chips(min_bet),
        )

    def cost(self, bankroll: Chips, keeps: Fraction) -> FineCost:
        left = bankroll * keeps.numerator // keeps.denominator
        return FineCost(keeps, bankroll, left, ruin=left <= self.ruin_line)


@dataclass(frozen=True, slots=True)
class JackpotRules:
    win: Chips
    bad_beat: Chips
    per_day: int
    paid_for_lies: bool

    @classmethod
    def of(cls, settings: ChampionshipSettings, min_bet: Chips, *, private: bool) -> "JackpotRules":
        paid = settings.private_jackpots or not private
        win, bad_beat = (
            amount.chips(min_bet) if paid else 0 for amount in (settings.jackpot, settings.bad_beat)
        )
        return cls(win, bad_beat, settings.jackpots_per_day, paid_for_lies=not private)

    def chips(self, prize: JackpotKind) -> Chips:
        return self.win if prize is JackpotKind.WIN else self.bad_beat

    def prize(self, high: Strength, board: OpenCards, *, takes_main_pot: bool) -> JackpotKind | None:
        prize, least = (
            (JackpotKind.WIN, Category.STRAIGHT_FLUSH)
            if takes_main_pot
            else (JackpotKind.BAD_BEAT, Category.FOUR_OF_A_KIND)
        )
        # It is asked as a hand with no hidden cards: where some must be used, no board plays by itself.
        on_the_board = category(board.high(())) >= Category.FOUR_OF_A_KIND
        return prize if category(high) >= least and self.chips(prize) and not on_the_board else None


@dataclass(frozen=True, slots=True)
class Contender:
    real: Cards = field(repr=False)
    shown: Cards = field(repr=False)
    open: OpenCards
    """The cards that cannot change."""
    side: Side | None = field(default=None, repr=False)
    """None in a game without a low."""
    jackpots_today: int = 0

    @property
    def lied(self) -> bool:
        return is_lie(self.shown, self.real)

    def entry(self, *, caught: bool = False) -> DeclaredHand:
        if caught:
            return high_low.enter(self.real, self.open, self.side and Side.HIGH)
        return high_low.enter(self.shown, self.open, self.side)


@dataclass(frozen=True, slots=True)
class Showdown:
    pots: Sequence[Pot]
    behind: Sequence[Chips]
    """All that each has outside the pots. Accusers from outside the hand follow its own positions."""
    contenders: Mapping[Position, Contender]
    board: OpenCards
    fines: FineRules
    jackpots: JackpotRules

    def entries(self, caught: Collection[Position] = ()) -> dict[Position, DeclaredHand]:
        """With nobody caught, they rest on public facts alone."""
        return {each: hand.entry(caught=each in caught) for each, hand in self.contenders.items()}


@dataclass(frozen=True, slots=True)
class FineDue:
    position: Position
    for_lying: bool
    chips: Chips
    shares: Mapping[Position, Chips]


@dataclass(frozen=True, slots=True)
class Verdict:
    won: Mapping[Position, Chips]
    caught: tuple[Position, ...] = ()
    levies: tuple[FineDue, ...] = ()
    prizes: Mapping[Position, JackpotKind] = field(default_factory=dict)
    ruined: tuple[Position, ...] = ()
    bankrolls: tuple[Chips, ...] = ()
    """After all that, and before the ruined give up what is left."""


def is_lie(shown: Cards, real: Cards) -> bool:
    """C8: any difference in rank or suit is one, and a difference in order is not."""
    return sorted(shown) != sorted(real)


def check_known(cards: Cards) -> None:
    if not set(cards) <= set(DECK):
        raise Refused(Code.UNKNOWN_CARD)


def check_cards(cards: Cards, count: int) -> None:
    check_known(cards)
    if len(cards) != count:
        raise Refused(Refusal(Code.WRONG_CARD_COUNT, number=count))


def check_declaration(shown: Cards, open_cards: OpenCards, side: Side | None, *, is_high_low: bool) -> None:
    """Refuses what C10 does not allow."""
    if side in (Side.LOW, Side.BOTH):
        if not is_high_low:
            raise Refused(Code.NOT_HIGH_LOW)
        if high_low.sides(shown, open_cards) == (Side.HIGH,):
            raise Refused(Code.NO_LOW)


def check_accusation(showdown: Showdown, accuser: Position, accused: Collection[Position]) -> None:
    """Refuses what C12 does not allow."""
    if accuser not in showdown.contenders and not jackpots_shown(showdown):
        raise Refused(Code.FOLDED)
    if accuser in accused or not set(accused) <= set(showdown.contenders):
        raise Refused(Code.CANNOT_ACCUSE_THAT)


def jackpots_shown(showdown: Showdown) -> dict[Position, JackpotKind]:
    """What the shown hands would earn, taken as true. It rests on public facts alone."""
    return _prizes(showdown, showdown.entries())


def judge(showdown: Showdown, accusations: Accusations) -> Verdict:
    contenders, fines = showdown.contenders, showdown.fines
    accusers = {position: accusers_of(position, accusations) for position in contenders}
    caught = tuple(position for position, hand in contenders.items() if hand.lied and accusers[position])
    entries = showdown.entries(caught)
    won = award(showdown.pots, entries)

    chips = [behind + won.get(position, 0) for position, behind in enumerate(showdown.behind)]
    levies: list[FineDue] = []
    for liar in caught:
        levies.append(fine_liar(liar, chips[liar], accusers[liar], fines))
        chips[liar] -= levies[-1].chips
    for accuser, accused in sorted(accusations.items()):
        if honest := [position for position in accused if position not in caught]:
            levies.append(fine_false_accuser(accuser, chips[accuser], honest, fines))
            chips[accuser] -= levies[-1].chips

    for levy in levies:
        for position, share in levy.shares.items():
            chips[position] += share
    prizes = {
        position: prize
        for position, prize in _prizes(showdown, entries).items()
        if position not in caught and (showdown.jackpots.paid_for_lies or not contenders[position].lied)
    }
    for position, prize in prizes.items():
        chips[position] += showdown.jackpots.chips(prize)
    ruined = tuple(p for p in sorted({levy.position for levy in levies}) if chips[p] <= fines.ruin_line)
    return Verdict(won, caught, tuple(levies), prizes, ruined, tuple(chips))


def award(pots: Sequence[Pot], entries: Mapping[Position, DeclaredHand]) -> dict[Position, Chips]:
    won: Counter[Position] = Counter()
    for pot in pots:
        won.update(high_low.divide(pot, entries))
    return dict(sorted(won.items()))


def accusers_of(position: Position, accusations: Accusations) -> list[Position]:
    return sorted(accuser for accuser, accused in accusations.items() if position in accused)


def fine_liar(liar: Position, bankroll: Chips, accusers: Sequence[Position], fines: FineRules) -> FineDue:
    fine = bankroll - fines.cost(bankroll, fines.liar_keeps).left
    bounty = min(fines.bounty, fine // len(accusers))
    return FineDue(liar, for_lying=True, chips=fine, shares=dict.fromkeys(accusers, bounty))


def fine_false_accuser(
    accuser: Position, bankroll: Chips, honest: Sequence[Position], fines: FineRules
) -> FineDue:
    fine = bankroll - fines.cost(bankroll, fines.false_accuser_keeps).left
    amends = int(fine * fines.accused_share) // len(honest)
    return FineDue(accuser, for_lying=False, chips=fine, shares=dict.fromkeys(honest, amends))


def _prizes(showdown: Showdown, entries: Mapping[Position, DeclaredHand]) -> dict[Position, JackpotKind]:
    jackpots, winners = showdown.jackpots, high_low.divide(showdown.pots[0], entries)
    return {
        position: prize
        for position, entry in entries.items()
        if showdown.contenders[position].jackpots_today < jackpots.per_day
        and (prize := jackpots.prize(entry.high, showdown.board, takes_main_pot=position in winners))
    }
