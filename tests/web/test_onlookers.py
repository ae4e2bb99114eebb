"""Guessing and the club on the page, by taps alone."""

import pytest

pytestmark = [pytest.mark.external, pytest.mark.phones]


def test_a_retired_player_guesses_by_a_tap_and_then_finds_the_game_in_the_club(seated):
    club, anns = seated(["Ann", "Ben", "Cat"], phones=1, lies_out="hand")
    ann, ben, cat = club.people
    club.begin()
    club.do(ann, "quit")
    club.play_to("showing", ben)
    club.do(ben, "show", cards=["As", "Ah"])
    anns.catch_up(club.play_to("accusing"))
    anns.sees("Lie or true?")
    anns.tap("Ben")
    anns.sees("Your guess: Ben is lying")
    assert (anns.layout_faults(), anns.serious_violations()) == ([], [])

    club.play_until(lambda table, _: table["hand"] is None)
    club.do(cat, "quit")
    anns.sees("Ann · 3 points · 1 of 1 right")
    anns.tap("The club")
    for told in ("season 1 · 1 game", "Best liar: Ben", "Best detective: Ann", "Cat 0–1"):
        anns.sees(told)
    assert anns.serious_violations() == []
