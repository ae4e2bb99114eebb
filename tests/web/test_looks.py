"""Every phase fits a phone in three languages, with the longest names, and axe finds nothing serious."""

import pytest

from tests.web.club import Club
from tests.web.tour import LANGUAGES, STOPS, Tour

pytestmark = [pytest.mark.external, pytest.mark.phones]

READ_BY_AXE = {("draw", 2): "light", ("stud-hilo", 9): "dark", ("forum", 9): "dark", ("home", 10): "light"}


@pytest.mark.parametrize(("game", "seats"), STOPS)
def test_nothing_scrolls_overlaps_or_is_cut_off(server, browser, game, seats):
    faults, phases = {}, []

    def look(phase, phones):
        phases.append(phase)
        for language, phone in zip(LANGUAGES, phones, strict=True):
            faults[phase, language] = phone.layout_faults()
        if theme := READ_BY_AXE.get((game, seats)):
            phones[0].page.emulate_media(color_scheme=theme)
            faults[phase, "axe"] = phones[0].serious_violations()

    Tour(server, browser, game, seats, look).run()
    assert len(phases) > 9
    assert {where: found for where, found in faults.items() if found} == {}


def test_both_checks_can_fail(server, browser):
    club = Club(server, ["Ann", "Ben"])
    club.begin()
    phone = club.open_phone(browser, *club.awaited(club.play_to("betting")), bypass_csp=True)
    phone.sees("Your turn")
    phone.page.add_style_tag(
        content=".seat { top: 44% !important } .dock { height: 60px } header h1 { color: #eee }"
    )
    faults = " ".join(phone.layout_faults())
    assert all(fault in faults for fault in ("lies on", "too tall", "off the screen"))
    assert "color-contrast" in {rule for rule, *_ in phone.serious_violations()}
