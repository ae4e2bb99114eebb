"""Nothing that is right looks wrong: pots, halves, captions and numbers say what they are."""

import re

import pytest

from bot.features import pictures
from bot.features.showdown.results import hand_over
from bot.features.table.panel import seat_panel
from bot.render.formatter import Formatter
from shared import locales
from shared.locales import plain
from shared.model.cards import Side
from shared.model.commands import Show
from shared.model.game import Format
from tests.bot.bench import PEOPLE
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    accuse,
    bets,
    call_down,
    dealt,
    finish,
    raise_to,
    reveal,
    showdown,
)
from tests.championship.test_results import LOWS, with_a_side_pot
from tests.simulation.driver import ANN, BOB, CAT
from tests.tournament import scenes as tournament

FMT = Formatter("en", "liarpoker_bot", 1, PEOPLE)


def told(result):
    return plain(hand_over(FMT, result, None))


def panel(match, player):
    return plain(seat_panel(FMT, match.seat(player)).text)


def test_a_beaten_hand_is_seen_to_win_the_side_pot():
    assert told(finish(with_a_side_pot())).endswith("🏆 Ann wins 600 · main pot\n🏆 Bob wins 600 · side pot")


def test_the_halves_are_named():
    match = showdown(variant="holdem-hilo", hands=LOWS)
    match.do(BOB, Show(side=Side.LOW))
    assert told(finish(match)).endswith("🏆 Ann wins 150 · the high half\n🏆 Bob wins 150 · the low half")


def test_an_all_in_player_sees_what_she_can_win():
    match = dealt(chips={ANN: 200})
    bets(match, raise_to(500), ALL_IN, CALL)
    assert "Pot  1,200 · you can win 600" in panel(match, ANN)
    assert "you can win" not in panel(match, BOB)


def test_a_caught_hand_in_stud_has_the_open_cards_that_make_it():
    match = dealt(variant="stud")
    match.wait_for(lambda: match.table.turn)
    call_down(match)
    reveal(match, {BOB: "Js Jd Jc"})
    open_cards = FMT.cards(match.seat(BOB).line.open)
    (verdict,) = re.findall("really had.*", told(finish(match, {CAT: accuse(BOB)})))
    assert open_cards in verdict


def test_a_caption_marks_the_rows_and_does_not_rank_them():
    caption = plain(pictures.of(FMT, finish(showdown())).text)
    assert caption == "Hand 1\n🔴 Ann · 🏆 300\n🟦 Bob\n🟡 Cat"


def test_a_forum_hand_is_not_called_a_deck():
    match = tournament.dealt(Format.FORUM)
    assert "Deck" not in panel(match, ANN)
    assert told(tournament.all_in(match, ANN, BOB)).startswith("Hand 1\n")


def test_a_forum_panels_numbers_are_in_the_order_of_its_cards():
    for cards, order in (("Ah 2d", (0, 1)), ("2d Ah", (1, 0))):
        match = tournament.dealt(Format.FORUM, hands={ANN: cards})
        picked = match.seat(ANN).table.tournament.picks.own[ANN]
        assert re.search(f"A♥ 2♦ .* № {picked[order[0]]} {picked[order[1]]}\n", panel(match, ANN))


@pytest.mark.parametrize("language", sorted(locales.languages()))
def test_a_countdown_ends_its_line(language):
    match = dealt()
    seat = match.seat(match.table.turn.player)
    text = seat_panel(Formatter(language, "liarpoker_bot", 1, PEOPLE), seat).text
    assert re.search(r"⏱[^<]*<tg-time [^>]*>[^<]*</tg-time>$", text, re.MULTILINE)
