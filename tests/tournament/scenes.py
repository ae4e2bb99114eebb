"""Tournaments set up at the point where a story begins."""

from dataclasses import replace

import pytest

from engine_service.rules.tournament.positions import Positions
from shared.model.commands import AutoPick, Begin
from shared.model.game import Format
from shared.model.notices import HandOver
from shared.model.units import Chips, PlayerId
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    HANDS,
    fix_cards,
    lobby,
    next_hand,
    put_table,
    to_act,
)
from tests.simulation.driver import GM, Match

in_both = pytest.mark.parametrize("game_format", [Format.HOME, Format.FORUM])


def drawn(game_format: Format, players: int, first_seat: int = 1, **settings: object) -> Match:
    """Players sit in order from that seat. At the forum, Ann will have the small blind."""
    match = lobby(players, game_format, **settings)
    match.do(GM, Begin())
    (table,) = match.state.tables.values()
    seats = tuple(replace(table.seat_of(index + 1), number=first_seat + index) for index in range(players))
    last = Positions(0, seats[-1].number, first_seat, ()) if game_format is Format.FORUM else None
    put_table(match, replace(table, seats=seats, positions=last))
    return match


def dealt(
    game_format: Format,
    players: int = 3,
    chips: dict[PlayerId, Chips] | None = None,
    hands: dict[PlayerId, str] = HANDS,
    **settings: object,
) -> Match:
    """Ann has posted 50 and Bob 100, of 10,000. Their seats are 2 and 3."""
    match = drawn(game_format, players, 2, **{"start_chips": 10_000, "big_blinds": "100, 150"} | settings)
    match.give(chips or {})
    fix_cards(match, hands)
    if game_format is Format.HOME:
        match.do(GM, Begin())
    else:
        for player in match.state.players:
            match.do(player, AutoPick(on=True))
    next_hand(match)
    return match


def all_in(match: Match, *players: PlayerId) -> HandOver:
    """The others fold."""
    while match.table.turn:
        most = ALL_IN if match.table.turn.options.raise_to else CALL
        match.do(to_act(match), most if to_act(match) in players else FOLD)
    return match.news(HandOver)[-1]


def places(match: Match) -> dict[PlayerId, int]:
    return {each.player: each.position for each in match.game.standings}


def blinds(match: Match) -> tuple[int, int | None, int]:
    """The seats of the button and the blinds."""
    running = match.table.tournament.blinds
    return running.button, running.small_blind, running.big_blind
