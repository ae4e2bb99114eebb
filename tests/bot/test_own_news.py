"""What someone who reads only their private chat is told."""

import pytest

from bot.features import answers
from bot.features.announcements import announcement
from bot.features.days import calendar
from bot.features.table.panel import seat_panel
from bot.render.formatter import Formatter
from shared.locales import plain
from shared.model.betting import Move
from shared.model.commands import Act, CancelGame, ChangeSetting, EndHalf, Pause, SkipRace
from shared.model.game import Format
from shared.model.notices import ClocksStopped, GameOver, HalfOver, Penalised, SeatsDrawn
from tests.bot.bench import PEOPLE
from tests.championship.scenes import FOLD, fold_round, next_hand
from tests.simulation.driver import ANN, BOB, CAT, GM
from tests.tournament.scenes import dealt, drawn, in_both

FMT = Formatter("en", "liarpoker_bot", 1, PEOPLE)


def told(match, kind, player):
    return [plain(announcement(FMT, news, player).text) for news in match.news(kind, to=player)]


def test_each_half_and_the_game_end_with_their_place():
    match = drawn(Format.HOME, 3)
    match.give({BOB: 12_000, CAT: 8000})
    for order in (EndHalf(), EndHalf(), SkipRace()):
        match.do(GM, order)
    for player, place in ((BOB, 1), (ANN, 2), (CAT, 3)):
        assert [
            f"Your place: {place} of 3." in text for text in told(match, HalfOver | GameOver, player)
        ] == [True] * 3
    assert not any("Your place" in text for text in told(match, HalfOver | GameOver, None))


@in_both
def test_a_game_that_is_cancelled_says_so(game_format):
    match = dealt(game_format)
    match.do(GM, CancelGame())
    assert [text.partition("\n")[0] for text in told(match, GameOver, CAT)] == [FMT.say("finale.cancelled")]


def test_a_penalty_says_what_it_is_for():
    match = dealt(Format.HOME)
    match.do(ANN, Act(Move.CALL, aloud=True))
    fold_round(match)
    next_hand(match)
    (text,) = told(match, Penalised, ANN)
    assert text.startswith("✋ In hand 2 you are folded if the turn comes to you. That is the penalty")
    assert told(match, Penalised, BOB) == []


def test_quiet_hours_say_when_play_goes_on_and_a_gms_pause_does_not():
    match = dealt(Format.FORUM, turn_time="4h", timezone="Asia/Tokyo", quiet_hours="22:00-08:00")

    def texts():
        panel, refusal = seat_panel(FMT, match.seat(CAT)), match.send(CAT, FOLD)
        screens = panel, calendar.schedule(FMT, match.game), answers.statement(FMT, refusal)
        return [plain(screen.text) for screen in screens]

    match.wait_for(lambda: match.table.paused)
    for text in (*texts(), *told(match, ClocksStopped, None)):
        assert ("quiet hours" in text.lower(), "Play goes on at Tue 08:00 JST." in text) == (True, True)
    match.do(GM, ChangeSetting("quiet_hours", "22:00-09:00"))
    assert all("Tue 09:00 JST" in text for text in texts())
    match.do(GM, Pause())
    assert all("paused" in text.lower() and "Play goes on" not in text for text in texts())


@pytest.mark.parametrize(("language", "comma"), [("ja", "、"), ("ru", ", ")])
def test_a_list_has_its_languages_comma(language, comma):
    draw = SeatsDrawn({1: {1: ANN, 2: BOB}, 2: {1: CAT}})
    assert f"Ann{comma}2." in announcement(Formatter(language, "liarpoker_bot", 1, PEOPLE), draw, None).text
