"""P12: the record holds every lot, so a rigged seat, button or tie is found out."""

import re
from dataclasses import replace
from functools import cache

import pytest

from engine_service.rules.championship import standings
from engine_service.rules.championship.days import closing
from engine_service.rules.dice import Dice
from engine_service.rules.events import HandDealt
from shared.model.commands import AddRobots, Begin, CancelGame, Kick
from shared.model.game import Format
from shared.model.notices import SeatsDrawn
from shared.model.record import Record
from shared.type_adapters import adapter
from tests.championship.scenes import begun, blitz, close_day, lobby
from tests.live import second_checker
from tests.simulation import archive
from tests.simulation.driver import GM, Match


def record_of(match):
    match.do(GM, CancelGame())
    return archive.published(match)


def shrinking(game_format, players):
    """Players are removed from one table until the others must make up for it."""
    match = Match(game_format)
    match.do(GM, AddRobots(players))
    match.do(GM, Begin())
    for line in match.tables[0].seats[:5]:
        match.do(GM, Kick(line.player))
    match.wait_for(lambda: len(match.events(HandDealt)) > 6)
    return match


@cache
def records():
    evening = begun(4, gm_table_times="20:00-23:00")
    close_day(evening)
    home = lobby(3, Format.HOME)
    home.do(GM, Begin())
    games = evening, home, shrinking(Format.BLITZ, 18), shrinking(Format.FORUM, 19)
    return [record_of(match) for match in games]


def test_every_kind_of_lot_is_recorded():
    assert {re.sub(r"-?\d+", "N", lot.label) for record in records() for lot in record.lots} == {
        *("sitting/N/draw", "table/N/seat/N/N", "table/N/button", "table/N/move/N", "lot/N", "day/N/time/N"),
        *("half/N/seats", "opening/players", "opening/table/N", "picks/N"),
        *("table/N/break/N/players", "table/N/break/N/seat/N"),
    }


def test_both_checkers_accept_the_lots_and_refuse_any_that_is_changed():
    for record in records():
        assert archive.mismatches(record) == []
        assert second_checker.accepts(adapter(Record).dump_python(record, mode="json"))
        for lot in {each.label[:7]: each for each in record.lots}.values():
            first, *rest = lot.drawn.split()
            other = next(each for each in lot.among.split() if each != first)
            forged = replace(record, lots=(replace(lot, drawn=" ".join([other, *rest])),))
            assert archive.mismatches(forged)[0].startswith(f"lot {lot.label!r}: the record has")
            assert not second_checker.accepts(adapter(Record).dump_python(forged, mode="json"))


def test_the_recorded_seats_and_button_are_those_of_the_table():
    match = blitz(3)
    match.wait_for(lambda: match.table.hand)
    seats = match.table.seats
    drawn = {lot.label: lot.drawn for lot in record_of(match).lots}
    assert [drawn[f"table/1/seat/0/{line.player}"] for line in seats] == [str(line.seat) for line in seats]
    assert [drawn["table/1/button"]] == [str(line.seat) for line in seats if line.button]


def test_the_recorded_seat_draw_is_the_one_that_was_announced():
    match = lobby(3, Format.HOME)
    match.do(GM, Begin())
    (seats,) = match.news(SeatsDrawn)[0].tables.values()
    (lot,) = record_of(match).lots
    assert [seats[int(seat)] for seat in lot.drawn.split()[:3]] == [1, 2, 3]


@pytest.mark.parametrize("rigged", ["seat", "button"])
def test_a_server_that_rigs_a_draw_is_found_out(monkeypatch, rigged):
    fair = Dice.choice

    def choice(dice, label, among):
        due = fair(dice, label, among)
        return next(each for each in among if each != due) if rigged in label else due

    with monkeypatch.context() as server:
        server.setattr(Dice, "choice", choice)
        match = blitz(3)
        match.wait_for(lambda: match.table.hand)
    assert f"lot 'table/1/{rigged}" in archive.mismatches(record_of(match))[0]


def test_a_server_that_rigs_a_tie_is_found_out(monkeypatch):
    match = begun(4, cull_every=1)
    monkeypatch.setattr(closing, "ranked", lambda step, after=(): standings.ranked(step, after)[::-1])
    close_day(match)
    assert archive.mismatches(record_of(match))[0].startswith("lot 'lot/1'")


@pytest.mark.parametrize(
    "damage", [{"among": ""}, {"drawn": "x"}, {"drawn": ""}, {"lines": -1}, {"lines": 99}]
)
def test_a_lot_that_makes_no_sense_is_a_mismatch(damage):
    record = records()[0]
    assert archive.mismatches(replace(record, lots=(replace(record.lots[0], **damage),)))
