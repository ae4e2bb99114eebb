"""Seats in the stores: reading part of a game, the audit, and what format 2 stored."""

import json
from dataclasses import replace

from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from engine_service.store import codec as codecs
from engine_service.store import parts
from engine_service.store.codec import Codec
from shared.model import commands
from shared.model.answers import Done
from shared.model.duels import Order
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.wire import Erasure, Request, Venue
from shared.type_adapters import adapter
from tests.championship import scenes
from tests.engine.house import ANN, BEN, CAT


async def a_table_and_a_duel(house):
    """Players 1 and 2 sit at table 2, and 2 has a duel with 3 at table 1."""
    await house.do(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
    for person in ANN, BEN, CAT:
        await house.do(person, commands.Join())
    await house.do(ANN, commands.Begin())
    await house.do(BEN, commands.OfferDuel(3))
    await house.do(CAT, commands.AnswerChallenge(1))
    await house.do(ANN, commands.OpenTable())
    await house.do(BEN, commands.Sit(table=2))
    await house.skip(5)


async def change(house, rule):
    async with house.engine.games.locked(1) as game:
        await game.step(await game.whole(), rule)


async def part(house, **which):
    async with house.engine.games.locked(1) as game:
        state = await game.around(**which)
    return list(state.tables), list(state.players)


async def test_a_read_brings_a_players_table_and_those_at_it_but_no_duel(house):
    await a_table_and_a_duel(house)
    assert await part(house, player=2) == await part(house, table=2) == ([2], [1, 2])
    assert await part(house, player=3) == ([], [3])


async def test_a_duel_is_played_beside_a_table_and_passes_the_audit(house):
    await a_table_and_a_duel(house)
    for person in BEN, CAT:
        for hand in range(1, 6):
            await house.ask(person, commands.GiveOrder(1, hand, Order(0)))
            assert await house.problems() == []
    assert len((await house.ask(ANN, commands.ViewHistory())).stories) == 5
    assert (await house.client.table(1, 2)).hand == 6


async def test_a_timezone_is_given_once_for_every_game_and_goes_with_an_erasure(house):
    await a_table_and_a_duel(house)
    await house.do(CAT, commands.SetTimezone("tokyo"))
    for command in commands.OpenGame(Format.CHAMPIONSHIP), commands.Join():
        await house.client.command(Request(command.kind, CAT, command, Venue(-77)))
    assert (await house.client.game(2)).timezones == ("Asia/Tokyo",)
    await house.client.erase(Erasure(CAT.telegram_id))
    assert [(await house.client.game(each)).timezones for each in (1, 2)] == [(), ()]
    assert (await house.ask(BEN, commands.ViewDuel(1))).code is Code.DUEL_OVER
    assert await house.problems() == []


async def test_the_audit_finds_stakes_that_come_to_more_than_their_player_has(house):
    await a_table_and_a_duel(house)

    def overdraw(state, now):
        players = {**state.players, 3: replace(state.players[3], stakes={1: 10_001})}
        return Outcome(replace(state, players=players), Done(), (), (), ())

    await change(house, overdraw)
    assert await house.problems() == ["player:3 holds 10000, but its seats have 10001"]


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
