"""Every page that a learner can reach by buttons."""

import pytest

from bot.features.help.ranks import EXAMPLES
from bot.features.practice.screens import RANKS, REAL_GAME
from bot.features.table.detail import Detail
from bot.features.table.panel import draft
from bot.render.screen import fits
from engine_service.rules.poker import ranking
from shared.locales import plain
from shared.model.cards import Category
from shared.model.practice import Lesson, Tip
from tests.bot.test_render_limits import assert_sendable
from tests.practice.learner import LESSONS, explore, paths


def labels(screen):
    return [button.label for row in screen.keyboard for button in row]


@pytest.mark.parametrize("drill", Lesson)
def test_every_scene_fits_one_message_and_has_no_clock(drill):
    for visit in explore(drill).values():
        assert fits(visit.screen.text)
        assert_sendable(visit.screen)
        assert "⏱" not in visit.screen.text


@pytest.mark.parametrize("drill", Lesson)
def test_every_trail_ends_and_offers_the_hand_again(drill):
    for trail, visit in explore(drill).items():
        longer = [each for each in visit.leads_to if len(each.steps) > len(trail.steps)]
        assert len(trail.steps) <= 4
        if visit.scene.ending:
            assert [each.steps for each in visit.leads_to] == [()]
        elif visit.scene.question:
            yes, no, *_ = visit.leads_to
            assert explore(drill)[yes].scene.ending
            assert no.steps == trail.steps[:-1]
        else:
            assert len(longer) >= 2


MENUS = ("✏️ Other", "Other…", "?")


@pytest.mark.parametrize("drill", Lesson)
def test_the_choices_are_those_of_a_real_table_but_for_its_menus(drill):
    for visit in explore(drill).values():
        if not (visit.scene.ending or visit.scene.question):
            real = (labels(draft(LESSONS.fmt, visit.scene.seat, detail)) for detail in Detail)
            assert labels(visit.screen)[:-2] in [
                [label for label in each if label not in MENUS] for each in real
            ]


def test_no_button_is_a_command_to_a_game():
    visits = (visit for drill in Lesson for visit in explore(drill).values())
    screens = [LESSONS.menu(), LESSONS.real_game(), LESSONS.ranks(()), *(visit.screen for visit in visits)]
    starts = {path[0] for screen in screens for path in paths(screen) if path}
    assert starts == {*Lesson, RANKS, REAL_GAME}


def test_every_tip_is_given_somewhere():
    assert {visit.scene.tip for drill in Lesson for visit in explore(drill).values()} == set(Tip)


def test_the_ranks_are_in_order_and_each_example_is_what_it_is_called():
    made = [ranking.name(ranking.strength(tuple(cards.split()))).category for cards in EXAMPLES.values()]
    assert made == list(EXAMPLES) == sorted(Category, reverse=True)
    assert "J♠ J♥ J♦ 4♣ 4♠  full house" in plain(LESSONS.ranks(()).text)
