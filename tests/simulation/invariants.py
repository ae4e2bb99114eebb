"""What must hold after a step of any game. Secrecy is in `twins`."""

from collections.abc import Iterable
from dataclasses import replace

from engine_service.rules import game as rules
from engine_service.rules.events import Event
from engine_service.rules.exceptions import WholeGameNeeded
from engine_service.rules.formats import RULESETS
from engine_service.rules.ledger import HOUSE, AccountKind
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from engine_service.store.codec import Codec
from shared.model.answers import Answer
from shared.model.notices import Notice, TableChanged
from shared.model.units import Chips, PlayerId, TableId, is_robot
from shared.model.views import SeatView, TableView
from tests.simulation.driver import Rule

_CODEC = Codec("simulation")


def chips_follow_the_transfers(before: State, outcome: Outcome) -> None:
    expected, balances = _balances(before), _balances(outcome.state)
    for transfer in outcome.transfers:
        assert transfer.chips > 0, "an empty transfer"
        for account, chips in (transfer.source, -transfer.chips), (transfer.target, transfer.chips):
            key = account.holder, account.id
            if balance := expected.pop(key, 0) + chips:
                expected[key] = balance
    assert sum(balances.values()) == 0, "the chips do not sum to zero"
    assert balances == expected, "the chips do not match the transfers"
    balances.pop((HOUSE.holder, HOUSE.id), None)
    assert min(balances.values(), default=0) >= 0, "a bankroll or a pot is negative"


def hands_can_go_on(state: State) -> None:
    for table in state.tables.values():
        if table.play or table.wait:
            wait = table.wait
            assert wait, f"the hand at table {table.id} waits for nothing"
            prompting = wait.pending and not all(map(is_robot, wait.asked))
            assert wait.due is not None or prompting, f"the wait at table {table.id} cannot end"


def state_survives_storage(before: State, after: State) -> None:
    shapes = RULESETS[after.game.format]
    if after.game is not before.game:
        _survive(shapes.game, [after.game])
    _survive(shapes.table, [each for key, each in after.tables.items() if each is not before.tables.get(key)])
    _survive(
        shapes.player, [each for key, each in after.players.items() if each is not before.players.get(key)]
    )


def news_survives_storage(outcome: Outcome) -> None:
    _survive(Notice, outcome.notices)
    _survive(Event, outcome.events)
    _survive(Answer, [outcome.answer])


def parts_agree(state: State) -> None:
    """The game, its tables and its players are stored apart, and some facts are in two of them."""
    game, players, tables = state.game, state.players.values(), state.tables.values()
    seated = sorted((seat.player, table.id) for table in tables for seat in table.seats)
    assert seated == sorted((player.id, table) for player in players if (table := player.table))
    assert all(len({seat.number for seat in table.seats}) == len(table.seats) for table in tables)
    assert game.left == sum(player.retired is None for player in players)
    assert not any(
        player.chips or player.owes or player.table or player.stakes
        for player in players
        if player.retired is not None
    )
    for table in tables:
        assert table.pot == (table.play.hand.betting.pot if table.play else 0)
        if play := table.play:
            assert play.hand.betting.stacks == tuple(table.seat_of(each).chips for each in play.players)
    for player in players:
        table = state.tables.get(player.table)
        stack, is_dealt = (table.seat_of(player.id).chips, table.deals_to(player.id)) if table else (0, False)
        loose = player.chips - player.staked - stack
        assert loose >= 0, "the stack and the stakes are more than the bankroll"
        assert not (loose and table and not is_dealt), "a seat is short of its player's chips"
        if player.owes:
            assert is_dealt or player.stakes, "a debt outlasts the hands"
            assert not loose + (0 if is_dealt else stack), "a debt is not paid"


def one_table_is_enough(
    before: State, rule: Rule, outcome: Outcome, caller: PlayerId | None, table: TableId | None
) -> bool:
    """Returns False if the step asks for the whole game instead."""
    wanted = before.players[caller].table if caller in before.players else table
    tables = {each.id: each for each in before.tables.values() if each.id == wanted}
    players = {p.id: p for p in before.players.values() if p.id == caller or p.table in tables}
    try:
        part = rule(State(before.game, tables, players, whole=False))
    except WholeGameNeeded:
        return False
    merged = State(
        part.state.game,
        {key: each for key, each in before.tables.items() if key not in tables} | dict(part.state.tables),
        {key: each for key, each in before.players.items() if key not in players} | dict(part.state.players),
    )
    assert replace(part, state=merged) == outcome, "one table alone gives another outcome"
    return True


def changes_are_announced(before: State, outcome: Outcome) -> None:
    redrawn = {notice.news.table for notice in outcome.notices if isinstance(notice.news, TableChanged)}
    for table in {*before.tables, *outcome.state.tables} - redrawn:
        if _basis(before, table) != _basis(outcome.state, table):
            same = _views_of(before, table) == _views_of(outcome.state, table)
            assert same, f"table {table} looks different and is not drawn again"
            late = _ends_at(outcome.state, table) - _ends_at(before, table)
            assert 0 <= late <= 3, f"the countdown at table {table} is {late} s out and is not drawn again"


def _ends_at(state: State, table: TableId) -> float:
    """A panel counts down from when it was drawn, and the clock from when it was shown, a moment later."""
    wait = state.tables[table].wait
    return wait.prompt.ends_at if wait else 0


def _balances(state: State) -> dict[tuple[AccountKind, int], Chips]:
    """Empty accounts are left out, since tables and players come and go."""
    bankroll, pot = AccountKind.PLAYER, AccountKind.POT
    balances = {(bankroll, key): player.chips for key, player in state.players.items() if player.chips}
    balances |= {(pot, key): table.pot for key, table in state.tables.items() if table.pot}
    if state.game.house:
        balances[HOUSE.holder, HOUSE.id] = state.game.house
    return balances


def _survive(shape: type, values: Iterable[object]) -> None:
    for value in values:
        same = _CODEC.decrypt(shape, _CODEC.encrypt(shape, value)) == value
        assert same, f"a {type(value).__name__} comes back from storage changed"


def _views_of(state: State, table: TableId) -> dict[PlayerId | None, TableView | SeatView]:
    """Without what may wait for the next redraw."""
    if table not in rules.public_tables(state):
        return {}
    public = rules.table_view(state, table)
    public = replace(
        public,
        day=0,
        parallel=False,
        min_bet=public.min_bet if public.hand else 0,
        prompt=public.prompt and replace(public.prompt, clock_running=False, ends_at=0),
        private=public.private and replace(public.private, jackpot=0, bad_beat=0),
        tournament=public.tournament and replace(public.tournament, progress=None),
    )
    return {None: public} | {
        line.player: rules.seat_view(state, public, line.player) for line in public.seats
    }


def _basis(state: State, table: TableId) -> object:
    """All that a table's views can be made from. Comparing it first spares building most of them."""
    return state.game, state.tables.get(table), [p for p in state.players.values() if p.table == table]
