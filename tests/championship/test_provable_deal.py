"""P12. The expected values were computed with openssl, and tests/live/vectors.txt publishes them."""

from hashlib import sha256

import pytest

from engine_service.rules.dice import Dice
from engine_service.rules.events import DiceStirred, HandDealt
from shared.model.commands import AddRobots, AddWord, Begin, CancelGame, Join, Quit
from shared.model.game import Format
from shared.model.notices import GameOver, WordAdded
from shared.model.refusals import Code
from tests.championship.scenes import begun, cards, dealt, lobby
from tests.simulation.driver import ANN, BOB, CAT, GM, Match, moment

SEED = "00112233445566778899aabbccddeeff"
COMMITMENT = "5947d7c33d783f94b3b4c1a96ebc8991ed28f1b069b71e03376cba8caa98a720"
SALTS = {
    "join 1": "cc36397ead32f4e2332f212932d9710d4b7254dea96382cb7dc2c5e539c507b7",
    "join 2": "6883fccf728cd4a5f88fdd115e7b14491dcf77d126b1622104e8968e1de8560d",
    "join -1": "7a2dba294c0942b0299c16e4faeadffa3db5d45b6870136fd9cd339412692006",
    "word 2 幸運 luck": "3a1706b6a20efd06aea1d8f7900e2e305e4d797ca28af13abe7f50e3c285622c",
}
ROBOT = -1


def published_game(game_format: Format, word: str = " 幸運\n luck", **settings: object) -> Match:
    match = Match(game_format, SEED)
    match.set(**settings)
    match.do(ANN, Join())
    match.do(BOB, Join())
    match.do(GM, AddRobots())
    match.do(BOB, AddWord(word))
    match.do(GM, Begin())
    match.wait(5)
    return match


def test_p12_the_commitment_the_salts_and_a_number():
    dice = Dice(SEED)
    for line, salt in SALTS.items():
        dice = dice.stirred(line)
        assert (dice.commitment, dice.salt) == (COMMITMENT, salt)
    assert (
        dice.number("hand/1/player/1/0") == 0x1122FE948CD16016E923B97CE011C003E6A41B1832F9F11E8085AB9F29A56678
    )


def test_p12_the_cards_the_seats_and_the_button():
    match = published_game(Format.BLITZ)
    (hand,) = match.events(HandDealt)
    assert [event.line for event in match.events(DiceStirred)] == list(SALTS)
    assert (hand.salt, hand.players) == (SALTS["word 2 幸運 luck"], (ANN, BOB, ROBOT))
    assert hand.deal.own == (cards("9c 3h"), cards("6d 4c"), cards("Ks 9s"))
    assert hand.deal.shared == cards("2h 2s 5d 5c 9s")
    assert [(line.seat, line.player) for line in match.table.seats] == [(1, ANN), (3, BOB), (5, ROBOT)]


@pytest.mark.parametrize(("variant", "count"), [("draw", 10), ("stud", 7)])
def test_p12_draw_and_stud_number_each_players_cards_on_from_0(variant, count):
    (hand,) = dealt(hands={}, variant=variant).events(HandDealt)
    own = Dice("test", hand.salt).cards(f"hand/1/player/{BOB}", count)
    assert (hand.deal.own[1], hand.deal.shared) == (own, ())


def test_p12_the_lots_for_a_tie_and_for_a_tables_time():
    game = published_game(Format.CHAMPIONSHIP, gm_table_times="20:00-23:00").game
    assert [each.player for each in game.standings] == [BOB, ANN, ROBOT]
    assert game.table_times == (moment("06-01 21:41"),)


def test_p12_another_word_gives_other_cards():
    one, other = (published_game(Format.BLITZ, word).events(HandDealt)[0] for word in ("heads", "tails"))
    assert one.deal.shared != other.deal.shared


def test_p12_a_word_leaves_a_running_hand_alone():
    match = dealt(hands={})
    before = match.state.tables
    match.do(ANN, AddWord("luck"))
    assert match.state.tables == before


def test_p12_each_player_has_one_public_word():
    match = lobby(2)
    assert {match.refusal(ANN, AddWord(word)) for word in (" ", "x" * 65)} == {Code.BAD_WORD}
    assert match.refusal(CAT, AddWord("luck")) is Code.NOT_JOINED
    match.do(ANN, AddWord("luck"))
    assert match.refusal(ANN, AddWord("more")) is Code.WORD_GIVEN
    assert match.news(WordAdded) == [WordAdded(ANN, "luck")]


@pytest.mark.parametrize(("who", "ending"), [(BOB, Quit()), (GM, CancelGame())])
def test_p12_the_seed_is_published_at_the_end_and_matches_the_lobbys_hash(who, ending):
    match = begun(2)
    match.do(who, ending)
    (over,) = match.news(GameOver)
    assert sha256(over.seed.encode()).hexdigest() == over.commitment == Match().game.commitment


def test_p10_neither_the_seed_nor_a_card_is_in_a_states_repr():
    text = repr(published_game(Format.BLITZ).state)
    assert not any(secret in text for secret in (SEED, "'9c'", "'2h'"))
