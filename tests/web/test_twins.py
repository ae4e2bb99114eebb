"""Twin games differ in one of Ann's secrets. Every other page gets the same frames, at the same moments."""

import json
import time
from operator import itemgetter

import pytest

from shared import launches
from tests.chat.people import begin, gather
from tests.web.sockets import KEY, TableServer

ANN = 1005
ACES = ["As", "Ah"]


def play(folder, *, holds="As Ah", fidgets=False, accuses=False):
    """Ann always shows aces. Returns, for each moment, all that Ben, Cat and an onlooker had been sent."""
    with TableServer(folder, fixed_cards=f"{ANN}:{holds}") as server:
        _, *people, dan = gather(server, "Ann", "Ben", "Cat", "Dan")
        begin(people, jackpots_per_day=0)
        ann, ben, cat = pages = [server.open_page(person) for person in people]
        onlooker = server.open_page(
            dan, game=1, onlookers_pass=launches.onlookers_pass(KEY, 1, dan.id, time.time())
        )
        by_player, moments = {page.welcome["player"]: page for page in pages}, {}

        def table():
            return server.engine("/games/1/tables/1")

        def do(page, kind, **fields):
            answer = server.run(page.play(kind, **fields))
            assert answer["kind"] != "refusal", answer
            server.drain()

        def look(moment):
            for what in ("hands", "lies", "bankrolls"):
                server.run(ben.read(what))
            server.wait(2)
            # An answer and the update for the same move come by different connections, in either order.
            sent = (sorted(page.frames, key=itemgetter("kind")) for page in (ben, cat, onlooker))
            moments[moment] = json.dumps([[frame | {"id": None} for frame in frames] for frames in sent])

        server.skip_until(lambda: table() and table()["turn"])
        while turn := table()["turn"]:
            if fidgets and by_player[turn["player"]] is not ann:
                do(ann, "queue", stand=turn["stand"], move="check_fold")
                do(ann, "queue", stand=turn["stand"])
                do(ann, "compose", cards=["Kd", "Kc"])
                do(ann, "show", cards=["Kd", "Kc"], confirmed=True)
            do(by_player[turn["player"]], "act", move="call")
        look("the betting")

        do(ann, "show", cards=ACES, confirmed=True)
        look("her choice")
        for page in (ben, cat):
            do(page, "show")
        server.skip()
        look("the reveal")

        bens = next(line["seat"] for line in table()["seats"] if line["player"] == ben.welcome["player"])
        do(ann, "accuse", seats=[bens] if accuses else [], confirmed=True)
        do(ben, "accuse")
        look("a pending answer")
        do(cat, "accuse")
        look("the verdict")
        people[0].confirm("/nextday")
        look("the close")
        assert server.errors == []
        return moments


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return play(tmp_path_factory.mktemp("honest"))


def differing(one, other):
    return [moment for moment in one if one[moment] != other[moment]]


def test_hidden_cards_and_a_lie_that_stands_change_no_frame_until_the_lie_comes_out(honest, tmp_path):
    liar = play(tmp_path, holds="7c 2d")
    assert '"cards": ["Ah", "As"]' in liar["the reveal"]
    assert differing(liar, honest) == ["the close"]
    assert '"cards": ["7c", "2d"]' in liar["the close"]


def test_a_queued_move_and_a_prepared_lie_change_no_frame(honest, tmp_path):
    assert differing(play(tmp_path, fidgets=True), honest) == []


def test_an_accusation_changes_no_frame_until_the_verdict(honest, tmp_path):
    assert differing(play(tmp_path, accuses=True), honest) == ["the verdict", "the close"]
