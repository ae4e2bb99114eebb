"""Everything that the rules can say is drawn, in valid HTML and within Telegram's limits."""

import re
from pathlib import Path

import pytest
from markupsafe import Markup

import bot
from bot.locales import plain, wording
from bot.render import answers, game, group, news, seat, standings
from bot.render.screen import Screen, fits, lines, pages, pop_up_text
from bot.render.voice import Voice
from engine_service.rules.poker.variants import VARIANTS
from shared.model.answers import Result
from shared.model.betting import Move, Options
from shared.model.cards import Category, HandName
from shared.model.commands import Accuse, Act, Begin, CallTable, Compose, Join
from shared.model.game import Format, RetireReason
from shared.model.notices import Announcement, GmActed, GmDeed, HandOver, Retired, Retirement
from shared.model.refusals import Code, Refusal
from shared.model.views import Phase
from shared.model.wire import Person
from tests.championship.driver import GM, Match

LONGEST_NAMES = {player: Person(player, "😀" * 64, "en") for player in (*range(1, 101), GM)}
VALUES = {GmDeed.CHANGED_FORMAT: "blitz", GmDeed.PICKED_VARIANT: "stud", GmDeed.APPLIED_PRESET: "week"}
VOICE = Voice("en", "liarpoker_bot", 1, LONGEST_NAMES)


def assert_sendable(screen):
    for page in pages(screen):
        assert fits(page.text)
        assert plain(page.text).strip()
        assert page.text.count("<") == 2 * page.text.count("</")
        assert "None" not in page.text
    assert sum(map(len, screen.keyboard)) <= 100
    assert all(len(row) <= 8 for row in screen.keyboard)
    assert all(len((button.data or "").encode()) <= 64 for row in screen.keyboard for button in row)


@pytest.mark.parametrize("code", Code)
def test_every_refusal_has_words(code):
    options = Options(bet=300, to_call=200, all_in_to=10**11, raise_to=(600, 10**11))
    text = answers.refusal(VOICE, Refusal(code, 600, "UTC", 1, 0, ("a", "b"), options))
    assert pop_up_text(text) == plain(text) != ""


def test_every_result_deed_reason_and_hand_has_words():
    texts = [
        *(VOICE.say(f"done.{result}") for result in Result),
        *(VOICE.hand(HandName(category, "K4")) for category in Category),
        *(
            news.announcement(VOICE, GmActed(1, deed, 2, "ante", VALUES.get(deed, "3")), None).text
            for deed in GmDeed
        ),
        *(news.announcement(VOICE, Retired(Retirement(1, 2, why)), None).text for why in RetireReason),
    ]
    assert len(set(texts)) == len(texts)


def test_every_key_that_the_source_names_is_in_the_locale():
    sections = "|".join(name for name, entry in wording("en")._messages.items() if isinstance(entry, dict))
    source = "".join(path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py"))
    keys = set(re.findall(rf'"((?:{sections})\.[a-z_.]+)"', source))
    assert len(keys) > 80
    assert all(wording("en").entry(key) for key in keys)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_screen_of_a_full_table_can_be_sent(variant):
    match = Match(Format.BLITZ)
    match.set(start_chips=10**9, turn_time=10)
    for player in range(1, 10):
        match.do(player, Join())
    match.do(GM, CallTable(variant=variant))
    match.do(GM, Begin())
    phases = set()
    while not match.news(HandOver):
        view = match.table
        phases.add(view.phase)
        public, private = group.group_panel(VOICE, view), seat.private_panel(VOICE, match.seat(1))
        assert (public.secret, private.secret) == (False, True)
        for screen in (public, private):
            assert fits(screen.text)
            assert_sendable(screen)
        if view.turn:
            match.do(view.turn.player, Act(Move.CALL))
        elif view.phase is Phase.ACCUSING and match.seat(1).accusing.accused is None:
            for line in view.seats:
                match.do(line.player, Accuse(tuple(other.seat for other in view.seats if other != line)))
        else:
            if view.phase is Phase.SHOWING:
                assert_sendable(answers.question(VOICE, match.send(1, Compose()), 1, 2**40))
            match.tick()
    assert {Phase.BETTING, Phase.SHOWING, Phase.ACCUSING} <= phases
    for announcement in match.news(Announcement):
        assert_sendable(news.announcement(VOICE, announcement, None))


def test_a_field_of_a_hundred_is_readable():
    match = Match()
    match.set(cull_every=1)
    for player in range(1, 101):
        match.do(player, Join())
    assert fits(game.lobby(VOICE, match.game).text)
    match.do(GM, Begin())
    match.wait_for(lambda: match.game.pick)
    assert_sendable(game.pick(VOICE, match.game.pick, private=False))
    assert_sendable(standings.standings(VOICE, match.game, 1))


def test_a_long_text_is_split_between_lines_and_loses_nothing():
    text = lines(*(Markup("<b>line</b> {}").format(number) for number in range(500)))
    parts = [page.text for page in pages(Screen(text))]
    assert len(parts) > 1
    assert all(map(fits, parts))
    assert lines(*parts) == text


def test_a_language_without_a_translation_gets_english():
    assert wording("pt-BR") is wording("../en") is wording("en")
