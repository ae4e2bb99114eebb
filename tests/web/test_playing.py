"""Whole games and hands in Chromium, at a phone's size and by taps alone."""

import re

import pytest
from playwright.sync_api import expect

from engine_service.rules.poker.variants import VARIANTS
from tests.live.server import until
from tests.web.phones import USUAL

pytestmark = [pytest.mark.external, pytest.mark.phones]


def cards_of(locator):
    return locator.locator(".card.face").all_text_contents()


def seat_of(phone, name):
    return phone.page.locator(".seat", has_text=name)


def tell_a_lie(phone):
    """Turns one card into another rank. Returns what will be shown."""
    real = cards_of(phone.cards)
    phone.cards.first.tap()
    phone.page.locator(".picker > [aria-pressed=false]").first.tap()
    expect(phone.dock).to_contain_text(
        re.compile(r"This good or better: (\d+% of hands|1 in [\d,]+)If caught")
    )
    phone.dock.locator("button.lie:enabled").first.tap()
    expect(phone.dialog).to_contain_text("Your first lie")
    phone.tap("Yes, lie")
    phone.sees("You will show this lie")
    assert sorted(cards_of(phone.cards)) != sorted(real)
    return real, cards_of(phone.cards)


def accuse(phone, name):
    seat_of(phone, name).get_by_role("button").tap()
    expect(phone.dialog).to_contain_text("This good or better")
    phone.tap(f"Accuse {name}")
    expect(phone.dialog).to_contain_text("If it is honest")
    expect(phone.dialog).not_to_contain_text("your own lie")
    phone.tap("Yes, accuse")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_hand_of_each_variant_with_a_lie_and_an_accusation(seated, variant):
    club, anns, bens = seated(["Ann", "Ben", "Cat"], "championship", jackpots_per_day=0)
    ann, ben, _ = club.people
    club.begin(variant)
    if variant.startswith("stud"):
        club.play_to("turning_up", ann)
        up = cards_of(anns.cards)[1]
        anns.cards.nth(1).tap()
        club.play_to("betting")
        assert cards_of(seat_of(bens, "Ann")) == [up]
    if variant == "draw":
        club.play_to("exchanging", ann)
        kept = cards_of(anns.cards)[:3]
        for place in (3, 4):
            anns.cards.nth(place).tap()
        anns.tap("Exchange 2 cards")
        anns.sees("You exchange")
        club.play_to("betting")
        expect(seat_of(bens, "Ann")).to_contain_text("drew 2")
        assert set(kept) <= set(cards_of(anns.cards))

    club.play_to("showing", ann)
    real, shown = tell_a_lie(anns)
    club.play_to("accusing", ben)
    assert cards_of(seat_of(bens, "Ann").locator(".held")) == shown
    accuse(bens, "Ann")
    seat_of(anns, "Ben").get_by_role("button").tap()
    expect(anns.dialog).to_contain_text("if your own lie stands")
    anns.tap("Accuse Ben")
    expect(anns.dialog).to_contain_text("If it is honest")
    expect(anns.dialog).to_contain_text("if your own lie stands")
    anns.tap("No")
    anns.tap("Pass")
    club.do(club.people[2], "accuse")

    expect(seat_of(bens, "Ann").locator(".stamp")).to_have_text("Lie")
    assert cards_of(seat_of(bens, "Ann").locator(".held")) == real
    anns.saw("is fined")
    assert club.server.engine(f"/games/{club.game}/lies")["lies"][0]["caught"]


def test_two_on_the_page_play_a_third_who_has_only_the_chat(seated):
    club, anns, bens = seated(["Ann", "Ben", "Cat"], jackpots_per_day=0)
    ann, ben, cat = club.people
    club.begin()
    for _ in range(4):
        table = club.play_to("betting", cat)
        message, button = until(lambda: cat.private.button("Check") or cat.private.button("Call"), "her turn")
        press = {"message_id": message["message_id"], "data": button["callback_data"]}
        club.server.api("/press", {"user": cat.id, "chat": cat.id, **press})
        club.has_answered(cat, table)
        until(
            lambda gone=(message, button): gone not in map(cat.private.button, ("Check", "Call")), "her panel"
        )
    club.play_to("showing", ann)
    cat.press("Show my real cards")
    tell_a_lie(anns)
    club.play_to("accusing", ben)
    for phone in (anns, bens):
        phone.tap("Pass")
    cat.press("Accuse Ann")
    cat.press("Yes")

    bens.saw("A lie! Ann really had")
    until(lambda: "Ann really had" in cat.private.text, "the verdict in the chat")
    sent = club.server.api("/traffic?after=0")["calls"]
    asked_in_the_chat = {call["chat"] for call in sent if "Your turn" in str(call["params"].get("text"))}
    assert asked_in_the_chat & {ann.id, ben.id, cat.id} == {cat.id}


def test_a_blitz_that_ends_on_time_shows_the_chips_that_decided_its_places(seated):
    club, anns = seated(["Ann", "Ben", "Cat"], phones=1, game_time=5, turn_time=120)
    club.begin()
    while club.view["status"] == "running":
        club.server.skip(60)
    anns.sees("is the champion!")
    expect(anns.page.locator(".standings li b")).to_have_count(3)


def test_a_blitz_to_its_end(seated):
    club, anns, bens = seated(["Ann", "Ben", "Cat"])
    club.begin()
    while club.view["status"] == "running":
        table = club.play_until(
            lambda table, awaited: (
                club.view["status"] != "running" or (set(awaited) & set(club.phones) and table["turn"])
            )
        )
        if club.view["status"] != "running":
            break
        phone = club.phones[person := club.by_player[table["turn"]["player"]]]
        if not table["turn"]["options"]["raise_to"]:
            phone.page.locator(USUAL).tap()
        else:
            if phone.page.locator(".sizes").count():
                phone.tap("All-in", exact=True)
            phone.dock.locator("button.lead").tap()
            phone.tap("Yes, all-in")
        club.has_answered(person, table)
    for phone in (anns, bens):
        phone.sees("is the champion!")
        expect(phone.page.locator(".chart polyline")).to_have_count(3)
    anns.tap("Past hands")
    anns.page.locator(".entry").first.tap()
    anns.tap("To the end")
    anns.sees(re.compile("wins|lied"))


def test_a_hand_of_the_home_tournament_with_a_raise_by_the_slider_and_a_queued_call(seated):
    club, *phones = seated(["Ann", "Ben", "Cat"], "home", phones=3)
    club.begin()
    table = club.play_to("betting")
    raiser = club.phones[club.by_player[table["turn"]["player"]]]
    raiser.tap("Pot", exact=True)
    expect(raiser.button("Raise to 350")).to_be_visible()
    raiser.page.get_by_role("slider").tap(position={"x": 100, "y": 15})
    raiser.tap("More", exact=True)
    amount = int(re.sub(r"\D", "", raiser.button("Raise to").text_content()))
    assert 350 < amount < 3000
    raiser.tap("Raise to")
    table = club.play_until(lambda table, _: table["turn"]["options"]["bet"] == amount)

    second = club.by_player[table["turn"]["player"]]
    (last,) = (phone for person, phone in club.phones.items() if person is not second and phone is not raiser)
    last.tap(f"Queue call {amount - 100:,}")
    until(lambda: not last.look("state.guesses.length"), "the engine to have it")
    club.answer(second, table)
    club.skip()
    assert (club.table["street"], club.table["pot"]) == (1, 3 * amount)
    club.play_until(lambda table, _: table["hand"] is None)
    for phone in phones:
        phone.saw("wins")


def test_a_hand_of_the_forum_tournament_from_numbers_that_are_tapped(seated):
    club, anns, bens = seated(["Ann", "Ben"], "forum")
    club.begin()
    picker = club.phones[club.awaited(club.play_to("picking_board"))[0]]
    for number in (1, 2, 3, 4, 5):
        picker.tap(str(number), exact=True)
    club.play_to("picking")
    expect(anns.button("5", exact=True)).to_be_disabled()
    for phone, numbers in ((anns, (7, 30)), (bens, (8, 52))):
        for number in numbers:
            phone.tap(str(number), exact=True)
    until(lambda: club.table["turn"], "the deal")
    picks = club.table["tournament"]["picks"]
    assert (picks["board"], sorted(picks["own"].values())) == ([1, 2, 3, 4, 5], [[7, 30], [8, 52]])
    club.play_until(lambda table, _: table["phase"] == "dealing")
    bens.saw("wins")


def test_a_tap_shows_at_once_and_is_put_right_if_the_engine_refuses_it(seated):
    club, *_ = seated(["Ann", "Ben"])
    club.begin()
    phone = club.phones[club.awaited(club.play_to("betting"))[0]]
    phone.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (frame) {
                if (!frame.includes('"play"')) return send.call(this, frame);
                window.release = () => send.call(this, frame.replace(/"bet":\\d+/, '"bet":1'));
            };
        }"""
    )
    stack = phone.page.locator(".mine .stack").text_content()
    phone.tap("Call 50")
    expect(phone.page.locator(".mine .note")).to_have_text("called 100")
    phone.page.evaluate("release()")
    phone.saw("The bet has changed, so nothing was done.")
    expect(phone.page.locator(".mine .stack")).to_have_text(stack)
    expect(phone.button("Call 50")).to_be_visible()


def test_a_doubled_tap_does_not_land_on_the_buttons_that_come_next(seated):
    club, *_ = seated(["Ann", "Ben"])
    club.begin()
    phone = club.phones[club.awaited(club.play_to("betting"))[0]]
    phone.come_to_rest()
    is_hit = phone.button("Call 50").evaluate(
        """async (call) => {
            const { x, y } = call.getBoundingClientRect();
            call.click();
            await Promise.resolve();
            return document.elementFromPoint(x + 5, y + 20).closest(".controls") !== null;
        }"""
    )
    assert not is_hit


def test_a_keyboard_can_play(seated):
    club, *_ = seated(["Ann", "Ben"])
    club.begin()
    phone = club.phones[club.awaited(club.play_to("betting"))[0]]
    phone.page.get_by_role("slider").focus()
    for key in ("ArrowRight", "ArrowRight", "Tab", "Tab", "Tab", "Tab", "Enter"):
        phone.page.keyboard.press(key)
    until(lambda: club.table["turn"]["options"]["bet"] == 400, "the raise")


def test_a_private_table_and_the_leaders_pick_from_the_page(seated):
    club, *phones = seated(
        ["Ann", "Ben", "Cat", "Dan"], "championship", phones=4, cull_every=1, daily_hands=0
    )
    anns, bens = phones[:2]
    club.begin()
    anns.tap("Open a private table")
    anns.tap("Invite everyone")
    bens.saw("invites you to play")
    bens.tap("Sit down")
    club.answer(*club.awaited(table := club.play_to("betting")), table)
    club.do(club.gm, "void")
    bens.tap("Leave")
    until(lambda: len(club.table["seats"]) == 1, "him to leave")

    club.do(club.gm, "nextday")
    pick = until(lambda: club.server.drain() or club.view["pick"], "the pick")
    leader = club.phones[club.by_player[pick["leader"]]]
    (rival,) = pick["candidates"]
    leader.tap(f"3. {club.by_player[rival['player']].name}")
    leader.tap("Yes, retire")
    until(lambda: sum(not each["retired"] for each in club.view["standings"]) == 2, "the retirement")
