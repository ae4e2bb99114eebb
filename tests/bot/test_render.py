"""Every screen is drawn in every language, in valid HTML and within Telegram's limits."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

import bot
from bot.features import announcements as news
from bot.features import answers, pictures
from bot.features.days import calendar, leaders_choice
from bot.features.duels import one_hand
from bot.features.duels import screens as duel_screens
from bot.features.export import books
from bot.features.finale import screens as finale
from bot.features.gm import desk
from bot.features.help.introduction import introduction
from bot.features.help.rules import rules
from bot.features.history import screens as history
from bot.features.lobby import screens as lobby
from bot.features.practice import screens as practice
from bot.features.settings import screens as settings
from bot.features.standings import screens as standings
from bot.features.table import group, hint, listing, sizing
from bot.features.table.panel import seat_panel
from bot.features.table.questions import BetSize
from bot.features.tournament import menus
from bot.presses import MenuPage
from bot.render import ambiguity
from bot.render.canvas import Canvas
from bot.render.formatter import Formatter
from bot.render.screen import Attachment, Screen, fits, lines
from engine_service.practice import follow
from engine_service.rules import record
from engine_service.rules.game import all_stats, finale_of
from engine_service.rules.poker.variants import VARIANTS
from shared.locales import wording
from shared.model import notices
from shared.model.answers import Confirm, Consequence, DuelShown, Effect, HistoryShown, ScalingOffered
from shared.model.betting import Move
from shared.model.books import Bookmark, Books
from shared.model.cards import Category, HandName
from shared.model.commands import Kick
from shared.model.finale import Award, AwardKind
from shared.model.game import Format, PauseReason, RetireReason
from shared.model.notices import Announcement, GameOver, GmActed, GmAction, HandOver, HandVoided
from shared.model.practice import Lesson, LessonProgress, Tip
from shared.model.record import Record
from shared.model.views import Bill, HoldReason, TimedPause, Win
from shared.type_adapters import adapter
from tests.bot.test_render_games import GAMES, played
from tests.bot.test_render_limits import (
    LARGEST_ID,
    LONGEST_ZONE,
    MOST_CHIPS,
    PEOPLE,
    assert_menu,
    assert_one_message,
    assert_sendable,
    in_every_language,
    menu_of,
)
from tests.practice.learner import LESSONS, paths
from tests.simulation import archive
from tests.simulation.driver import ANN, GM, moment

in_every_game = pytest.mark.parametrize("name", GAMES)

TEN, AT = tuple(range(1, 11)), moment("09-30 23:59")
VALUES = {
    GmAction.CHANGED_FORMAT: "blitz",
    GmAction.PICKED_VARIANT: "stud",
    GmAction.PICKED_VARIANT_AT: "stud",
    GmAction.APPLIED_PRESET: "week",
}
DEEDS = [
    GmActed(GM, deed, ANN, "sat" if deed is GmAction.SET_WEEKLY else "ante", VALUES.get(deed, "3"))
    for deed in GmAction
]
RETIREMENTS = [notices.Retired(notices.Retirement(ANN, 100, reason)) for reason in RetireReason]
RARE_NEWS = [
    notices.Restored(0, LONGEST_ZONE, "f" * 64),
    HandVoided(None, 1, 1, (), None),
    *DEEDS,
    *RETIREMENTS,
    notices.LiesPublished(60, None, (), {}, 9999),
    notices.AccusationVoid(9999),
    notices.PrivateTableClosed(99, 999, tuple(Win(player, MOST_CHIPS * (-1) ** player) for player in TEN)),
    notices.StartPutOff(),
    *map(notices.LobbyIdle, (86_400, None)),
    notices.PlayerLeftGroup(ANN),
    *(notices.TableScheduled(AT, LONGEST_ZONE, moved) for moved in (False, True)),
    notices.TableScheduled(AT, LONGEST_ZONE, moved=True, cleared=True),
    notices.TableDropped(AT, LONGEST_ZONE),
    notices.TablesMoved((AT,) * 18, ("holdem-hilo",) * 18, LONGEST_ZONE),
    *(notices.StartMoved(AT, LONGEST_ZONE, missed) for missed in (False, True)),
    notices.PlayGoesOn(),
    notices.ClocksStopped(PauseReason.OUTAGE, TEN, TimedPause(AT, LONGEST_ZONE, after_outage=True)),
    notices.TableTimesKept(),
    notices.OpenTableKept(),
    notices.FinalSet(60),
    notices.TableTimeUp(),
    notices.BlitzTimeUp(),
    notices.SecondChance(ANN, MOST_CHIPS),
    *(notices.RematchOpened(Format.CHAMPIONSHIP, by, 99) for by in (ANN, None)),
    notices.HalfTimeUp(2),
    *map(notices.GmNeverCame, (False, True)),
    *map(notices.OutOfChips, (False, True)),
    notices.SignUpOpened(AT, LONGEST_ZONE, MOST_CHIPS, final=True),
    *(
        notices.LastCall(reason, 300, MOST_CHIPS)
        for reason in (RetireReason.SHORT, RetireReason.CULLED, RetireReason.ABSENT)
    ),
    notices.LastCall(RetireReason.SHORT, 300, MOST_CHIPS, by_dues=True),
    *(notices.LeftEarly(Bill(ANN, 100, MOST_CHIPS, MOST_CHIPS), 100, back) for back in (False, True)),
    notices.BonusTakenBack(MOST_CHIPS),
    notices.DuesMet(100),
    notices.GmTableOpened("stud-hilo", MOST_CHIPS, None, 900, True, MOST_CHIPS, MOST_CHIPS),
    notices.MinBetChanged(MOST_CHIPS),
    *map(notices.MarkedAway, (False, True)),
    notices.StoodUp(ANN, 99),
    notices.LeaderChose(ANN, None),
    notices.LeaderChose(ANN, None, lapsed=True),
    *(notices.ClocksStopped(reason, TEN, None) for reason in (PauseReason.QUIET_HOURS, PauseReason.FAULT)),
    notices.QuietHoursOver(),
    notices.SeatsDrawn({table: {n: table * 8 + n for n in range(1, 10)} for table in range(12)}),
    notices.Rebought(ANN, MOST_CHIPS),
    notices.SideGameOver(ANN),
    notices.TooFewAtTable(),
    notices.Penalised(9999),
    *map(notices.EveryoneAway, (86_400, None)),
    notices.ClocksStopped(PauseReason.QUIET_HOURS, TEN, TimedPause(AT, LONGEST_ZONE)),
    *(notices.OutOfTurn(ANN, move, MOST_CHIPS) for move in Move),
    notices.PlayerMoved(ANN, 12, 9),
]
"""What the games do not come to."""


@pytest.fixture(autouse=True)
def _no_pixels(monkeypatch):
    """Captions are the same without them, and shrinking and packing a picture is slow."""
    monkeypatch.setattr(Canvas, "png", lambda _: b"")


@in_every_language
@in_every_game
def test_a_panel_fits_one_message(fmt, name):
    for table, seats in played(name).moments.values():
        public = group.group_panel(fmt, table)
        call_out = group.call_out(
            fmt, (line.player for line in table.seats), PEOPLE, is_late=False, in_a_crowd=False
        )
        assert not public.secret
        assert_one_message(replace(public, text=lines(public.text, call_out)))
        for view in seats:
            private = seat_panel(fmt, view)
            assert private.secret
            assert_one_message(private)
        if table.turn and table.turn.options.raise_to:
            for amount in (None, MOST_CHIPS):
                size = sizing.within_limits(table, table.turn, amount)
                (view,) = (each for each in seats if each.player == table.turn.player)
                assert_one_message(seat_panel(fmt, view, BetSize(table.turn.stand, size)))


@in_every_language
@pytest.mark.parametrize("hold", HoldReason)
def test_a_table_that_is_held_says_why(fmt, hold):
    table, _ = next(iter(played("home").moments.values()))
    assert_one_message(group.group_panel(fmt, replace(table, held=hold)))


@in_every_language
@in_every_game
def test_the_lobby_and_the_other_views_of_a_game(fmt, name):
    for view in played(name).game_views.values():
        assert_one_message(lobby.lobby(fmt, view))
        assert_sendable(rules(fmt, view))
        assert_sendable(calendar.schedule(fmt, view))
        assert_sendable(listing.tables(fmt, view))
        assert_sendable(standings.standings(fmt, view, 99) if view.day else lobby.entrants(fmt, view))
        if view.pick:
            assert_one_message(leaders_choice.panel(fmt, view.pick, direct=False))
            assert_one_message(leaders_choice.panel(fmt, view.pick, direct=True))


def test_every_kind_of_announcement_is_tried():
    tried = [*RARE_NEWS, *(told for name in GAMES for told, _ in played(name).announcements())]
    assert set(map(type, tried)) == set(get_args(Announcement))


@in_every_language
@in_every_game
def test_the_announcements_of_a_game(fmt, name):
    for told, reader in played(name).announcements():
        screen = news.announcement(fmt, told, reader)
        if isinstance(told, notices.DecksSealed):
            screen = replace(screen, attachment=Attachment("decks.zip", b""))
        assert_sendable(screen)
        if isinstance(told, notices.Invited):
            assert_sendable(group.invitation(fmt, told, range(1, 31), PEOPLE))


@in_every_language
def test_the_rare_announcements(fmt):
    for told in RARE_NEWS:
        assert_sendable(news.announcement(fmt, told, None))
        assert_sendable(news.announcement(fmt, told, ANN))


@in_every_language
def test_every_deed_reason_and_hand_has_words_of_its_own(fmt):
    texts = [
        *(fmt.hand(HandName(category, "K4")) for category in Category),
        *(news.announcement(fmt, told, None).text for told in (*DEEDS, *RETIREMENTS)),
    ]
    assert len(set(texts)) == len(texts)


@in_every_language
@in_every_game
def test_a_question_fits_one_message(fmt, name):
    """Those that are asked in a panel are measured in test_on_a_phone.py."""
    for asking in played(name).answers(answers.OwnMessage):
        screen = answers.question(fmt, asking, ANN, LARGEST_ID)
        assert fits(screen.text)
        (assert_menu if isinstance(asking, Confirm | ScalingOffered) else assert_one_message)(screen)


@in_every_language
def test_a_question_with_every_consequence_fits_one_message(fmt):
    everything = tuple(Consequence(effect, tuple(range(1, 100)), MOST_CHIPS) for effect in Effect)
    assert fits(answers.question(fmt, Confirm(Kick(ANN), ANN, consequences=everything), ANN, 1).text)


@in_every_language
@pytest.mark.parametrize("name", ["holdem", "championship", "crowd", "home", "forum"])
def test_the_gms_menus(fmt, name):
    menu = menu_of(fmt)
    for view in played(name).game_views.values():
        players = [each.player for each in view.standings]
        screens = [
            desk.desk(menu, view),
            desk.which_table(menu, view),
            desk.which_variant(menu, view, "23:59"),
            desk.which_hand(menu, view),
            desk.why(menu, GM, -MOST_CHIPS),
            settings.start_date(menu, view),
            settings.start_hour(menu, view, "tomorrow"),
            menu.players("kick", ((player, Kick(player)) for player in players), unclear=True),
        ]
        if view.day:
            screens.append(desk.how_much(menu, view, players[-1]))
        if name == "home":
            screens += [
                menus.overall(menu, view.standings),
                menus.which_place(menu, view.standings, ANN),
                menus.which_clock(menu, ANN),
            ]
        for screen in screens:
            assert_menu(screen)
        assert_sendable(settings.days_to_come(menu, view))  # Sent anew if it is too long for an edit.


@in_every_language
@pytest.mark.parametrize("name", ["holdem", "championship", "home", "forum"])
def test_the_settings(fmt, name):
    menu = menu_of(fmt)
    for view in played(name).menus.values():
        all_changed = replace(view, lines=tuple(replace(line, default="") for line in view.lines))
        for screen in (
            *(settings.home(menu, all_changed, is_gm=is_gm) for is_gm in (False, True)),
            *(settings.topic(menu, view, topic) for topic in {line.topic for line in view.lines}),
            *(settings.setting(menu, line, is_gm=True) for line in view.lines),
            settings.presets(menu, view),
            *(settings.preset(menu, *preset) for preset in view.presets.items()),
        ):
            assert_menu(screen)


@cache
def stories(name, reader):
    match = played(name)
    return tuple(archive.story(match, reader, end.hand) for end in match.news(HandOver | HandVoided))


@in_every_language
@in_every_game
def test_past_hands_and_figures(fmt, name):
    menu = menu_of(fmt)
    for reader in (None, ANN):
        told = [each for each in stories(name, reader) if reader is None or reader in each.stacks]
        assert_menu(history.hands(menu, HistoryShown(tuple(told * 6)[:6], 9999), reader, latest=False))
        for story in told:  # Sent anew if it is too long for an edit.
            assert_sendable(history.story(menu, story, reader, MenuPage("history", ("9999",))))
    for figures in all_stats(played(name).state)[:10]:
        assert_menu(history.stats(fmt, figures, direct=True))


@in_every_language
@pytest.mark.parametrize("name", ["holdem", "crowd", "home"])
def test_the_captions_of_pictures(fmt, name):
    first = {type(told): told for told in reversed(played(name).news(Announcement)) if pictures.has_one(told)}
    assert first
    for told in first.values():
        assert_one_message(pictures.of(fmt, told))


@cache
def ending(name):
    match = played(name)
    (over,), events = match.news(GameOver), match.events(object)
    archives = {sealed.first: "" for sealed in match.news(notices.DecksSealed)}
    return finale_of(match.state, events, record.make(match.game.format, over.seed, {}, events, archives))


@in_every_language
@pytest.mark.parametrize("name", ["stud-hilo", "championship", "home", "forum"])
def test_the_finale_and_the_books(fmt, name):
    match, end = played(name), ending(name)
    if end.lies:
        awards = tuple(Award(honour, ANN, MOST_CHIPS, end.lies[0]) for honour in AwardKind)
        end = replace(end, awards=awards, lies=(end.lies * 20)[: 20 if name == "stud-hilo" else 21])
    exported = Books(match.game.format, LONGEST_ZONE, all_stats(match.state), (), end.record, "hands")
    (copy := books.BooksExport("en")).add(fmt, Bookmark(), exported)
    for screen in (*finale.keepsakes(fmt, *match.news(GameOver), end), *copy.files(fmt)):
        assert_sendable(screen)


@pytest.mark.parametrize("name", ["stud-hilo", "home", "forum"])
def test_the_record_is_written_as_it_is_sent_and_is_whole(name):
    published = replace(ending(name).record, names={ANN: 'Аня "😀" \\'})
    file = finale.record(Formatter("en", "bot", 1), published).attachment
    assert not file.content
    assert b"".join(file.pieces()) == adapter(Record).dump_json(published, indent=1)


@in_every_language
def test_the_screens_that_need_no_game(fmt):
    for screen in (
        *(introduction(fmt, direct=direct) for direct in (False, True)),
        Screen(fmt.say("intro.help")),
        rules(fmt, None),
        practice.invitation(fmt),
        ambiguity.which_game(fmt, dict.fromkeys(range(1, 99), "😀" * 128), "a" * 2000, AT, LARGEST_ID),
    ):
        assert_one_message(screen)
    for variant in (*VARIANTS, "honest"):
        assert_one_message(Screen(hint.five_lines(fmt, variant)))


@cache
def lessons():
    """A scene for each tip, found without walking every trail."""
    found, ahead = {}, [LessonProgress(drill) for drill in Lesson]
    while ahead:
        scene = follow(trail := ahead.pop(0))
        if (key := (trail.drill, scene.tip, trail.steps[-1:] if scene.question else ())) not in found:
            found[key] = trail, scene
            onward = paths(LESSONS.scene(trail, scene))
            ahead += [LessonProgress(trail.drill, path[1:]) for path in onward if path[:1] == (trail.drill,)]
    return list(found.values())


@in_every_language
def test_practice(fmt):
    screens = practice.LessonScreens(fmt.about(None), LARGEST_ID)
    for screen in (screens.menu(), screens.ranks([Lesson.ACCUSING]), screens.real_game()):
        assert_menu(screen)
    assert {scene.tip for _, scene in lessons()} == set(Tip)
    for trail, scene in lessons():
        screen = screens.scene(trail, scene)
        assert_menu(screen)
        assert "⏱" not in screen.text


def test_every_key_that_the_source_names_is_in_the_locale():
    sections = "|".join(name for name, entry in wording("en").messages.items() if isinstance(entry, dict))
    source = "".join(path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py"))
    keys = set(re.findall(rf'"((?:{sections})\.[a-z_.]+)(?<!\.png|\.csv)"', source))
    assert len(keys) > 80
    assert all(wording("en").entry(key) for key in keys)


def test_a_language_without_a_translation_gets_english():
    assert wording("pt-BR") is wording("../en") is wording("en")


@in_every_language
def test_every_screen_of_a_duel_fits_one_message(fmt):
    menu = menu_of(fmt)
    for duel in (each.duel for each in played("duels").answers(DuelShown)):
        hand = duel.hands[-1]
        assert_one_message(duel_screens.overview(menu, duel))
        assert_one_message(one_hand.one_hand(menu, duel, hand))
        assert_one_message(one_hand.card_chooser(menu, duel, hand, "s", ("Th",) * (duel.cards_shown - 1)))
