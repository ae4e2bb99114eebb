"""What must hold in both tournaments, besides what does in any game."""

from engine_service.rules import game as rules
from engine_service.rules.events import HandDealt
from engine_service.rules.home import state as home
from engine_service.rules.room.state import Seat, State
from engine_service.rules.tournament.state import Table
from shared.model.game import Status
from shared.model.notices import GameOver
from shared.model.units import PlayerId, TableId
from shared.model.views import HoldReason


def can_move_on(state: State) -> None:
    """Each idle table is held for a reason that still stands."""
    game, tables = state.game, state.tables.values()
    if game.status is not Status.RUNNING:
        return
    assert tables or game.stop or rules.game_deadline(game), "nothing can move the game on"
    for table in tables:
        assert table.wait or not table.busy, f"the hand at table {table.id} waits for nothing"
        if not (table.wait or table.deal_at):
            assert _is_held(state, table), f"table {table.id} will never deal"


def _seats_in(table: Table) -> list[Seat]:
    """Those whose players are not at the side game."""
    return [seat for seat in table.seats if not (isinstance(table, home.Table) and seat.player in table.out)]


def _is_held(state: State, table: Table) -> bool:
    present = _seats_in(table)
    others = [each for each in state.tables.values() if each is not table]
    match table.held:
        case HoldReason.ALL_AWAY:
            return all(seat.away for seat in present)
        case HoldReason.GM_TO_BEGIN | HoldReason.TOO_FEW_IN:
            return state.game.due_at is not None
    return (table.held is HoldReason.FINAL_TABLE or len(present) < 2) and any(
        t.wait or t.deal_at for t in others
    )


def no_card_is_dealt_twice(*holdings: tuple[str, ...]) -> None:
    cards = [card for held in holdings for card in held]
    assert len(set(cards)) == len(cards), "a card is dealt twice"


class BigBlinds:
    """Follows the big blind round each table, knowing only who was dealt in where, and who posted."""

    def __init__(self) -> None:
        self._last: dict[TableId, HandDealt] = {}
        self._got_up: dict[TableId, set[PlayerId]] = {}
        self._posted_since: dict[PlayerId, set[PlayerId]] = {}
        """For each player, who has posted it since they did, or came."""

    def note_seats(self, state: State) -> None:
        for table in state.tables.values():
            if last := self._last.get(table.id):
                there = {(seat.number, seat.player) for seat in _seats_in(table)}
                dealt = zip(last.seats, last.players, strict=True)
                self._got_up[table.id] |= {player for seat, player in dealt if (seat, player) not in there}

    def forget(self, table: TableId) -> None:
        self._last.pop(table, None)

    def check(self, hand: HandDealt) -> None:
        last, now = self._last.get(hand.table), _big_blind(hand)
        stayed = set(last.players) - self._got_up[hand.table] if last else set()
        poster = hand.players[hand.seats.index(now)]
        for player in stayed:
            assert player in hand.players, f"{player} stayed and is not dealt in"
            seat, was = last.seats[last.players.index(player)], _big_blind(last)
            assert not seat == was == now, f"{player} posts the big blind twice running"
            # H4 can give it to a newcomer out of seat order. Even then nobody posts again before the others.
            passed_over = 0 < (seat - was) % 10 < (now - was) % 10 and stayed >= set(hand.players)
            lapped = poster in self._posted_since[player] & stayed
            assert not passed_over, f"{player} misses the big blind"
            assert not lapped, f"{poster} posts the big blind again before {player}"
        for player in hand.players:
            earlier = self._posted_since[player] & stayed if player in stayed else set()
            self._posted_since[player] = set() if player == poster else earlier | {poster}
        self._last[hand.table], self._got_up[hand.table] = hand, set()


def _big_blind(hand: HandDealt) -> int:
    return hand.seats[hand.stakes.blinds.index(max(hand.stakes.blinds))]


def ends_with_everyone_placed(state: State, ending: GameOver) -> None:
    assert not state.tables
    if state.game.status is Status.FINISHED:
        assert sorted(each.player for each in ending.places) == sorted(state.players)
        if not (isinstance(state.game, home.Game) and state.game.overall):
            order = [(not each.retired, each.chips) for each in ending.places]
            assert order == sorted(order, reverse=True), "a survivor is placed too low"
