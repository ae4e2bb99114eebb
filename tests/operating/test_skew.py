"""The server's clock and Telegram's need not agree."""

import pytest

from bot.clock_skew import ClockSkew
from shared.model.betting import Move
from shared.model.commands import Act
from shared.model.wire import Venue
from tests.operating.club import PEOPLE
from tests.playground.stage import GROUP

pytestmark = pytest.mark.virtual_time

SKEWS = pytest.mark.parametrize("ahead", [45, -45])


@SKEWS
async def test_a_typed_move_is_played(club, ahead):
    club.stage.clocks.behind = ahead
    actor, _ = await club.deal()
    async with club.bot():
        await club.shows(actor, "Your turn")
        await club.stage.say(actor, actor, "/raise 600")
        await club.settle()
    assert (await club.house.actor()).telegram_id != actor


@SKEWS
async def test_a_typed_move_from_before_the_bet_is_refused_even_by_a_bot_that_has_just_started(club, ahead):
    club.stage.clocks.behind = ahead
    actor, other = await club.deal()
    await club.stage.say(other, other, "/fold")
    await club.house.skip(3)
    raiser = next(person for person in PEOPLE if person.telegram_id == actor)
    await club.house.reply(raiser, Act(Move.RAISE, 600), venue=Venue(GROUP))
    async with club.bot():
        await club.shows(other, "bet has changed")
    assert (await club.house.actor()).telegram_id == other


@SKEWS
async def test_a_countdown_ends_when_the_turn_does(club, ahead):
    club.stage.clocks.behind = ahead
    actor, _ = await club.deal()
    async with club.bot():
        prompt = await club.shows(actor, "Your turn")
    (ends_at,) = (each["unix_time"] for each in prompt["entities"] if each["type"] == "date_time")
    assert 0 < ends_at - prompt["date"] <= (await club.house.table()).prompt.seconds + 2


class Uptime:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.mark.parametrize("step", [3600, -3600, 45, -45])
def test_a_step_of_the_servers_clock_shows_at_its_next_reading(step):
    skew = ClockSkew(uptime := Uptime())
    skew.note_telegram(5000, asked_at=99.9)
    skew.note_engine(5000.3, asked_at=99.99)
    assert skew.seconds == 0
    uptime.now += 60
    skew.note_engine(5060.3 + step, asked_at=159.99)
    assert skew.seconds == step


def test_a_slow_answer_does_not_move_telegrams_clock_but_a_date_that_rules_it_out_does():
    skew = ClockSkew(uptime := Uptime())
    skew.note_engine(5000, asked_at=100)
    skew.note_telegram(5000, asked_at=100)
    uptime.now = 110
    skew.note_telegram(5001, asked_at=101)
    assert skew.seconds == 0
    skew.note_telegram(4990, asked_at=109.9)
    assert skew.seconds == 20
