"""Antes and shows as the PHH specification has them. PokerKit, its reference, must reach the same stacks."""

import pytest
from pokerkit import HandHistory

from liarpoker.replay.history import Unplayable
from tests.replay.histories import BOARD, DEALT, UNSEEN, replayed, written

LIMPED = "p3 cc, p1 cc, p2 cc"
CHECKS = "p1 cc, p2 cc, p3 cc"
SHORT = f"{DEALT}, p3 cbr 900, p2 cc, p3 sm QsQh, p1 sm AsAh, p2 sm KsKh, {BOARD}"
SHORT_STAKES = {"antes": [100] * 3, "starting_stacks": [40, 1000, 1000]}
ANTES_ALONE = {"antes": [10] * 3, "blinds_or_straddles": [0] * 3}
HEADS_UP = {"antes": [10] * 2, "blinds_or_straddles": [0] * 2, "starting_stacks": [1000] * 2}


def checked_down(deal, board):
    streets = ", ".join(f"d db {cards}, {CHECKS}" for cards in board.split())
    return f"{deal}, {LIMPED}, {streets}"


DRY, ROYAL = checked_down(UNSEEN, "2c7d9h Js 3c"), checked_down(UNSEEN, "AdKdQd Jd Td")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("story", "changes", "stacks"),
    [
        pytest.param(SHORT, SHORT_STAKES, (240, 1800, 0), id="antes are not trimmed by default"),
        pytest.param(SHORT, SHORT_STAKES | {"ante_trimming_status": False}, (240, 1800, 0), id="untrimmed"),
        pytest.param(SHORT, SHORT_STAKES | {"ante_trimming_status": True}, (120, 1920, 0), id="trimmed"),
        pytest.param(f"{UNSEEN}, p3 f, p1 f", {"antes": [5, 10, 20]}, (945, 1075, 980), id="unequal antes"),
        pytest.param(
            f"{UNSEEN}, p3 f, p1 f",
            {"antes": [5, 10, 20], "ante_trimming_status": True},
            (945, 1065, 990),
            id="the largest ante is trimmed to the next",
        ),
        pytest.param(
            f"{UNSEEN}, p1 cc, p2 cbr 100, p3 f, p1 f", ANTES_ALONE, (990, 1020, 990), id="no blinds"
        ),
        pytest.param("d dh p1 ????, d dh p2 ????, p1 cbr 100, p2 f", HEADS_UP, (1010, 990), id="and two"),
        pytest.param(f"{DRY}, p1 sm ??2h, p2 sm AsKs, p3 sm", {}, (1200, 900, 900), id="one card wins"),
        pytest.param(f"{DRY}, p1 sm 2h, p2 sm 7s??, p3 sm ????", {}, (900, 1200, 900), id="one card loses"),
        pytest.param(f"{ROYAL}, p1 sm ????, p2 sm 2s2h, p3 sm", {}, (1050, 1050, 900), id="the board plays"),
        pytest.param(f"{DRY}, p1 sm ????, p2 sm ????, p3 sm ????", {}, (1000,) * 3, id="nobody shows"),
        pytest.param(
            f"{checked_down(DEALT, '2c7d9h Js 3c')}, p1 sm As??, p2 sm KsKh, p3 sm",
            {},
            (900, 1200, 900),
            id="a card kept down at the end does not count",
        ),
        pytest.param(
            f"{DEALT}, p3 cbr 1000, p1 cc, p2 cc, p3 sm ????, p1 sm ????, p2 sm ????, {BOARD}",
            {},
            (1000, 1000, 1000),
            id="nor do cards kept down while all-in",
        ),
    ],
)
def test_replay_and_pokerkit_agree(story, changes, stacks):
    *_, end = HandHistory.loads(written(story, **changes))
    assert replayed(story, **changes) == tuple(end.stacks) == stacks


def test_with_no_blinds_the_smallest_bet_is_the_minimum():
    with pytest.raises(Unplayable, match="the smallest bet or raise is to 100"):
        replayed(f"{UNSEEN}, p1 cbr 99", **ANTES_ALONE)
