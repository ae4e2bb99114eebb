"""Every phase of the page, for one player in three languages.

`python -m tests.web.tour FOLDER` saves a sheet of screenshots for each, in both themes.
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from tests.live.server import WarmServer, until
from tests.web.club import Club
from tests.web.phones import Phone, address, chromium

LANGUAGES = ("en", "ja", "ru")
LONGEST_NAMES = [
    "Ann",
    "W" * 64,
    "Константин Александрович Преображенский",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末雲来末",
    "<b>Bob</b> & <img src=x>",
    "عبد الرحمن بن عبد العزيز",
    "Maximiliana Featherstonehaugh",
    "🎉🎉 Party 🎉🎉",
    "Jo",
    "Bartholomew Montgomery III",
]
RICH = {"start_chips": 250_000, "min_bets": 2500, "daily_hands": 0, "jackpots_per_day": 0}
STOPS = [
    *((variant, seats) for variant in ("holdem", "draw", "stud-hilo") for seats in (2, 9)),
    ("holdem-hilo", 6),
    ("stud", 5),
    ("home", 10),
    ("home", 2),
    ("forum", 9),
]


class Tour:
    def __init__(self, server, browser, game, seats, look):
        """`look` is given each phase's name, and the phones."""
        self.game, self._look = game, look
        is_tournament = game in ("home", "forum")
        settings = {} if is_tournament else RICH
        self.club = Club(server, LONGEST_NAMES[:seats], game if is_tournament else "championship", **settings)
        self.ann, self.liar = self.club.people[:2]
        query = f"game={self.club.game}"
        self.phones = [
            Phone(browser, address(server, self.ann, language=each, query=query)) for each in LANGUAGES
        ]

    def run(self):
        self.look("lobby", ".sheet")
        if self.game in ("home", "forum"):
            self._tournament()
        else:
            self._championship()
        self._around()
        assert [error for phone in self.phones for error in phone.errors] == []
        for phone in self.phones:
            phone.context.close()

    def look(self, phase, selector=".dock"):
        for phone in self.phones:
            expect(phone.page.locator(selector).first).to_be_visible()
        self._look(phase, self.phones)

    def tap(self, selector, which=0):
        for phone in self.phones:
            phone.page.locator(selector).nth(which).tap()

    def go_to(self, condition):
        table = self.club.play_until(condition)
        for phone in self.phones:
            phone.catch_up(table)

    def go_to_her(self, phase):
        self.go_to(lambda table, awaited: table and table["phase"] == phase and self.ann in awaited)

    def _championship(self):
        club = self.club
        club.begin(self.game)
        self.look("dealing")
        if self.game.startswith("stud"):
            self.go_to_her("turning_up")
            self.look("turning up")
        self._betting()
        if self.game == "draw":
            self.go_to_her("exchanging")
            club.do(self.ann, "mark", place=1)
            self.look("exchanging", ".marked")
        self.go_to_her("showing")
        self.look("showing")
        self.tap(".mine button.held")
        self.tap(".picker > button[aria-pressed=false]")
        self.look("changing a card", ".dock button.lie:enabled")
        self.tap(".ready", -1)
        self.tap(".dock button.lie")
        self.look("the first lie", "dialog")
        self.tap("dialog .row button")
        self._verdict()

    def _betting(self):
        club = self.club
        self.go_to(lambda table, awaited: table["turn"] and awaited == [self.liar])
        club.do(
            self.liar,
            "act",
            move="raise",
            amount=club.table["turn"]["options"]["raise_to"][0] + club.table["min_bet"],
        )
        self.go_to_her("betting")
        self.look("her turn")
        self.tap(".sizes button", -1)
        self.tap(".dock button.lead")
        self.look("all-in?", "dialog")
        self.tap("dialog .row button")
        self.go_to(lambda table, awaited: table["street"] and table["turn"] and awaited != [self.ann])
        self.look("waiting")

    def _verdict(self):
        club = self.club
        for person in (self.ann, self.liar):
            ready = club.do(person, "compose")["offers"][0]["claim"]
            club.do(person, "show", cards=ready["cards"], side=ready["side"])
        self.go_to_her("accusing")
        self.look("accusing")
        self.tap(".suspect")
        self.look("the evidence", "dialog .outcomes")
        self.tap("dialog button.stop")
        self.look("accuse?", "dialog .question")
        self.tap("dialog .row button")
        seats = {club.by_player[each["player"]]: each["seat"] for each in club.table["seats"]}
        if len(seats) > 2:
            club.do(club.people[3], "accuse", seats=[seats[club.people[2]]])
        club.do(self.ann, "accuse", seats=[seats[self.liar]])
        self._result()

    def _tournament(self):
        club = self.club
        club.begin()
        if self.game == "forum":
            self.go_to_her("picking")
            club.do(
                self.ann,
                "numbers",
                numbers=[
                    next(n for n in range(9, 20) if n not in club.table["tournament"]["picks"]["board"])
                ],
            )
            self.look("picking numbers", ".numbers [aria-pressed=true]")
        if len(club.people) > 2:
            self.go_to(lambda table, _: table and table["turn"])
            club.do(club.gm, "void")
            for person, tenths in zip(club.people[2:4], (9, 8), strict=True):
                player = next(player for player, each in club.by_player.items() if each is person)
                chips = -club.view["settings"]["start_chips"] * tenths // 10
                club.do(club.gm, "adjust", player=player, chips=chips, reason="a side pot")
            for person in club.people[2:4]:
                self.go_to(lambda table, awaited, person=person: table["turn"] and awaited == [person])
                club.do(person, "act", move="allin")
        self._betting()
        self._result()

    def _result(self):
        """The page's timers are held, so that each stage can be looked at."""
        for phone in self.phones:
            phone.page.evaluate(HOLD_STAGES)
        hand = self.club.table["hand"]
        self.club.play_until(lambda table, _: not table or table["hand"] != hand)
        while True:
            stage = until(lambda: self.phones[0].look("state.result?.stage"), "the result")
            self.look(f"result, {stage}", ".story")
            if stage == "paid":
                return
            for phone in self.phones:
                phone.page.evaluate("nextStage()")

    def _around(self):
        if self.game not in ("home", "forum") and self.club.view["status"] == "running":
            self.club.do(self.club.gm, "nextday")
            self.club.server.drain()
        for phone in self.phones:
            phone.page.reload()
            expect(phone.page.locator("header")).to_be_visible()
            if not phone.page.locator(".tabs").count():
                phone.page.locator("header button").first.tap()
        for index, (sheet, content) in enumerate(
            [("today", ".panel"), ("standings", ".chart"), ("hands", ".entry")]
        ):
            self.tap(".tabs button", index)
            self.look(sheet, content)
        self.tap(".entry")
        for _ in range(3):
            self.tap(".stepper button", 2)
        self.look("a replay")
        self.tap(".stepper button", 3)
        self.look("a replay's end")
        if self.game not in ("home", "forum"):
            self.tap("header button")
            self.tap(".tabs button", 3)
            self.look("lies", ".lie-entry")


HOLD_STAGES = """() => {
    const later = setTimeout;
    window.setTimeout = (then, ms) => {
        if (!new Error().stack.includes("results.js")) return later(then, ms);
        window.nextStage = then;
    };
}"""


def main(folder, *wanted):
    Path(folder).mkdir(exist_ok=True)
    with TemporaryDirectory() as data, WarmServer(Path(data)) as server, chromium() as browser:
        for game, seats in (stop for stop in STOPS if not wanted or f"{stop[0]}-{stop[1]}" in wanted):
            phases = []

            def look(phase, phones, name=f"{game}-{seats}", phases=phases):
                sheet = Image.new("RGB", (6 * 366, 640), "grey")
                for index, (theme, phone) in enumerate((t, p) for t in ("light", "dark") for p in phones):
                    phone.page.emulate_media(color_scheme=theme)
                    if (faults := phone.layout_faults()) and theme == "light":
                        print(name, phase, LANGUAGES[index], faults)
                    sheet.paste(Image.open(io.BytesIO(phone.page.screenshot())), (366 * index, 0))
                phases.append(phase)
                sheet.save(Path(folder, f"{name}-{len(phases):02}.png"))

            Tour(server, browser, game, seats, look).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
