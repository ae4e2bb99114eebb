"""Private tables set up at the point where a story begins. Several may run, so each is named by a player."""

from dataclasses import replace

from engine_service.rules.championship.state import Table
from shared.model.commands import Act, OpenTable, Sit
from shared.model.units import PlayerId
from shared.model.views import Phase, TableView
from tests.championship.scenes import BOARD, CALL, HANDS, begun, fix_board, fix_cards, put_table
from tests.simulation.driver import Match


def field(players: int = 4, hands: dict[PlayerId, str] = HANDS, **settings: object) -> Match:
    """Day 1 has begun at noon, and its GM table is at 21:00."""
    match = begun(players, **{"bonus": 0, "ante": 0} | settings)
    fix_cards(match, hands)
    return match


def gather(match: Match, *players: PlayerId, variant: str | None = None) -> int:
    """Returns the tag. Seats are numbered like their players, and the first will have the small blind."""
    host, *guests = players
    tag = match.do(host, OpenTable(variant)).tag
    for guest in guests:
        match.do(guest, Sit(table=tag))
    seats = tuple(replace(_table(match, host).seat_of(player), number=player) for player in players)
    put_table(match, replace(_table(match, host), seats=seats, button=players[-1] - 1))
    return tag


def deal(match: Match, player: PlayerId, board: str = BOARD) -> None:
    match.wait_for(lambda: _table(match, player).play)
    fix_board(match, _table(match, player), board)


def private_hand(
    *players: PlayerId, variant: str | None = None, board: str = BOARD, **setup: object
) -> Match:
    match = field(**setup)
    gather(match, *players, variant=variant)
    deal(match, players[0], board)
    return match


def at(match: Match, player: PlayerId) -> TableView:
    return match.seat(player).table


def bets_at(match: Match, player: PlayerId, *moves: Act) -> None:
    for move in moves:
        match.do(at(match, player).turn.player, move)


def call_down_at(match: Match, player: PlayerId) -> None:
    while at(match, player).turn:
        bets_at(match, player, CALL)


def reveal_at(match: Match, player: PlayerId) -> None:
    call_down_at(match, player)
    match.wait_for(lambda: at(match, player).phase is Phase.ACCUSING)
    match.wait(0)


def _table(match: Match, player: PlayerId) -> Table:
    return match.state.tables[match.state.players[player].table]
