"""Plays a recorded hand through the poker core, with standard betting (H2). It repairs nothing."""

from dataclasses import replace
from functools import cache

from engine_service.rules.poker.betting import Betting, Position, interpret
from engine_service.rules.poker.hand import Deal, act, start
from engine_service.rules.poker.pots import Pot, award
from engine_service.rules.poker.variants import HOLDEM
from liarpoker.replay.dealer import Dealer
from liarpoker.replay.history import (
    UNKNOWN,
    Action,
    DealBoard,
    DealHidden,
    Entry,
    History,
    Muck,
    Show,
    Turn,
    Unplayable,
    player,
)
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips


def play(history: History) -> tuple[Chips, ...]:
    """The stacks after the hand."""
    replay = Replay(history)
    for entry in history.entries:
        replay.step(entry)
    return replay.settle()


class Replay:
    """A recorded hand part of the way through."""

    def __init__(self, history: History) -> None:
        players = len(history.stacks)
        self.history = history
        self.hand = start(HOLDEM, _face_down(players), history.stacks, history.stakes, history.limit)
        self.dealer = Dealer(players)
        self._mucked: set[Position] = set()

    def step(self, entry: Entry) -> None:
        try:
            self._carry_out(entry.action)
        except Unplayable as error:
            raise Unplayable(f"{entry.label}: {error}") from error

    def settle(self) -> tuple[Chips, ...]:
        won = self.winnings()
        return tuple(stack + won.get(position, 0) for position, stack in enumerate(self.hand.betting.stacks))

    def winnings(self) -> dict[Position, Chips]:
        try:
            return self._award()
        except Unplayable as error:
            entries = self.history.entries
            last = f"after {entries[-1].label}" if entries else "with no actions"
            raise Unplayable(f"unfinished {last}: {error}") from error

    def _award(self) -> dict[Position, Chips]:
        self.dealer.require_all(self.hand)
        self._require_betting_over()
        pots = [self._without_mucked(pot) for pot in self.hand.pots]
        rivals = {position for pot in pots if len(pot.contenders) > 1 for position in pot.contenders}
        # A pot that only one player claims is won unseen.
        strengths = {p: self.dealer.strength(p) if p in rivals else 0 for p in self.hand.betting.live}
        return award(pots, strengths)

    def _carry_out(self, action: Action) -> None:
        match action:
            case Turn():
                self._take_turn(action)
            case DealHidden(position, cards):
                self.dealer.deal_hidden(position, cards)
            case DealBoard(cards):
                self.dealer.deal_board(self.hand, cards)
            case Show(position, cards):
                self._require_showdown(position)
                self.dealer.turn_up(position, cards)
                self._mucked.discard(position)
            case Muck(position):
                self._require_showdown(position)
                self._mucked.add(position)

    def _take_turn(self, turn: Turn) -> None:
        betting = self.hand.betting
        if betting.turn is None:
            raise Unplayable("the betting is over (P2)")
        self.dealer.require_all(self.hand)
        if turn.position != betting.turn:
            raise Unplayable(f"out of turn: {player(betting.turn)} is to act")
        deed = interpret(betting, turn.position, turn.move, turn.amount)
        if isinstance(deed, Refusal):
            raise Unplayable(_explain(deed, betting, turn.position, self.history))
        self.hand = act(self.hand, deed)

    def _require_showdown(self, position: Position) -> None:
        self.dealer.require_hidden()
        self._require_betting_over()
        if position not in self.hand.betting.live:
            raise Unplayable(f"{player(position)} has folded")

    def _require_betting_over(self) -> None:
        if (turn := self.hand.betting.turn) is not None:
            raise Unplayable(f"{player(turn)} is still to act")

    def _without_mucked(self, pot: Pot) -> Pot:
        if len(pot.contenders) == 1:
            return pot
        if self._mucked.issuperset(pot.contenders):
            raise Unplayable(f"nobody shows for a pot of {self.history.amount(pot.chips)}")
        return replace(pot, contenders=tuple(p for p in pot.contenders if p not in self._mucked))


@cache
def _face_down(players: int) -> Deal:
    """A history may name a card late or never, so the core gets blanks and the `Dealer` the faces."""
    river = HOLDEM.last_street
    return Deal(((UNKNOWN,) * HOLDEM.own_cards,) * players, (UNKNOWN,) * HOLDEM.shared_by(river))


def _explain(refusal: Refusal, betting: Betting, position: Position, history: History) -> str:
    bound = history.amount(refusal.number or 0)
    if refusal.code is Code.RAISE_TOO_SMALL:
        return f"the smallest bet or raise is to {bound}"
    if refusal.code is Code.RAISE_TOO_LARGE:
        return f"{player(position)} is all-in at {bound}"
    if refusal.options and refusal.options.call_is_all_in:
        return f"{player(position)} has no more than a call"
    if betting.bet < (betting.reopens_at[position] or 0):
        return f"a short all-in has not reopened the betting for {player(position)} (P4)"
    return "no opponent has chips left to answer a raise (P2)"
