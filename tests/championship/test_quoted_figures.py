"""Every figure that a question quotes is what the rules then do."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.table.panel import seat_panel
from bot.render.formatter import Formatter
from shared.model.answers import ConfirmMove
from shared.model.betting import Move
from shared.model.commands import Act, Show
from shared.model.notices import HandOver
from shared.model.views import Phase
from tests.championship.scenes import ALL_IN, CALL, PASS, accuse, bets, dealt, raise_to, show, to_act
from tests.simulation.driver import ANN, BOB, CAT, DAN

seeded = settings(derandomize=True, max_examples=40, database=None, deadline=None)
PLAYERS = (ANN, BOB, CAT, DAN)
bankrolls = st.tuples(*[st.integers(2000, 50_000)] * 4).map(
    lambda chips: dict(zip(PLAYERS, chips, strict=True))
)
fines = st.fixed_dictionaries(
    {
        "liar_keeps": st.sampled_from(["0", "1/20", "1/2"]),
        "false_accuser_keeps": st.sampled_from(["1/10", "3/4"]),
        "bounty": st.sampled_from([0, 700, 10**6]),
    }
)
HANDS = {ANN: "Ah Ad", BOB: "4h 5d", CAT: "4s 6d", DAN: "Kh Kd"}
LIES = {BOB: "Jh Jd", CAT: "9c 9d"}
"""Both beat Ann's aces, and the real cards beat nobody else's."""


def asked(match, player, answer):
    """As the panel of whoever was asked shows it."""
    return seat_panel(Formatter("en", "bot", 1), match.seat(player), answer).text


def showdown(chips, fines, bet):
    match = dealt(4, chips=chips, hands=HANDS, **fines)
    bets(match, raise_to(bet))
    while match.table.turn:
        bets(match, CALL)
    return match


def finish(match):
    match.wait_for(lambda: match.news(HandOver))
    return match.news(HandOver)[0].bankrolls


def assert_quotes(question, cost):
    """Whoever is ruined keeps nothing."""
    told = ("out of the game" in question, f"{cost.left:,} of {cost.bankroll:,}" in question)
    assert told == (cost.ruin, not cost.ruin)


@seeded
@given(bankrolls, st.integers(200, 1900), st.integers(0, 3))
def test_an_all_in_is_asked_for_the_total_on_its_button_and_a_call_for_its_price(chips, bet, callers):
    match = dealt(4, chips=chips, hands=HANDS)
    bets(match, raise_to(bet), *[CALL] * (callers % 3))
    player, options = to_act(match), match.table.turn.options
    before = match.seat(player).line
    if callers == 3:  # typed in the second in which the bet was made
        answer = match.send(player, Act(Move.CALL, sent_at=match.now, sent_within=1))
    else:
        answer = match.send(player, ALL_IN)
    assert isinstance(answer, ConfirmMove)
    question, played = asked(match, player, answer), match.do(player, answer.yes)
    quoted = played.paid if callers == 3 else played.deed.total
    assert f"<b>{quoted:,}</b>" in question
    assert quoted == (options.to_call if callers == 3 else options.all_in_to) <= before.chips + before.bet


@seeded
@given(bankrolls, fines, st.integers(200, 1900), st.sampled_from([(BOB,), (CAT,), (BOB, CAT)]))
def test_a_lie_and_a_right_accusation_cost_and_pay_what_was_said(chips, fines, bet, accused):
    match, costs = showdown(chips, fines, bet), {}
    for liar, cards in LIES.items():
        answer = match.send(liar, show(cards))
        question = asked(match, liar, answer)
        match.do(liar, answer.yes)
        costs[liar] = answer.if_caught
        assert_quotes(question, costs[liar])
    match.wait_for(lambda: match.table.phase is Phase.ACCUSING)
    answer = match.send(ANN, accuse(*accused))
    question = asked(match, ANN, answer)
    match.do(ANN, answer.yes)
    after = finish(match)
    assert f"you have <b>{after[ANN]:,}</b>" in question
    (result,) = match.news(HandOver)
    fined = {fine.player: fine.chips for fine in result.fines}
    assert fined == {liar: costs[liar].bankroll - costs[liar].left for liar in accused}
    assert {each.player for each in result.retirements} == {liar for liar in accused if costs[liar].ruin}


@seeded
@given(
    bankrolls,
    fines,
    st.integers(200, 1900),
    st.sampled_from([ANN, DAN]),
    st.sampled_from([(BOB,), (BOB, CAT)]),
)
def test_a_false_accusation_costs_what_was_said(chips, fines, bet, accuser, accused):
    match = showdown(chips, fines, bet)
    for player in PLAYERS:
        match.do(player, Show())
    match.wait_for(lambda: match.table.phase is Phase.ACCUSING)
    answer = match.send(accuser, accuse(*accused))
    question = asked(match, accuser, answer)
    match.do(accuser, answer.yes)
    for other in set(PLAYERS) - {accuser}:
        match.do(other, PASS)
    (result,), cost = match.news(HandOver), answer.if_wrong
    assert_quotes(question, cost)
    assert [fine.chips for fine in result.fines] == [cost.bankroll - cost.left]
    assert bool(result.retirements) == cost.ruin
