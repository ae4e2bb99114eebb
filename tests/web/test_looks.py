"""Every phase fits a phone in three languages, with the longest names, and axe finds nothing serious."""

import pytest

from tests.web.tour import LANGUAGES, STOPS, Tour

pytestmark = pytest.mark.external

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
