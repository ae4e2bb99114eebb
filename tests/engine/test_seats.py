"""Seats in the stores: reading part of a game, the audit, and what format 2 stored."""

import json
from dataclasses import replace

from engine_service.rules.room.state import State
from engine_service.store import codec as codecs
from engine_service.store import parts
from engine_service.store.codec import Codec
from shared.model import commands
from shared.model.betting import Move
from shared.model.game import Format
from shared.model.wire import Person
from shared.type_adapters import adapter
from tests.championship import scenes
from tests.engine.house import ANN, BEN, CAT
from tests.simulation.championship.staked import open_staked_table

DAN = Person(9003, "Daniel", "en")


async def three_hands(house):
    """Players 1 to 4 sit in a chain: 1 and 2 at table 1, 2 and 3 at table 2, and 3 and 4 at table 3."""
    await house.do(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
    for person in ANN, BEN, CAT, DAN:
        await house.do(person, commands.Join())
    await house.do(ANN, commands.Begin())
    for first in 1, 2, 3:
        stakes = {first: 1000, first + 1: 1000}
        await change(house, lambda state, now, stakes=stakes: open_staked_table(state, now, stakes, "holdem"))
    await house.skip(5)


async def change(house, rule):
    async with house.engine.games.locked(1) as game:
        await game.step(await game.whole(), rule)


async def part(house, **which):
    async with house.engine.games.locked(1) as game:
        state = await game.around(**which)
    return list(state.tables), list(state.players)


async def test_a_read_brings_a_players_tables_and_those_at_them_but_spreads_no_further(house):
    await three_hands(house)
    assert await part(house, player=1) == ([1], [1, 2])
    assert await part(house, player=2) == ([1, 2], [1, 2, 3])
    assert await part(house, table=2) == ([2], [2, 3])


async def test_hands_that_share_their_players_are_played_side_by_side_and_pass_the_audit(house):
    await three_hands(house)
    people = dict(enumerate((ANN, BEN, CAT, DAN), start=1))
    for move in Move.CALL, Move.CHECK, Move.FOLD:
        for table in [await house.client.table(1, each) for each in (1, 2, 3)]:
            await house.do(people[table.turn.player], commands.Act(move, hand=table.hand))
            assert await house.problems() == []
    assert len((await house.ask(ANN, commands.ViewHistory())).stories) == 3


async def test_the_audit_finds_stacks_that_come_to_more_than_their_player_has(house):
    await house.do(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
    for person in ANN, BEN:
        await house.do(person, commands.Join())
    await house.do(ANN, commands.Begin())

    def overdraw(state, now):
        outcome = open_staked_table(state, now, {1: 1000}, "holdem")
        table = outcome.state.tables[1]
        table = replace(table, seats=(replace(table.seats[0], chips=10_001),))
        return replace(outcome, state=replace(outcome.state, tables={1: table}))

    await change(house, overdraw)
    assert await house.problems() == ["player:1 holds 10000, but its seats have 10001"]


def test_a_seat_of_format_2_takes_its_stack_and_missed_turns_from_its_player(monkeypatch):
    match, codec = scenes.blitz(3), Codec("key")
    match.wait_for(lambda: any(line.away for line in match.table.seats))
    (table,) = match.state.tables.values()
    assert {seat.away for seat in table.seats} == {True, False}

    players = {
        seat.player: replace(match.state.players[seat.player], missed_turns=seat.missed_turns, away=seat.away)
        for seat in table.seats
    }
    old = json.loads(adapter(type(table)).dump_json(table))
    for seat in old["seats"]:
        del seat["chips"], seat["missed_turns"], seat["away"]
    nothing = State(replace(match.state.game, hands=-1), {}, {})
    with monkeypatch.context() as then:
        then.setattr(codecs, "_HEADER", bytes([2]))
        stored = {**parts.changes(codec, nothing, State(match.state.game, {}, players))}
        stored[parts.table_part(table.id)] = codec.encrypt_bytes(json.dumps(old).encode())
    assert parts.assemble(codec, stored, whole=True).tables == {table.id: table}
