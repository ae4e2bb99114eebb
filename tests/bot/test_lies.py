"""What is said of lies that come out."""

from dataclasses import replace

import pytest

from bot.features.announcements import announcement
from bot.features.help.rules import rules
from bot.features.showdown.card_chooser import CardChooser
from bot.features.table.panel import seat_panel
from bot.render.formatter import Formatter
from bot.render.screen import pages
from engine_service.rules.championship.publishing import MOST_TOLD
from engine_service.rules.events import HandSettled
from engine_service.rules.poker.variants import VARIANTS
from shared.locales import plain
from shared.model.commands import ComposeHand
from shared.model.game import LiesOut
from shared.model.notices import LiesPublished
from shared.model.wire import ERASED
from tests.bot.test_render_games import played
from tests.bot.test_render_limits import MOST_CHIPS, assert_one_message, in_every_language
from tests.championship.scenes import JACKS, show, showdown
from tests.championship.test_publishing import bob_has_lied, end_the_day
from tests.simulation.driver import ANN, BOB


@in_every_language
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_day_of_very_many_lies_is_one_message_that_shows_three_and_folds_the_rest(fmt, variant):
    lies = played(variant).events(HandSettled)[0].lies
    longest = max(lies, key=lambda lie: len(fmt.worth(lie.shown) + fmt.hand(lie.real.name)))
    lie = replace(longest, hand=99_999, caught=False, won=MOST_CHIPS)
    news = LiesPublished(60, None, (lie,) * MOST_TOLD, dict.fromkeys(range(1, 101), 9), 9999)
    (message,) = pages(announcement(fmt, news, ANN))
    assert_one_message(message)
    real = fmt.hidden(lie.real.cards)
    assert message.text.partition("<blockquote expandable>")[0].count(real) == 3
    assert fmt.say("lies.more", count=900 - message.text.count(real)) in message.text
    (message,) = pages(announcement(fmt, LiesPublished(60, 99_999, (lie,) * 9, {ANN: 9}, 9), None))
    assert message.text.count(real) == 9


def test_the_lie_of_someone_who_was_erased_has_no_name():
    match = bob_has_lied()
    end_the_day(match)
    fmt = Formatter("en", "liarpoker_bot", 1, {BOB: ERASED})
    assert plain(announcement(fmt, match.news(LiesPublished)[0], None).text).endswith(
        "Player 2 · hand 1 · won 300\nshowed 9♠ 9♦ | 2♣ 7♦ 9♥ J♠ 3♠ · three nines\n"
        "but had K♥ K♦ · pair of kings"
    )


@in_every_language
@pytest.mark.parametrize("when", LiesOut)
def test_every_way_to_a_lie_says_when_it_would_come_out(fmt, when):
    match = showdown(lies_out=when)
    for screen in (
        seat_panel(fmt, match.seat(BOB)),
        seat_panel(fmt, match.seat(BOB), CardChooser(match.send(BOB, ComposeHand()))),
        seat_panel(fmt, match.seat(BOB), match.send(BOB, show(JACKS))),
    ):
        assert [each for each in LiesOut if fmt.say(f"lies.out_{each}") in screen.text] == [when]
    assert fmt.say(f"rules.lies_out_{when}") in rules(fmt, match.game).text
