"""A press is answered in 200 characters, and no language has an answer cut short."""

from itertools import product

import pytest

from bot.features import answers
from bot.features.showdown import card_chooser
from bot.features.table import seat
from bot.render import refusals
from engine_service.rules.poker.variants import VARIANTS
from shared.model.answers import ComposeMenu, Done, DoneResult, MoveQueued, PlainAnswer, WillAccuse, WillShow
from shared.model.betting import BettingOptions, EarlyMove
from shared.model.cards import Category, HandName, Side
from shared.model.commands import ChangeSetting
from shared.model.game import Format
from shared.model.refusals import Code, Refusal
from shared.model.views import FineCost, HandClaim
from tests.bot.test_render_games import GAMES, Filmed, played
from tests.bot.test_render_limits import (
    LONGEST_ZONE,
    MOST_CHIPS,
    assert_one_message,
    assert_pop_up,
    in_every_language,
)
from tests.simulation.driver import GM, Match, moment

FREE_NUMBERS = (*map(str, range(2, 36, 2)), *(f"{first}–{first + 1}" for first in range(36, 52, 3)))
"""The longest list that nine players' picks can leave."""
SPAN = "20:00-23:00"
FACTS = {
    Code.BAD_SETTING: {"name": "false_accuser_keeps", "choices": ("100, 120, 150 (2 ≤ a ≤ b ≤ …), none",)},
    Code.SETTING_FIXED: {"name": "false_accuser_keeps"},
    Code.TABLE_IN_QUIET_HOURS: {"name": SPAN, "choices": (SPAN,)},
    Code.QUIET_THEN: {"choices": (SPAN,)},
    Code.TABLE_PAST_DAY_START: {"name": SPAN, "choices": (SPAN,)},
    Code.TABLES_OVERLAP: {"choices": ("86399s",)},
    Code.UNKNOWN_TIMEZONE: {"choices": (LONGEST_ZONE,) * 2},
    Code.UNKNOWN_PRESET: {"choices": ("weekend", "week", "fortnight", "friendly", "harsh")},
    Code.BAD_START: {"name": "2026-12-31", "number": 365},
    Code.GAME_FULL: {"name": "100", "number": 100},
    **{code: {"choices": tuple(VARIANTS)} for code in (Code.UNKNOWN_VARIANT, Code.GM_TABLES_ONLY)},
    **{code: {"choices": tuple(map(str, range(1, 11)))} for code in (Code.SEAT_NOT_FREE, Code.NO_SUCH_SEAT)},
    **{
        code: {"choices": FREE_NUMBERS, "number": 52}
        for code in (Code.NUMBER_TAKEN, Code.NUMBER_REPEATED, Code.NO_SUCH_NUMBER, Code.TOO_MANY_NUMBERS)
    },
}
"""The longest that the rules give with each code, where that is not a name, a time or chips."""
OPTIONS = [
    BettingOptions(bet=bet, to_call=bet, all_in_to=MOST_CHIPS, raise_to=(least, MOST_CHIPS))
    for bet, least in product((0, MOST_CHIPS // 4), (MOST_CHIPS // 2, MOST_CHIPS))
]


@in_every_language
def test_every_refusal_fits(fmt):
    for code, at, options in product(Code, (None, moment("09-30 23:59")), OPTIONS):
        facts = {"number": MOST_CHIPS, "name": LONGEST_ZONE, "at": at} | FACTS.get(code, {})
        if code in FACTS:
            facts["at"] = None
        assert_pop_up(refusals.refusal(fmt, Refusal(code, player=GM, options=options, **facts)))


@in_every_language
@pytest.mark.parametrize("game_format", Format)
def test_a_setting_that_is_refused(fmt, game_format):
    """Only a typed command can name an unknown one, so that long list is a message."""
    match = Filmed(game_format, 0)
    assert_one_message(answers.statement(fmt, match.send(GM, ChangeSetting("colour", "red"))))
    for name in match.game.setting_texts:
        assert_pop_up(refusals.refusal(fmt, match.send(GM, ChangeSetting(name, "?"))))


@in_every_language
def test_every_fixed_answer_fits(fmt):
    for answer in (*map(Done, DoneResult), *map(MoveQueued, (None, *EarlyMove))):
        assert_pop_up(answers.statement(fmt, answer).text)
    for section in ("done", "trouble", "language"):
        for key in fmt.say.entry(section).keys() - {"typed"}:
            assert_pop_up(fmt.say(f"{section}.{key}"))
    for key in ("confirm.below", "confirm.menu", "history.no_such_hand", "lobby.nobody"):
        assert_pop_up(fmt.say(key))


@in_every_language
@pytest.mark.parametrize("name", GAMES)
def test_the_answers_and_cards_of_a_game_fit(fmt, name):
    match = played(name)
    for answer in match.answers(PlainAnswer):
        if not isinstance(answer, WillAccuse):
            assert_pop_up(answers.statement(fmt, answer).text)
    for draft in match.answers(ComposeMenu):
        assert_pop_up(card_chooser.so_far(fmt, draft))
    for _, seats in match.moments.values():
        for view in seats:
            assert_pop_up(seat.cards_pop_up(fmt, view))


@in_every_language
def test_the_longest_lie_fits_with_its_cost(fmt):
    """Draw has five hidden cards, and high/low at most three."""
    keeps = Match().game.settings.liar_keeps
    costs = [
        FineCost(keeps, MOST_CHIPS, MOST_CHIPS // 20, ruin=False),
        FineCost(keeps, 10**9, 10**9 // 20, ruin=True),
        FineCost(keeps, 0, 0, ruin=True),
    ]
    shapes = [(5, None, None), *((3, "87654", side) for side in Side)]
    for category, ranks, (count, low, side), cost in product(Category, ("Q8", "47", "T9"), shapes, costs):
        claim = HandClaim(("Th",) * count, HandName(category, ranks), low, side)
        assert_pop_up(answers.statement(fmt, WillShow(claim, lie=True, if_caught=cost)).text)


@in_every_language
@pytest.mark.parametrize(
    "accused",
    [0, 1, 3, 8],
)
def test_an_accusation_fits(fmt, accused):
    assert_pop_up(answers.statement(fmt, WillAccuse(tuple(range(1, accused + 1)))).text)
