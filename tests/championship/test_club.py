"""What a game adds to its club's record (K1 to K3)."""

from unittest.mock import patch

from engine_service.rules import club
from engine_service.rules.club import ClubRecord, Showdowns
from shared.model.club import Feat, PastSeason, Rivalry
from shared.model.commands import GuessLiar
from shared.model.game import Skill
from shared.model.views import Standing
from tests.championship.scenes import JACKS, accuse, finish, reveal, showdown
from tests.robots import seasons
from tests.simulation.driver import ANN, BOB, CAT, DAN

EVERYONE = (ANN, BOB, CAT, DAN)


def after(*games, showdowns=None, known=EVERYONE):
    record = ClubRecord()
    for order in games:
        standings = [Standing(place, player, 0) for place, player in enumerate(order, start=1)]
        record = club.with_game(record, standings, showdowns or Showdowns(), known)
    return record


def counted(match):
    showdowns = Showdowns()
    showdowns.count(event for outcome in match.log for event in outcome.events)
    return club.view(after([ANN, BOB, CAT], showdowns=showdowns), ANN, None)


def test_k1_places_give_champions_ratings_and_a_record_against_each_friend():
    view = club.view(after([ANN, BOB, CAT], [BOB, ANN], [ANN, CAT, BOB]), BOB, None)
    assert (view.games, view.champions) == (3, (ANN, BOB, ANN))
    assert [(each.player, each.games, each.wins) for each in view.members] == [
        (ANN, 3, 2),
        (BOB, 3, 1),
        (CAT, 2, 0),
    ]
    assert view.members[0].rating > 1000
    assert view.rivalries == (Rivalry(ANN, 1, 2), Rivalry(CAT, 1, 1))


def test_k2_computers_change_nothing():
    assert after([-1, ANN, -2, -3, BOB]) == after([ANN, BOB])
    assert after([ANN, -1, -2]) == ClubRecord()


def test_k1_the_best_liar_and_detective_come_from_lies_accusations_and_guesses():
    match = showdown()
    reveal(match, {BOB: JACKS, CAT: "Js Jc"})
    match.do(DAN, GuessLiar(1, 1, BOB))
    finish(match, {ANN: accuse(CAT), BOB: accuse(ANN)})
    view = counted(match)
    assert (view.best_liar, view.best_detective) == (Feat(BOB, 1), Feat(ANN, 3))
    assert DAN not in [each.player for each in view.members]


def test_k2_a_lie_to_computers_and_a_guess_about_one_do_not_count():
    match = showdown(2)
    reveal(match, {BOB: JACKS})
    match.do(DAN, GuessLiar(1, 1, BOB))
    finish(match)
    assert (counted(match).best_liar, counted(match).best_detective) == (Feat(BOB, 1), Feat(DAN, 3))

    def as_if_a_computer(player):
        return lambda each: each == player

    for computer, detective in {ANN: Feat(DAN, 3), BOB: None}.items():
        with patch.object(club, "is_robot", as_if_a_computer(computer)):
            assert (counted(match).best_liar, counted(match).best_detective) == (None, detective)


def test_k3_a_new_season_remembers_only_the_best_and_an_erasure_leaves_no_trace():
    record = after([ANN, BOB, CAT], [ANN, CAT])
    assert club.next_season(record) == ClubRecord(2, past_seasons=(PastSeason(1, 2, ANN),))
    assert club.without(club.next_season(record), ANN).people == set()
    erased = club.without(record, ANN)
    assert (erased.people, erased.champions) == ({BOB, CAT}, ())
    assert all(ANN not in each.ahead_of for each in club.without(after([BOB, ANN]), ANN).members.values())
    assert after([ANN, BOB, CAT], known=(BOB, CAT)).champions == ()


def test_in_a_slice_of_a_season_the_ratings_put_the_skills_in_order():
    ratings = seasons.season(seed=1, games=6).ratings
    assert sorted(Skill, key=ratings.get) == list(Skill)
