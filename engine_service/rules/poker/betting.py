"""A hand's chips and whose turn it is (P2-P4). It knows no cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

from engine_service.rules.poker.limits import Limit
from shared.model.betting import BettingOptions, Move, PlayedMove
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips

Position: TypeAlias = int
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Stakes:
    """What each position must put in before the cards, and who opens the first round."""

    antes: tuple[Chips, ...]
    blinds: tuple[Chips, ...]
    opener: Position
    dead_antes: bool = False
    """The antes go to the main pot and cap nothing, as when one player antes for the table."""


@dataclass(frozen=True, slots=True)
class Betting:
    limit: Limit
    stacks: tuple[Chips, ...]
    put_in: tuple[Chips, ...]
    """Each position's total for the hand, `dead` aside."""
    dead: Chips
    folded: tuple[bool, ...]
    bets: tuple[Chips, ...]
    """Each position's total for the round."""
    reopens_at: tuple[Chips | None, ...]
    """The bet at which a position may raise again (P4); None until it has acted in the round."""
    bet: Chips
    last_raise: Chips
    """The round's last full bet or raise. Until there is one, the smallest opening bet stands for it."""
    turn: Position | None
    cap: Chips | None = None
    """The most that this round's bet can be."""

    @property
    def pot(self) -> Chips:
        return sum(self.put_in) + self.dead

    @property
    def live(self) -> tuple[Position, ...]:
        return tuple(position for position, folded in enumerate(self.folded) if not folded)


def post(stacks: Sequence[Chips], stakes: Stakes, limit: Limit) -> Betting:
    """Takes the antes, then the blinds, as far as each stack goes (P3)."""
    antes = [min(pair) for pair in zip(stacks, stakes.antes, strict=True)]
    after_antes = [stack - ante for stack, ante in zip(stacks, antes, strict=True)]
    blinds = tuple(min(pair) for pair in zip(after_antes, stakes.blinds, strict=True))
    betting = Betting(
        limit=limit,
        stacks=tuple(stack - blind for stack, blind in zip(after_antes, blinds, strict=True)),
        put_in=blinds if stakes.dead_antes else tuple(map(sum, zip(antes, blinds, strict=True))),
        dead=sum(antes) if stakes.dead_antes else 0,
        folded=(False,) * len(stacks),
        bets=blinds,
        reopens_at=(None,) * len(stacks),
        bet=max(stakes.blinds),
        last_raise=max(stakes.blinds),
        turn=None,
        cap=limit.first_cap,
    )
    return _pass_turn(betting, stakes.opener)


def next_round(betting: Betting) -> Betting:
    size = len(betting.stacks)
    cleared = replace(
        betting,
        bets=(0,) * size,
        reopens_at=(None,) * size,
        bet=0,
        last_raise=betting.limit.later_opening(betting.pot),
        cap=betting.limit.later_cap(betting.pot),
    )
    return _pass_turn(cleared, 0)


def options(betting: Betting, position: Position) -> BettingOptions:
    """The one source of what is legal."""
    stack, mine = betting.stacks[position], betting.bets[position]
    all_in_to = stack + mine
    may_raise = (
        all_in_to > betting.bet >= (betting.reopens_at[position] or 0)  # P4
        and _can_be_answered(betting, position)
    )
    # In no-limit a short raise is all-in. Under a cap it must go exactly to the cap.
    ceiling = all_in_to if betting.cap is None else betting.cap
    smallest = min(betting.limit.smallest(betting.bet, betting.last_raise), ceiling)
    largest = min(ceiling, all_in_to)
    return BettingOptions(
        bet=betting.bet,
        to_call=min(betting.bet - mine, stack),
        all_in_to=all_in_to,
        raise_to=(smallest, largest) if may_raise and betting.bet < smallest <= largest else None,
        capped=betting.cap is not None,
    )


def interpret(betting: Betting, position: Position, move: Move, amount: Chips = 0) -> PlayedMove | Refusal:
    """What a move comes to. Bet and raise are one move, and a call of nothing is a check."""
    mine = betting.bets[position]
    if move is Move.FOLD:
        return PlayedMove(Move.FOLD, mine)
    legal = options(betting, position)
    if move is Move.ALL_IN and legal.capped:
        return Refusal(Code.NO_ALL_IN, options=legal)
    if move is Move.CHECK and legal.to_call:
        return Refusal(Code.CANNOT_CHECK, options=legal)
    if move in (Move.CHECK, Move.CALL) or (move is Move.ALL_IN and legal.call_is_all_in):
        return PlayedMove(Move.CALL if legal.to_call else Move.CHECK, mine + legal.to_call)
    if legal.raise_to is None:
        return Refusal(Code.CANNOT_RAISE, options=legal)
    total = legal.all_in_to if move is Move.ALL_IN else amount
    smallest, largest = legal.raise_to
    if total < smallest:
        return Refusal(Code.RAISE_TOO_SMALL, number=smallest, options=legal)
    if total > largest:
        return Refusal(Code.RAISE_TOO_LARGE, number=largest, options=legal)
    return PlayedMove(Move.RAISE if betting.bet else Move.BET, total)


def play(betting: Betting, position: Position, deed: PlayedMove) -> Betting:
    """Carries out a deed that `interpret` gave."""
    paid = deed.total - betting.bets[position]
    bet = max(betting.bet, deed.total)
    last_raise = max(betting.last_raise, bet - betting.bet)
    after = Betting(
        limit=betting.limit,
        stacks=_with(betting.stacks, position, betting.stacks[position] - paid),
        put_in=_with(betting.put_in, position, betting.put_in[position] + paid),
        dead=betting.dead,
        folded=_with(betting.folded, position, deed.move is Move.FOLD),
        bets=_with(betting.bets, position, deed.total),
        reopens_at=_with(betting.reopens_at, position, betting.limit.smallest(bet, last_raise)),
        bet=bet,
        last_raise=last_raise,
        turn=None,
        cap=betting.cap,
    )
    return _pass_turn(after, position + 1)


def matched(put_in: Sequence[Chips]) -> tuple[Chips, ...]:
    """Each total without the part that nobody matched (P5).

    >>> matched([100, 900, 500])
    (100, 500, 500)
    """
    second = sorted(put_in)[-2]
    return tuple(min(chips, second) for chips in put_in)


def return_unmatched(betting: Betting) -> Betting:
    kept = matched(betting.put_in)
    stacks = (
        stack + put - stays for stack, put, stays in zip(betting.stacks, betting.put_in, kept, strict=True)
    )
    return replace(betting, stacks=tuple(stacks), put_in=kept)


def _pass_turn(betting: Betting, start: Position) -> Betting:
    size = len(betting.stacks)
    if betting.folded.count(False) > 1:
        for step in range(start, start + size):
            if must_act(betting, step % size):
                return replace(betting, turn=step % size)
    return betting


def must_act(betting: Betting, position: Position) -> bool:
    """Whether a position has a turn to come in this round, as the betting stands."""
    if betting.folded[position] or not betting.stacks[position]:
        return False
    if betting.bets[position] < betting.bet:
        return True
    return betting.reopens_at[position] is None and _can_be_answered(betting, position)


def _can_be_answered(betting: Betting, position: Position) -> bool:
    """Whether any opponent could put in more than the bet as it stands (P2)."""
    for other, stack in enumerate(betting.stacks):
        if other != position and not betting.folded[other] and stack + betting.bets[other] > betting.bet:
            return True
    return False


def _with(values: tuple[_T, ...], position: Position, value: _T) -> tuple[_T, ...]:
    changed = list(values)
    changed[position] = value
    return tuple(changed)
