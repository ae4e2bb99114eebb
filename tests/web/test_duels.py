"""A duel on the page, by taps alone."""

import pytest
from playwright.sync_api import expect

from tests.live.server import until

pytestmark = [pytest.mark.external, pytest.mark.phones]


def fits_the_screen(phone):
    return phone.page.locator(".sheet").evaluate(
        "each => each.scrollHeight <= each.clientHeight && each.scrollWidth <= each.clientWidth"
    )


@pytest.mark.parametrize("variant", ["holdem", "draw", "stud"])
def test_each_look_is_one_screen_and_at_most_six_taps(seated, variant):
    club, anns, bens = seated(["Ann", "Ben", "Cat"], "championship")
    club.do(club.gm, "begin")
    club.do(club.people[0], "duel", anyone=True, variant=variant)
    bens.tap("Duels")
    bens.tap("Accept: Ann")
    for phone in bens, anns:
        expect(phone.page.locator(".duel li")).to_have_count(5)
        assert fits_the_screen(phone)
        for row in range(5):
            phone.page.locator(".duel li").nth(row).get_by_role("button", name="Call ≤").tap()
    bens.button("🎭").last.tap()
    assert (bens.serious_violations(), fits_the_screen(bens)) == ([], True)
    bens.tap("Show them, with 1 lie")
    anns.tap("Show my real cards in all")
    anns.sees("a lie?")
    assert fits_the_screen(anns)
    until(lambda: bens.look("Object.values(state.duels)[0].phase") == "accusing", "the reveal")
    if bens.look("Object.values(state.duels)[0].ends_at"):
        bens.tap("Pass")
    anns.button("🚨").last.tap()
    anns.tap("Yes, accuse")
    anns.sees("A lie! Ben really had")
    assert club.view["timezones"] != []
