import re

import pytest

from liarpoker.replay import phh, toml_pieces
from liarpoker.replay.history import Unplayable
from liarpoker.replay.play import play
from tests.replay.histories import AFTER_STEAL, UNSEEN, replayed, written

ANNOTATED = "# Zoë's game\n" + written() + 'players = ["Zoë", "Bo", "Cy"]  # by seat\n[_notes]\nseen = true\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "hand.phh"
    path.write_text(ANNOTATED, encoding=encoding, newline=newline)
    [(number, fields)] = toml_pieces.read(path)
    assert (number, play(phh.parse(fields))) == (1, AFTER_STEAL)


def test_comments_and_spare_spaces_in_actions_are_passed_over():
    assert replayed(f"# a steal, {UNSEEN},  p3  cbr 300 # at once, , p1 f#sigh, p2 f") == AFTER_STEAL


def test_whole_numbers_may_be_written_as_decimals():
    story = f"{UNSEEN}, p3 cbr 300.00, p1 f, p2 f"
    stacks = replayed(story, starting_stacks=[1000.0] * 3, blinds_or_straddles=[50.0, 100.0, 0.0])
    assert [repr(stack) for stack in stacks] == ["950", "900", "1150"]


def test_hands_keep_the_order_and_the_names_of_their_tables():
    text = f"exported = 2024-05-01\n[7]\n{written()}[2]\n{written()}[final]\n{written()}[_about]\n"
    assert [name for name, _ in toml_pieces.hands(text)] == [7, 2, "final"]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"variant": "PO"}, "variant 'PO' is not supported"),
        ({"min_bet": None}, "min_bet is missing"),
        ({"min_bet": 0}, "min_bet must be more than 0"),
        ({"min_bet": "100"}, "min_bet: '100' is not a number"),
        ({"min_bet": True}, "min_bet: True is not a number"),
        ({"min_bet": 0.1 + 0.2}, "0.30000000000000004 has more than 6 decimal places"),
        ({"_min_pot_percent": 0.5}, "_min_pot_percent: 0.5 is not a whole number"),
        ({"min_bet": 1e300}, "is not between 0 and"),
        ({"starting_stacks": [1000, -5, 1000]}, "-5 is not between 0 and"),
        ({"starting_stacks": [1000, 0, 1000]}, "p2 has no chips"),
        ({"starting_stacks": [1000]}, "2 to 10 players, not 1"),
        ({"antes": 0}, "antes must be an array"),
        ({"antes": [0, 0]}, "antes must have one entry for each of the 3 players, not 2"),
        ({"ante_trimming_status": "no"}, "ante_trimming_status: 'no' is neither true nor false"),
        ({"blinds_or_straddles": [0, 0, 0]}, "a hand needs antes or blinds"),
        ({"blinds_or_straddles": [50, 100, 200]}, "straddles and extra blinds are not supported"),
        ({"blinds_or_straddles": [100, 50, 0]}, "the small blind, then the big"),
        ({"finishing_stacks": [1, 2]}, "finishing_stacks must have one entry"),
        ({"actions": [7]}, "action 1 (7): an action is a string"),
        ({"actions": ["# note", "p4 f"]}, "action 2 ('p4 f'): the players are p1 to p3"),
        ({"actions": ["p1 sd"]}, "action 1 ('p1 sd'): expected"),
        ({"actions": ["p3 cbr 1,000"]}, "action 1 ('p3 cbr 1,000'): expected"),
        ({"actions": ["p3 cbr 1e-7"]}, "action 1 ('p3 cbr 1e-7'): the amount: 1E-7 has more than 6"),
        ({"actions": ["d dh p1 10hAs"]}, "'10' is not a card"),
    ],
)
def test_a_field_that_cannot_be_used_is_named(changes, error):
    with pytest.raises(Unplayable, match=re.escape(error)):
        replayed(**changes)


@pytest.mark.parametrize("unknown", ["inf", "nan"])
def test_an_unknown_stack_is_not_guessed(unknown):
    [(_, fields)] = toml_pieces.hands(written().replace("[1000,", f"[{unknown},"))
    with pytest.raises(Unplayable, match="starting_stacks"):
        phh.parse(fields)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        pytest.param("# nothing yet\n", "holds no hands", id="empty"),
        pytest.param("variant = 'NT'\nSeat 1: Ann\n", "not TOML.*line 2", id="another format"),
        pytest.param("actions = " + "[" * 5000, "not TOML", id="nested without end"),
        pytest.param("min_bet = 1e" + "9" * 30, "not TOML", id="a number beyond any range"),
    ],
)
def test_text_that_is_no_hand_history_is_refused(text, error):
    with pytest.raises(Unplayable, match=error):
        list(toml_pieces.hands(text))


@pytest.mark.parametrize(("amount", "scale"), [("300.5", 100), ("300.25", 100), ("300.125", 1000)])
def test_one_fraction_anywhere_makes_a_chip_a_cent_or_as_much_finer_as_it_needs(amount, scale):
    assert replayed(f"{UNSEEN}, p3 cbr {amount}, p1 f, p2 f") == tuple(scale * each for each in AFTER_STEAL)


def test_f1_a_half_pot_limit_in_the_file_is_enforced():
    with pytest.raises(Unplayable, match="the smallest bet or raise is to 150"):
        replayed(f"{UNSEEN}, p3 cc, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 100", _min_pot_percent=50)
