"""What must hold after every step of every game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine_service.rules import game as rules
from engine_service.rules.championship.state import Game, Player, State, Table
from engine_service.rules.championship.step import Outcome
from engine_service.rules.events import Event
from engine_service.rules.ledger import HOUSE, Account, bankroll_of, pot_at
from engine_service.rules.signals import WholeGameNeeded
from engine_service.store.codec import Codec
from shared.model.answers import Answer
from shared.model.cards import Cards
from shared.model.game import Status
from shared.model.notices import GameOver, Notice, TableChanged
from shared.model.units import Chips, PlayerId, TableId
from shared.model.views import Phase, SeatView, TableView
from tests.championship.driver import Rule

_CODEC = Codec("simulation")


def chips_follow_the_transfers(before: State, outcome: Outcome) -> None:
    expected, balances = _balances(before), _balances(outcome.state)
    for transfer in outcome.transfers:
        assert transfer.chips > 0
        expected[transfer.source] -= transfer.chips
        expected[transfer.target] += transfer.chips
    assert balances == expected
    assert balances.total() == 0
    assert all(chips >= 0 for account, chips in balances.items() if account != HOUSE)


def seats_agree(state: State) -> None:
    game, players = state.game, state.players.values()
    seated = sorted((seat.player, table.id) for table in state.tables.values() for seat in table.seats)
    assert seated == sorted((player.id, player.table) for player in players if player.table is not None)
    sizes = {table.id: len({seat.number for seat in table.seats}) for table in state.tables.values()}
    assert sizes == (game.sitting.sizes if game.sitting else {})
    assert game.left == sum(player.retired is None for player in players)
    assert not any(player.chips or player.table for player in players if player.retired is not None)
    for table in state.tables.values():
        assert table.pot == (table.play.hand.betting.pot if table.play else 0)


def survives_storage(before: State, outcome: Outcome) -> None:
    after = outcome.state
    values = [
        *((Game, game) for game in [after.game] if game is not before.game),
        *((Table, table) for table in after.tables.values() if table is not before.tables.get(table.id)),
        *((Player, each) for each in after.players.values() if each is not before.players.get(each.id)),
        *((Notice, notice) for notice in outcome.notices),
        *((Event, event) for event in outcome.events),
        (Answer, outcome.answer),
    ]
    for shape, value in values:
        assert _CODEC.open(shape, _CODEC.seal(shape, value)) == value


def one_table_is_enough(
    before: State, rule: Rule, outcome: Outcome, caller: PlayerId | None, table: TableId | None
) -> bool:
    """Returns False if the step asks for the whole game instead."""
    if caller in before.players:
        table = before.players[caller].table
    tables = {each.id: each for each in before.tables.values() if each.id == table}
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
    assert replace(part, state=merged) == outcome
    return True


def views_of(state: State, table: TableId) -> dict[PlayerId | None, TableView | SeatView]:
    if table not in state.tables:
        return {}
    public = rules.table_view(state, table)
    public = replace(
        public,
        parallel=False,
        min_bet=public.min_bet if public.hand else 0,
        prompt=public.prompt and replace(public.prompt, clock_running=False),
    )
    return {None: public} | {
        line.player: rules.seat_view(state, public, line.player) for line in public.seats
    }


def changes_are_announced(before: State, outcome: Outcome) -> None:
    redrawn = {notice.news.table for notice in outcome.notices if isinstance(notice.news, TableChanged)}
    for table in {*before.tables, *outcome.state.tables} - redrawn:
        if _basis(before, table) != _basis(outcome.state, table):
            assert views_of(before, table) == views_of(outcome.state, table)


def secrets_are_kept(state: State, table: Table, player: PlayerId, cards: Cards) -> None:
    """P10: in a twin game where the player holds, shows or accuses otherwise, others see the same."""
    twin = replace(
        state,
        tables={**state.tables, table.id: _with_other_secrets(table, player, cards)},
        players={**state.players, player: replace(me := state.players[player], has_lied=not me.has_lied)},
    )
    assert views_of(twin, table.id) | {player: None} == views_of(state, table.id) | {player: None}
    assert rules.game_view(twin) == rules.game_view(state)


def ends_with_a_champion(state: State, ending: GameOver, places: dict[PlayerId, int]) -> None:
    """`places` are as they were announced, one retirement at a time."""
    assert not state.tables
    if state.game.status is Status.FINISHED:
        champion, *others = ending.places
        assert [each.position for each in ending.places] == list(range(1, len(state.players) + 1))
        assert {each.player for each in ending.places} == set(state.players)
        assert not champion.retired
        assert [each.player for each in others] == list(reversed(places))
        # Those who join on day 1 push down whoever has already retired.
        assert all(each.retired and each.position >= places[each.player] for each in others)


def _balances(state: State) -> Counter[Account]:
    def accounts() -> Iterator[tuple[Account, Chips]]:
        yield HOUSE, state.game.house
        yield from ((bankroll_of(player.id), player.chips) for player in state.players.values())
        yield from ((pot_at(table.id), table.pot) for table in state.tables.values())

    return Counter(dict(accounts()))


def _basis(state: State, table: TableId) -> object:
    """All that a table's views can be made from. Comparing it first spares building most of them."""
    return state.game, state.tables.get(table), [p for p in state.players.values() if p.table == table]


def _with_other_secrets(table: Table, player: PlayerId, cards: Cards) -> Table:
    play, wait = table.play, table.wait
    position, deal = play.players.index(player), play.hand.deal
    own = tuple(cards if each == position else old for each, old in enumerate(deal.own))
    choices, accusations = dict(play.choices), dict(play.accusations)
    if play.phase is Phase.ACCUSING:
        choices[position] = play.shown(position)
        if accusations.pop(position, None) is None:
            accusations[position] = tuple(each for each in play.hand.betting.live if each != position)
    elif choices.pop(position, None) is None:
        choices[position] = deal.own[position]
    if play.phase is not Phase.BETTING:
        wait = wait.answered_by(player)
    hand = replace(play.hand, deal=replace(deal, own=own))
    return replace(table, wait=wait, play=replace(play, hand=hand, choices=choices, accusations=accusations))
