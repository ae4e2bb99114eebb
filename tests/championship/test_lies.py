"""C8 in every variant: ready lies, composed lies, and lies prepared early."""

import pytest

from engine_service.rules.poker.variants import VARIANTS
from shared.model.cards import Category, Side
from shared.model.commands import ComposeHand, Show
from shared.model.refusals import Code
from shared.model.views import Phase
from tests.championship.scenes import CALL, accuse, bets, cards, dealt, finish, reveal, show, showdown
from tests.simulation.driver import ANN, BOB, CAT, Match

HANDS = {ANN: "Ah Ad Kc 9d 9s Tc Jd", BOB: "Kh Kd Qc 8d 8s Th 2d", CAT: "Qh Td 2c 4d 7s Kc 9h"}
COUNTS = {"holdem": 2, "draw": 5, "stud": 3, "holdem-hilo": 2, "stud-hilo": 3}

each_variant = pytest.mark.parametrize("variant", VARIANTS)


def play_to_the_showdown(match: Match) -> Match:
    while match.table.phase is not Phase.SHOWING:
        if match.table.turn:
            bets(match, CALL)
        else:
            match.wait(60)
    return match


def lie_for(variant: str) -> tuple[str, ...]:
    return cards("5h 5s 6c 6d Js")[: COUNTS[variant]]


@each_variant
def test_c8_each_ready_lie_improves_the_hand_and_can_be_shown_as_offered(variant):
    match = play_to_the_showdown(dealt(variant=variant, hands=HANDS))
    seat = match.seat(CAT)
    open_cards, offers = VARIANTS[variant].open_cards(seat.line.open + seat.table.board), seat.showing.lies
    assert 2 <= len(offers) <= 3
    assert [offer.odds for offer in offers] == sorted((offer.odds for offer in offers), reverse=True)
    assert any(offer.claim.side is Side.LOW for offer in offers) == variant.endswith("hilo")
    for claim in (offer.claim for offer in offers):
        better = open_cards.high(claim.cards) > open_cards.high(seat.real.cards)
        assert claim.low if claim.side is Side.LOW else better
        answer = match.do(CAT, Show(claim.cards, side=claim.side))
        assert (answer.lie, answer.claim, answer.if_caught) == (True, claim, seat.showing.if_caught)
    reveal(match)
    assert match.seat(ANN).table.seats[2].odds == offers[-1].odds


def test_c8_the_best_possible_hand_is_offered_no_lie():
    assert showdown(hands={CAT: "Js Js"}, board="Jc Jd Jh 2s 7s").seat(CAT).showing.lies == ()


@each_variant
def test_c8_a_lie_prepared_at_the_deal_is_secret_and_is_shown_at_the_reveal(variant):
    match = dealt(variant=variant, hands=HANDS)
    others = match.seat(ANN)
    assert match.do(CAT, ComposeHand()).offers
    match.do(CAT, Show(lie_for(variant)))
    assert match.seat(ANN) == others
    reveal(play_to_the_showdown(match))
    cat = finish(match, {ANN: accuse(CAT)}).shown[2]
    assert (cat.shown.cards, cat.real is None) == (tuple(sorted(lie_for(variant))), False)


@each_variant
def test_c8_a_bad_choice_is_refused_with_the_reason_and_the_player_can_still_choose(variant):
    match, lie = play_to_the_showdown(dealt(variant=variant, hands=HANDS)), lie_for(variant)
    for wrong in (lie[:-1], (*lie, "As"), ()):
        refusal = match.send(CAT, Show(wrong))
        assert (refusal.code, refusal.number) == (Code.WRONG_CARD_COUNT, len(lie))
    assert match.refusal(CAT, Show(("1x", *lie[1:]))) is Code.UNKNOWN_CARD
    assert match.refusal(CAT, Show(lie, hand=0)) is Code.HAND_OVER
    assert match.refusal(CAT, Show(lie, sent_at=1)) is Code.HAND_OVER
    no_low = Code.NO_LOW if variant.endswith("hilo") else Code.NOT_HIGH_LOW
    assert match.refusal(CAT, Show(side=Side.LOW)) is no_low
    assert match.do(CAT, Show(lie)).lie


def test_c8_composing_card_by_card_names_the_hand_and_chooses_nothing():
    match = showdown()
    before = match.state
    assert match.do(CAT, ComposeHand()).offers == match.seat(CAT).showing.lies
    half = match.do(CAT, ComposeHand(cards("Jh")))
    assert (half.count, half.offers, half.real) == (2, (), cards("Qh Qd"))
    (offer,) = match.do(CAT, ComposeHand(cards("Jh Jh"))).offers
    assert (offer.claim.name.category, match.state) == (Category.THREE_OF_A_KIND, before)


def test_c10_a_composed_low_is_offered_for_each_side():
    offers = showdown(variant="holdem-hilo").do(CAT, ComposeHand(cards("As 4d"))).offers
    assert [(offer.claim.side, offer.claim.low) for offer in offers] == [(side, "7432A") for side in Side]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (ComposeHand(cards("As As As")), Code.WRONG_CARD_COUNT),
        (ComposeHand(cards("1x")), Code.UNKNOWN_CARD),
        (ComposeHand(hand=0), Code.HAND_OVER),
    ],
)
def test_c8_composing_refuses_what_could_never_be_shown(command, code):
    assert showdown().refusal(CAT, command) is code


def test_c8_nothing_is_composed_after_the_reveal():
    match = showdown()
    reveal(match)
    assert match.refusal(CAT, ComposeHand()) is Code.ALREADY_SHOWN


def test_c12_an_accuser_is_told_the_odds_and_what_being_right_would_bring():
    match = showdown()
    match.do(CAT, show("Jh Jd"))
    reveal(match)
    stakes = match.seat(ANN).accusing
    # Only a pair of jacks (16 ways) and the straight with 8 and 10 (32 ways) are as good.
    assert match.table.seats[2].odds == 48 / 52**2
    assert (stakes.if_wrong.bankroll, stakes.if_wrong.left) == (9900, 990)
    assert (stakes.lying, match.seat(CAT).accusing.lying) == (False, True)
    finish(match, {ANN: accuse(CAT)})
    assert match.chips(ANN) == [stakes.suspects[1].if_right] == [10_200 + 9405]


@each_variant
def test_p10_in_every_variant_others_see_the_same_whether_shown_cards_are_true_or_a_lie(variant):
    def honest() -> Match:
        return play_to_the_showdown(dealt(variant=variant, hands=HANDS))

    def as_others_see_it(match: Match) -> list[object]:
        seen = [match.seat(ANN), match.seat(BOB)]
        match.do(CAT, Show(claimed))
        reveal(match)
        seen += [match.now, match.seat(ANN), match.seat(BOB)]
        finish(match)
        return [*seen, *(notice for outcome in match.log for notice in outcome.notices if notice.to != CAT)]

    claimed = honest().seat(CAT).real.cards
    lying = play_to_the_showdown(dealt(variant=variant, hands=HANDS | {CAT: "3c" + HANDS[CAT][2:]}))
    assert as_others_see_it(honest()) == as_others_see_it(lying)
