"""The cards of a recorded hand, as far as they are known. They come from one deck of 52."""

from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.hand import Hand
from engine_service.rules.poker.ranking import Strength, strength
from engine_service.rules.poker.variants import HOLDEM
from liarpoker.replay.history import UNKNOWN, Unplayable, player
from shared.model.cards import Cards

_HIDDEN = HOLDEM.hidden_at_showdown
"""Hold'em deals them all before anything else."""


class Dealer:
    """Deals what the history says, and only when the core's hand has it due."""

    def __init__(self, players: int) -> None:
        self._hidden: list[Cards] = [()] * players
        self._board: Cards = ()
        self._counting: dict[Position, Cards] = {}

    @property
    def board(self) -> Cards:
        return self._board

    def hidden(self, position: Position) -> Cards:
        return self._hidden[position]

    def deal_hidden(self, position: Position, cards: Cards) -> None:
        held = self._hidden[position] + cards
        if len(held) > _HIDDEN:
            raise Unplayable(f"{player(position)} would hold {len(held)} cards, not {_HIDDEN}")
        self._hidden[position] = held
        self._require_one_deck()

    def deal_board(self, hand: Hand, cards: Cards) -> None:
        self.require_hidden()
        board = self._board + cards
        if len(board) > len(hand.board):
            raise Unplayable(f"the board would have {len(board)} cards, where {len(hand.board)} are due")
        self._board = board
        self._require_one_deck()

    def turn_up(self, position: Position, cards: Cards | None) -> None:
        """A player may stay in with cards face down, and those do not count."""
        held = self._hidden[position]
        shown = held if cards is None else cards
        if len(shown) > len(held) or (cards is None and UNKNOWN in held):
            raise Unplayable(f"{player(position)} holds {''.join(held)}")
        faces = _known(shown)
        known = faces + tuple(card for card in _known(held) if card not in faces)
        if len(known) > len(held):
            raise Unplayable(f"{player(position)} holds {''.join(held)}")
        self._hidden[position] = known + (UNKNOWN,) * (len(held) - len(known))
        self._counting[position] = faces
        self._require_one_deck()

    def counting(self, position: Position) -> Cards | None:
        """The cards that a player has for the showdown. None if they are unknown and were never asked for."""
        held = self._hidden[position]
        return self._counting.get(position, None if UNKNOWN in held else held)

    def strength(self, position: Position) -> Strength:
        if (cards := self.counting(position)) is None:
            raise Unplayable(f"{player(position)} has neither shown nor mucked")
        if UNKNOWN in self._board:
            raise Unplayable("the showdown needs a board card that is unknown")
        return strength(cards + self._board)

    def require_hidden(self) -> None:
        for position, held in enumerate(self._hidden):
            if len(held) < _HIDDEN:
                raise Unplayable(f"{player(position)} has been dealt {len(held)} of {_HIDDEN} cards")

    def require_all(self, hand: Hand) -> None:
        self.require_hidden()
        if len(self._board) < len(hand.board):
            raise Unplayable(f"the board has {len(self._board)} cards, where {len(hand.board)} are due")

    def _require_one_deck(self) -> None:
        known = [card for cards in (*self._hidden, self._board) for card in _known(cards)]
        if len(set(known)) < len(known):
            raise Unplayable(f"{max(known, key=known.count)} appears twice")


def _known(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != UNKNOWN)
