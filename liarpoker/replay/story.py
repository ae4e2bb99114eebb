"""Tells a recorded hand in English, a line for each thing that happens."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine_service.rules.poker.betting import Betting, Position, options, post
from engine_service.rules.poker.ranking import category
from liarpoker.replay.history import (
    UNKNOWN,
    Action,
    DealBoard,
    DealHidden,
    History,
    Muck,
    Show,
    Turn,
    Unplayable,
    player,
)
from liarpoker.replay.play import Replay
from shared.model.betting import Move
from shared.model.cards import Cards
from shared.model.units import Chips

_SUIT_SIGNS = str.maketrans({"c": "♣", "d": "♦", "h": "♥", "s": "♠", "T": "10"})
_STREETS = {3: "Flop", 4: "Turn", 5: "River"}


def tell(history: History) -> Iterator[str]:
    """The story as far as the hand can be played. `play` says why it stops short."""
    with suppress(Unplayable):
        yield from _Narrator(history).lines()


class _Narrator:
    def __init__(self, history: History) -> None:
        self._history = history
        self._amount = history.amount
        self._names = _told_apart(history.names)
        self._replay = Replay(history)

    def lines(self) -> Iterator[str]:
        yield f"Stacks: {self._stacks(self._history.stacks)}"
        yield from self._posts()
        for entry in self._history.entries:
            before = self._replay.hand.betting
            self._replay.step(entry)
            yield from self._action(entry.action, before)
        yield from self._award()
        yield f"Stacks: {self._stacks(self._replay.settle())}"

    def _posts(self) -> Iterator[str]:
        stacks, stakes = self._history.stacks, self._history.stakes
        posted = post(stacks, stakes, self._history.limit)
        for name, stack, due in zip(self._names, stacks, stakes.antes, strict=True):
            if ante := min(stack, due):
                yield f"  {name} antes {self._amount(ante)}"
        big_blind = (stakes.opener - 1) % len(stacks)
        for position in sorted(range(len(stacks)), key=lambda position: position == big_blind):
            if blind := posted.bets[position]:
                size = "big" if position == big_blind else "small"
                yield f"  {self._names[position]} posts the {size} blind, {self._amount(blind)}"
        yield from self._unmatched(posted.stacks)

    def _action(self, action: Action, before: Betting) -> Iterator[str]:
        dealer = self._replay.dealer
        match action:
            case DealHidden(position, cards) if set(cards) != {UNKNOWN}:
                yield f"  {self._names[position]} is dealt {_faces(cards)}"
            case DealBoard() if street := _STREETS.get(len(dealer.board)):
                yield f"{street}: {_faces(dealer.board)} (pot {self._amount(before.pot)})"
            case Turn():
                yield from self._turn(action, before)
            case Show(position, cards) if cards and set(cards) == {UNKNOWN}:
                yield f"  {self._names[position]} stays in without showing"
            case Show(position, cards):
                yield f"  {self._names[position]} shows {_faces(cards or dealer.hidden(position))}"
            case Muck(position):
                yield f"  {self._names[position]} mucks"

    def _turn(self, turn: Turn, before: Betting) -> Iterator[str]:
        legal = options(before, turn.position)
        if turn.move is Move.FOLD:
            paid, words = 0, "folds"
        elif turn.move is Move.CALL:
            paid, words = legal.to_call, f"calls {self._amount(legal.to_call)}" if legal.to_call else "checks"
        else:
            paid = turn.amount - before.bets[turn.position]
            words = f"{'raises to' if legal.bet else 'bets'} {self._amount(turn.amount)}"
        left = list(before.stacks)
        left[turn.position] -= paid
        yield f"  {self._names[turn.position]} {words}{'' if left[turn.position] else ' and is all-in'}"
        yield from self._unmatched(left)

    def _unmatched(self, left: Sequence[Chips]) -> Iterator[str]:
        """`left` is the stacks after the latest bet. The core gives back the rest as the betting ends."""
        for name, had, has in zip(self._names, left, self._replay.hand.betting.stacks, strict=True):
            if has > had:
                yield f"  {name} takes back {self._amount(has - had)} that nobody matched"

    def _award(self) -> Iterator[str]:
        for position, chips in self._replay.winnings().items():
            yield f"{self._names[position]} wins {self._amount(chips)}{self._made_hand(position)}"

    def _made_hand(self, position: Position) -> str:
        dealer, live = self._replay.dealer, self._replay.hand.betting.live
        if len(live) == 1 or dealer.counting(position) is None or UNKNOWN in dealer.board:
            return ""
        return f" ({category(dealer.strength(position)).name.lower().replace('_', ' ')})"

    def _stacks(self, stacks: Sequence[Chips]) -> str:
        return ", ".join(
            f"{name} {self._amount(chips)}" for name, chips in zip(self._names, stacks, strict=True)
        )


def _told_apart(names: Sequence[str]) -> list[str]:
    r"""Names on one line, with nothing that a terminal would obey, and no two alike.

    >>> _told_apart(["Alex", "Alex", "Bo\nCy", ""])
    ['Alex (p1)', 'Alex (p2)', 'Bo Cy', 'p4']
    """
    plain = ["".join(" " if unicodedata.category(c) == "Cc" else c for c in name).strip() for name in names]
    return [
        f"{name} ({player(position)})" if name and plain.count(name) > 1 else name or player(position)
        for position, name in enumerate(plain)
    ]


def _faces(cards: Cards) -> str:
    return " ".join(cards).translate(_SUIT_SIGNS)
