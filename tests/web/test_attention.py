"""Whatever else the page is showing, a player does not miss what they are asked."""

import re

import pytest
from playwright.sync_api import expect

from tests.live.server import until
from tests.web.club import Club

pytestmark = [pytest.mark.external, pytest.mark.phones]

REMINDER = "The table is waiting for you"
_NO_NEW_SOCKET = """() => {
    window.Real = WebSocket;
    window.WebSocket = class extends Real {
        constructor(url) { super(`${url}-that-is-not-there`); }
    };
}"""
_DROP_THE_NEXT = """(word) => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (frame) {
        if (!frame.includes(word)) return send.call(this, frame);
        WebSocket.prototype.send = send;
        this.close();
    };
}"""


def test_a_jackpot_elsewhere_waits_until_my_own_turn_is_played(seated):
    club, *_ = seated(["Ann", "Ben", "Cat", "Dan"], "championship", phones=2, turn_time=3600, show_floor=0)
    ann, ben, cat, dan = club.people
    club.begin()
    for host, guest, variant, tag in ((cat, dan, "draw", 1), (ann, ben, "holdem", 2)):
        club.do(host, "table", variant=variant)
        club.do(guest, "sit", table=tag)
    club.play_to("showing")
    own = club.server.engine(f"/games/{club.game}/tables/2")
    phone = club.phones[club.by_player[own["turn"]["player"]]]
    phone.sees("Your turn")

    club.do(cat, "show", cards=["As", "Ks", "Qs", "Js", "Ts"])
    club.do(dan, "show")
    expect(phone.button(REMINDER)).to_be_visible()
    phone.tap("Call 50")
    phone.sees("A jackpot hand!")


def test_a_sheet_shows_that_my_turn_is_running_and_gives_way_when_time_is_short(seated):
    club, *_ = seated(["Ann", "Ben"], time_bank=0)
    club.begin()
    phone = club.phones[club.awaited(club.play_to("betting"))[0]]
    phone.tap("Standings")
    phone.tap(REMINDER)
    phone.tap("Standings")
    expect(phone.button(REMINDER).get_by_role("timer")).to_be_visible()
    until(lambda: club.table["prompt"]["clock_running"], "the clock")
    club.server.skip(24)
    expect(phone.button("Call 50")).to_be_visible()


def test_a_queued_move_asks_nothing(seated):
    club, *phones = seated(["Ann", "Ben"])
    club.begin()
    (first,) = club.awaited(club.play_to("betting"))
    (phone,) = set(phones) - {club.phones[first]}
    phone.tap("Queue check or fold")
    until(lambda: not phone.look("state.guesses.length"), "the engine to have it")
    phone.tap("Standings")
    club.do(first, "act", move="call")
    until(lambda: club.table["prompt"]["clock_running"], "the clock")
    expect(phone.page.locator(".standings")).to_be_visible()
    expect(phone.button(REMINDER)).to_have_count(0)
    phone.tap("Back")
    phone.sees("Queued: you will check if it is free")
    expect(phone.page.get_by_role("slider")).to_have_count(0)


def test_stepping_away_says_so_and_offers_the_way_back(seated):
    club, anns, _ = seated(["Ann", "Ben", "Cat"])
    club.begin()
    club.play_until(lambda table, awaited: awaited and club.gm not in awaited)
    anns.tap("Around the table")
    anns.tap("Fold until I'm back")
    anns.sees("You are away")
    anns.tap("I'm back")
    until(lambda: not any(line["away"] for line in club.table["seats"]), "her return")


def test_a_lie_is_weighed_again_after_a_break_and_one_that_was_never_sent_is_said_to_be(seated):
    club, anns = seated(["Ann", "Ben"], phones=1, jackpots_per_day=0)
    club.begin()
    club.play_to("showing")
    anns.cards.first.tap()
    until(lambda: anns.look("state.draft?.offers.length"), "the real cards' worth")
    anns.page.evaluate(_DROP_THE_NEXT, "compose")
    anns.page.locator(".picker > [aria-pressed=false]").first.tap()
    expect(anns.dock.locator("button.lie")).to_be_visible()
    until(lambda: club.table["prompt"]["clock_running"], "the clock")
    club.server.api("/clock", {"seconds": 45})
    anns.saw("that lie was not shown")


def test_another_game_can_be_opened_while_the_page_is_reconnecting(seated, server):
    club, anns = seated(["Ann", "Ben"], phones=1)
    other = Club(server, ["Cat"], "championship")
    other.do(club.gm, "join")
    anns.page.reload()
    anns.sees("Your other games")
    anns.page.evaluate(_DROP_THE_NEXT, "here")
    anns.page.evaluate(_NO_NEW_SOCKET)
    anns.sees("No connection")
    anns.tap(f"game {other.game}")
    anns.page.evaluate("() => { window.WebSocket = Real }")
    anns.sees("2 players: Cat, Ann")


def test_the_clock_follows_a_turn_onto_its_time_bank(seated):
    club, anns = seated(["Ann", "Ben"], phones=1, turn_time=30, time_bank=60)
    club.begin()
    club.play_to("betting")
    until(lambda: club.table["prompt"]["clock_running"], "the clock")
    expect(anns.page.locator(".clock[data-seconds='30']:not([data-short])").first).to_be_visible()
    club.server.api("/clock", {"seconds": 31})
    expect(anns.page.locator(".clock[data-seconds='90'][data-short]").first).to_have_text(
        re.compile(r"^5\d$")
    )
