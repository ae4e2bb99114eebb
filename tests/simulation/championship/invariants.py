"""What must hold in a championship, besides what does in any game."""

from engine_service.rules import game as rules
from engine_service.rules.championship.tables import private_tables
from engine_service.rules.room.state import State
from shared.model.game import Status
from shared.model.notices import GameOver
from shared.model.units import PlayerId
from shared.model.views import Phase


def can_move_on(state: State) -> None:
    """Each table is judged by itself, or one that runs would hide another that is stuck.

    A game in the lobby or in a pause waits for its GM.
    """
    game, tables = state.game, state.tables.values()
    if game.status is not Status.RUNNING:
        return
    for table in tables:
        if not table.play and table.deal_at is None and sum(seat.chips > 0 for seat in table.seats) > 1:
            held = game.jackpot_hands or (table.private and private_tables.hold(game))
            assert held, f"table {table.id} has players and will never deal"
    if game.stop or any(table.play or table.deal_at is not None for table in tables):
        return
    # A final always has a deadline, its next level, but that alone would never end it.
    assert not (game.gm_table and game.gm_table.final), "the final has come to a stop"
    due = game.day.leaders_choice or rules.next_job(game) or (game.gm_table and not game.gm_table.closing)
    assert due or (game.duels and game.day.ends_with_duels), "nothing can move the game on"


def parts_agree(state: State) -> None:
    game, tables = state.game, state.tables.values()
    sizes = {table.id: len(table.seats) for table in tables if table.is_public and not table.private}
    assert sizes == (game.gm_table.sizes if game.gm_table else {})
    assert game.private_tables == {table.tag: table.id for table in tables if table.private}
    assert game.private_hands == sum(bool(table.private and table.play) for table in tables)
    for number, table_id in game.jackpot_hands.items():
        play = state.tables[table_id].play
        assert (play.number, play.phase) == (number, Phase.ACCUSING)
    duels = {table.id: table.duel for table in tables if table.duel}
    assert game.duels == {duel.number: table for table, duel in duels.items()}
    staked = sorted((player.id, table) for player in state.players.values() for table in player.stakes)
    assert staked == sorted((player, table) for table, duel in duels.items() for player in duel.players)
    for table, duel in duels.items():
        assert sum(state.players[player].stakes[table] for player in duel.players) == 2 * duel.stake
        assert duel.clocks.keys() == set(filter(duel.awaits, duel.players)) != set(), "a duel has no clock"
    assert not (duels and game.in_the_final), "a duel outlasts the opening of the final"
    assert not any(table.private and table.play and table.play.hand.high_low for table in tables)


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
