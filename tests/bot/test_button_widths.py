"""No phone cuts a label of the lobby, the menus, the questions or the news."""

import pytest

from bot.features.announcements import announcement
from bot.features.days import leaders_choice
from bot.features.gm import desk
from bot.features.lobby.screens import lobby
from bot.features.settings import screens as settings
from bot.features.tournament import menus
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.phone import label_fits
from shared.locales import languages
from shared.model import commands, notices
from shared.model.game import Format
from shared.model.wire import Person
from tests.bot.test_render import RARE_NEWS
from tests.championship import scenes
from tests.championship.test_cull import at_the_pick
from tests.simulation.driver import ANN, GM
from tests.tournament.scenes import dealt, drawn

PEOPLE = {each: Person(each, f"Alexandra Petrova {each}", "en") for each in (*range(1, 10), GM)}
in_every_language = pytest.mark.parametrize(
    "fmt",
    [Formatter(each, "liarpoker_bot", 1, PEOPLE) for each in sorted(languages())],
    ids=sorted(languages()),
)


def cut(screens):
    rows = [row for screen in screens for row in screen.keyboard]
    assert rows
    return {button.label for row in rows for button in row if not label_fits(button.label, len(row))}


@in_every_language
def test_every_yes_fits_beside_its_no(fmt):
    yeses = [label for key, label in fmt.say.entry("confirm").items() if key.endswith("_yes")]
    assert len(yeses) > 20
    assert [label for label in yeses if not label_fits(label, 2) or "{" in label] == []


@in_every_language
@pytest.mark.parametrize("game_format", Format)
def test_the_lobby_and_the_settings(fmt, game_format):
    match, menu = scenes.lobby(3, game_format), Menu(fmt, GM, direct=False)
    view = match.send(GM, commands.ViewSettings()).settings
    screens = [
        lobby(fmt, match.game),
        desk.desk(menu, match.game),
        settings.home(menu, view, is_gm=True),
        settings.presets(menu, view),
        settings.start_date(menu, match.game),
        settings.start_hour(menu, match.game, "today"),
        *(settings.topic(menu, view, line.topic) for line in view.lines),
        *(settings.setting(menu, line, is_gm=True) for line in view.lines),
    ]
    assert cut(screens) == set()


@in_every_language
def test_the_menus_of_a_running_game(fmt):
    menu, game, home = Menu(fmt, GM, direct=True), scenes.dealt().game, drawn(Format.HOME, 5)
    screens = [
        *(desk.desk(menu, each) for each in (game, home.game, dealt(Format.FORUM).game)),
        desk.which_table(menu, game),
        desk.which_variant(menu, game, None),
        desk.which_hand(menu, game),
        desk.how_much(menu, game, ANN),
        desk.why(menu, ANN, 500),
        leaders_choice.panel(fmt, at_the_pick(7).game.pick, direct=True),
        menus.rotation(fmt, home.send(GM, commands.RotatePlayers()), GM),
        menus.overall(menu, game.standings),
        menus.which_place(menu, game.standings, ANN),
        menus.which_clock(menu, ANN),
    ]
    assert cut(screens) == set()


@in_every_language
def test_the_news(fmt):
    told = [*RARE_NEWS, notices.HalfOver(2, (), play_over=True), notices.SeatsDrawn({1: {1: ANN}}, half=1)]
    assert cut(announcement(fmt, news, reader) for news in told for reader in (None, ANN)) == set()
