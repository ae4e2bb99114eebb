"""Twin games differ only in Ann's secrets. Nobody else may be able to tell them apart."""

from dataclasses import dataclass

import pytest

from tests.chat.people import accuse, begin, bet_round, gather, lie, next_to_act
from tests.chat.server import ChatServer

ANN = 1005


@dataclass
class World:
    sent_to_others: dict
    """By moment, every Bot API call so far that was not for Ann, chat by chat."""
    log: list


def sent_to(server, *readers):
    calls = server.api("/traffic?after=0")["calls"]
    return {
        reader.id: [
            (call["method"], call["status"], call["params"] | {"callback_query_id": None})
            for call in calls
            if call["chat"] == reader.id
        ]
        for reader in readers
    }


def play(folder, *, holds, ann_accuses, to_the_close=False, guess="🤥 Ann"):
    """Ann always shows A♠ A♥. Dan never opened the private chat, folds and guesses. A computer plays too."""
    with ChatServer(folder, fixed_cards=f"{ANN}:{holds}") as server:
        group, ann, ben, cat, dan = gather(server, "Ann", "Ben", "Cat", "Dan", strangers=["Dan"])
        assert ann.id == ANN
        moments = {}

        def look(moment):
            moments[moment] = sent_to(server, group, ben, cat, dan)

        begin([ann, ben, cat, dan], robots=1)
        server.skip()
        dan.press("My cards", group)
        dan.type("/away")
        while not ann.sees("Show my real cards"):
            next_to_act([ann, ben, cat]).check_or_call() if betting(server) else None
        look("hidden cards")

        if holds == "As Ah":
            ann.press("Show my real cards")
        else:
            lie(ann, "As Ah")
        ben.press("My cards", group)
        look("a choice")

        ben.press("Show my real cards")
        cat.press("Show my real cards")
        server.skip_until(lambda: ben.sees("Pass"))
        look("the reveal")

        assert "Your guess" in dan.press(guess, group)

        accuse(ann, ben) if ann_accuses else ann.press("Pass")
        ben.press("Pass")
        cat.ask("/standings", cat.private)
        look("a pending answer")
        log = list(server.log)
        assert log

        cat.press("Pass")
        server.skip_until(lambda: "🏆" in group.text)
        look("the verdict")
        if to_the_close:
            for chat in (group, ben.private):
                for question in ("/history", "/history 1", "/stats Ann", "/standings", "/club"):
                    ben.ask(question, chat)
            look("questions")
            ann.confirm("/endtable")
            server.skip_until(lambda: "Day 2" in group.text)
            ben.ask("/history 1", ben.private)
            ben.ask("/stats Ann", ben.private)
            look("the close")
        return World(moments, log)


def betting(server):
    """Lets the computer think, and says whether a person is then to act."""
    while (turn := server.engine("/games/1/tables/1")["turn"]) and turn["player"] < 0:
        server.skip()
    return turn is not None


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return play(tmp_path_factory.mktemp("honest"), holds="As Ah", ann_accuses=False, to_the_close=True)


def test_hidden_cards_and_a_lie_that_stands_leak_to_no_chat_and_no_log_until_the_day_closes(honest, tmp_path):
    liar = play(tmp_path, holds="7c 2d", ann_accuses=False, to_the_close=True)
    group, ben, *_ = map(str, liar.sent_to_others.pop("the close").values())
    assert "but had 7♣ 2♦" in group
    assert "Dan · 3 points" in group
    assert "Dan · -1 point" in str(honest.sent_to_others["the close"])
    assert "Ann lied, and really had <b>7♣ 2♦" in ben
    assert "Known to have lied in 1 of 1" in ben
    assert "Known to have lied in 0 of 1" in str(honest.sent_to_others["the close"])
    assert "Ann shows <b>A♠ A♥" in str(liar.sent_to_others["the verdict"])
    assert liar.sent_to_others | {"the close": None} == honest.sent_to_others | {"the close": None}
    assert liar.log == honest.log


def test_a_pending_accusation_leaks_to_no_chat_and_no_log_until_the_verdict(honest, tmp_path):
    accuser = play(tmp_path, holds="As Ah", ann_accuses=True)
    assert accuser.sent_to_others["a pending answer"] == honest.sent_to_others["a pending answer"]
    assert accuser.log == honest.log
    assert accuser.sent_to_others["the verdict"] != honest.sent_to_others["the verdict"]


def test_a_guess_leaks_to_no_other_chat_and_no_log_until_accusations_close(honest, tmp_path):
    other = play(tmp_path, holds="As Ah", ann_accuses=False, guess="😇 All true")
    seen, seen_in_twin = (list(each.sent_to_others["a pending answer"].values()) for each in (other, honest))
    assert [chat == in_twin for chat, in_twin in zip(seen, seen_in_twin, strict=True)] == [
        True,
        True,
        True,
        False,
    ]
    assert other.log == honest.log
    assert "all true ×1" in str(other.sent_to_others["the verdict"])


def play_draw(folder, *, holds, busy):
    """A busy Ann queues a move and takes it back, prepares a lie, and dithers over her exchange."""
    with ChatServer(folder, fixed_cards=f"{ANN}:{holds}") as server:
        group, ann, ben = gather(server, "Ann", "Ben")
        begin([ann, ben], "championship")
        ann.type("/gmtable now draw")
        for person in (ann, ben):
            person.press("Sit down", group)
        if next_to_act([ann, ben]) is ann:
            ann.check_or_call()
        if busy:
            ann.press("Queue check")
            ann.press("Queued")
            lie(ann, "As Ah Ad Kc Kd")
        bet_round([ann, ben])
        for card in ("2♣", "9♦", "9♦") if busy else ("Q♠",):
            ann.press(card if not ann.sees(f"✖{card}") else f"✖{card}")
        ann.press("Exchange 1 card")
        ben.press("Keep all my cards")
        assert "drew 1" in ben.panel
        return sent_to(server, group, ben)


def test_a_queued_move_a_prepared_lie_and_the_cards_exchanged_leak_to_no_chat(tmp_path):
    busy = play_draw(tmp_path / "busy", holds="2c 9d 4h 5h 6h", busy=True)
    assert busy == play_draw(tmp_path / "calm", holds="Qs Ks Kd Kh 3c", busy=False)
