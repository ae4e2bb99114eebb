"""The README's picture of the live table: one hand of six, at four moments."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.live.server import WarmServer, until
from tests.web.club import Club
from tests.web.phones import chromium
from tests.web.tour import HOLD_STAGES


def photographs():
    with (
        TemporaryDirectory() as data,
        WarmServer(Path(data), seed="portrait") as server,
        chromium() as browser,
    ):
        club = Club(server, ["Ann", "Ben", "Chie", "Dmitri", "Eve", "Farid"], jackpots_per_day=0)
        ann, ben, chie, *others = club.people
        phone = club.open_phone(browser, ann, device_scale_factor=2, color_scheme="dark")

        def photograph():
            expect(phone.page.locator(".toasts p")).to_have_count(0)
            phone.come_to_rest()
            return phone.page.screenshot()

        club.begin()
        while others[1:]:
            table = club.play_until(lambda table, awaited: set(awaited) & set(others[1:]))
            club.do(folder := club.by_player[table["turn"]["player"]], "act", move="fold")
            others.remove(folder)
        club.play_until(lambda table, awaited: table["street"] == 1 and awaited == [ben])
        club.do(ben, "act", move="bet", amount=600)
        club.play_to("betting", ann)
        phone.tap("½ pot")
        yield photograph()

        club.play_to("showing", ann)
        phone.page.locator(".ready").nth(2).tap()
        phone.cards.first.tap()
        yield photograph()

        club.do(ben, "show", cards=club.do(ben, "compose")["offers"][-1]["claim"]["cards"])
        phone.page.locator(".ready").first.tap()
        club.play_to("accusing", ann)
        phone.page.locator(".seat", has_text="Ben").get_by_role("button").tap()
        yield photograph()

        phone.page.evaluate(HOLD_STAGES)
        phone.tap("Accuse Ben")
        phone.tap("Yes, accuse")
        for person in (ben, chie, *others):
            club.do(person, "accuse")
        until(lambda: phone.look("state.result"), "the accusation")
        phone.page.evaluate("nextStage()")
        yield photograph()
