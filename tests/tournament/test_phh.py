import tomllib
from collections import Counter
from dataclasses import replace

import pytest
from pokerkit import HandHistory

from engine_service.rules.poker.blinds import standard
from engine_service.rules.poker.hand import Deal
from engine_service.rules.poker.limits import Limit, RaiseRule
from engine_service.rules.tournament.phh import Header, PhhHand, write_hand, write_hands
from liarpoker.replay import phh, toml_pieces
from liarpoker.replay.play import play
from shared.model.betting import Move, PlayedMove
from tests.replay.known_differences import known_difference
from tests.tournament.recorded_hands import random_hand

HEADS_UP = PhhHand(
    names=("Ann", "Bob"),
    seats=(7, 2),
    stacks=(300, 1000),
    stakes=standard((0, 0), 10, 20),
    limit=Limit(20, RaiseRule.LAST_RAISE, min_pot_percent=50),
    deal=Deal((("As", "Ah"), ("Ks", "Kh")), ("2c", "7d", "9h", "Js", "3c")),
    deeds=(
        PlayedMove(Move.CALL, 20),
        PlayedMove(Move.CHECK, 20),
        PlayedMove(Move.BET, 280),
        PlayedMove(Move.CALL, 280),
    ),
    shown=(0, 1),
    header=Header(event="Forum", hand=17, level=1, table=2, started=1_700_000_000.5),
)


def test_a_hand_as_it_is_written():
    assert write_hand(HEADS_UP).splitlines() == [
        'variant = "NT"',
        "ante_trimming_status = true",
        "antes = [0, 0]",
        "blinds_or_straddles = [10, 20]",
        "min_bet = 20",
        "_min_pot_percent = 50",
        "starting_stacks = [300, 1000]",
        'actions = ["d dh p1 AsAh", "d dh p2 KsKh", "p2 cc", "p1 cc", "d db 2c7d9h", "p1 cbr 280", "p2 cc", '
        '"p1 sm AsAh", "p2 sm KsKh", "d db Js", "d db 3c"]',
        "finishing_stacks = [600, 700]",
        'players = ["Ann", "Bob"]',
        "seats = [7, 2]",
        'event = "Forum"',
        "hand = 17",
        "level = 1",
        "table = 2",
        "year = 2023",
        "month = 11",
        "day = 14",
        "time = 22:13:20",
        'time_zone = "UTC"',
    ]


@pytest.mark.parametrize(
    "name", ['"]\nmin_bet = 1 #', "007", "a\\b'''", "\x00\x1b\x7f\r\u2028", "علي 😀", ""]
)
def test_a_name_stays_text(name):
    text = write_hand(replace(HEADS_UP, names=(name, "Bob"), header=Header(event=name)))
    assert HandHistory.loads(text).players == [name, "Bob"]
    assert tomllib.loads(text)["event"] == name


def test_an_unfinished_hand_is_not_written():
    with pytest.raises(ValueError, match="not over"):
        write_hand(replace(HEADS_UP, deeds=HEADS_UP.deeds[:-1]))


@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
def test_replay_and_pokerkit_load_random_hands_and_reach_the_same_stacks():
    hands = 300
    records, played = zip(*map(random_hand, range(hands)), strict=True)
    text = write_hands(records)
    compared = Counter()
    for record, hand, (_, fields), theirs in zip(
        records, played, toml_pieces.hands(text), HandHistory.loads_all(text), strict=True
    ):
        ours = phh.parse(fields)
        assert (ours.stakes, ours.limit, play(ours)) == (record.stakes, record.limit, ours.recorded_stacks)
        if not known_difference(hand):
            *_, end = theirs
            assert (end.status, end.stacks) == (False, theirs.finishing_stacks), write_hand(record)
            compared.update(
                hands=1,
                heads_up=len(record.stacks) == 2,
                dead_small_blind=not record.stakes.blinds[1],
                side_pot=len(hand.pots) > 1,
                half_pot=any(deed.move is Move.BET for deed in record.deeds)
                and record.limit.min_pot_percent > 0,
                muck=any(action.endswith("sm") for action in theirs.actions),
            )
    assert compared["hands"] > 0.8 * hands
    assert min(compared.values()) >= 10, compared
