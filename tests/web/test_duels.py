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
    chips = next(
        each["chips"] for each in club.view["standings"] if club.by_player[each["player"]].name == "Ann"
    )
    anns.sees(f"Duel with Ben · +{chips - 10_000:,}")
    assert club.view["timezones"] != []


def test_a_hand_opens_by_itself_for_an_early_lie_of_any_cards_and_a_single_move(seated):
    club, *phones = seated(["Ann", "Ben"], "championship", duel_hands=1)
    club.do(club.gm, "begin")
    club.do(club.people[0], "duel", anyone=True)
    club.do(club.people[1], "duel_answer", duel=1)
    hand = "Object.values(state.duels)[0]?.hands[0]"
    phone = until(lambda: next((each for each in phones if each.look(f"{hand}?.is_awaited")), None), "a turn")
    phone.tap("①…")
    expect(phone.button("🎭")).not_to_have_count(0)
    assert fits_the_screen(phone)
    for card in phone.page.locator(".held-out button").all():
        card.tap()
        phone.tap("K", exact=True)
        phone.tap("♥", exact=True)
    assert (phone.serious_violations(), fits_the_screen(phone)) == ([], True)
    phone.tap("Lie: K♥ K♥")
    until(lambda: phone.look(f"{hand}.lie?.cards") == ["Kh", "Kh"], "the lie")
    phone.tap("Call 50")
    until(lambda: not phone.look(f"{hand}.is_awaited"), "the call")
    assert phone.look(f"[{hand}.order, {hand}.own.bet]") == [None, 100]
