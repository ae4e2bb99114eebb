"""What the coach says of each hand, beyond its figures, is what the rules make of it."""

from shared.model.betting import Move
from shared.model.cards import Category
from shared.model.practice import BYSTANDER, LEARNER, RIVAL, Lesson, Tip
from tests.practice.learner import scenes


def line(scene, player):
    return next(each for each in scene.seat.table.seats if each.player == player)


def winners(scene):
    return [win.player for win in scene.ending.result.wins]


def fined(scene):
    return {(fine.player, fine.for_lying) for fine in scene.ending.result.fines}


def test_the_learner_deals_and_the_computers_post_the_blinds():
    (scene,) = scenes(Lesson.POKER, Tip.BLINDS)
    assert scene.seat.line.button
    assert [line(scene, player).bet for player in (RIVAL, BYSTANDER)] == [50, 100]
    assert scene.seat.table.pot == 3 * scene.ante + 150


def test_the_flop_is_free_and_the_turn_is_not():
    assert not any(scene.seat.table.turn.options.to_call for scene in scenes(Lesson.POKER, Tip.FLOP))
    for scene in scenes(Lesson.POKER, Tip.TURN):
        assert line(scene, RIVAL).last.move is Move.BET
        assert sum(card[1] == "s" for card in scene.seat.real.cards + scene.seat.table.board) == 4


def test_the_river_makes_a_flush_that_wins():
    for scene in scenes(Lesson.POKER, Tip.RIVER):
        assert scene.seat.real.name.category is Category.FLUSH
        assert sorted(scene.pointed_at) == ["4s", "8s", "As", "Js", "Ks"]
        assert not scene.seat.table.turn.options.to_call
    assert all(winners(scene) == [LEARNER] for scene in scenes(Lesson.POKER, Tip.BEST_HAND))


def test_a_fold_costs_what_was_put_in():
    for scene in scenes(Lesson.POKER, Tip.FOLDED):
        assert LEARNER not in [hand.player for hand in scene.ending.result.shown]
        assert scene.ending.result.bankrolls[LEARNER] == scene.seat.line.chips
    assert max(scene.ending.gain for scene in scenes(Lesson.POKER, Tip.FOLDED)) == -150


def test_only_an_all_in_wins_without_a_showdown():
    for scene in scenes(Lesson.POKER, Tip.UNCONTESTED):
        (total,) = (each.deed.total for each in scene.last_round if each.player == LEARNER)
        assert total == scene.seat.line.bet + scene.seat.line.chips


def test_the_truth_loses_a_modest_lie_wins_and_a_big_one_is_caught():
    (truth,), (stood,) = scenes(Lesson.LYING, Tip.TOLD_THE_TRUTH), scenes(Lesson.LYING, Tip.LIE_STOOD)
    assert (winners(truth), fined(truth), truth.ending.gain) == ([RIVAL], set(), -450)
    assert (winners(stood), fined(stood), stood.ending.gain) == ([LEARNER], set(), 450)
    for caught in scenes(Lesson.LYING, Tip.CAUGHT):
        assert (winners(caught), fined(caught)) == ([RIVAL], {(LEARNER, True)})
        assert caught.seat.line.odds < stood.seat.line.odds


def test_the_rare_hand_is_the_lie_and_the_duplicate_is_real():
    (scene,) = scenes(Lesson.ACCUSING, Tip.MAY_ACCUSE)
    assert scene.pointed_at == ("As",)
    assert line(scene, RIVAL).odds < 0.02 < 0.2 < line(scene, BYSTANDER).odds

    (passed,), (right,), (wrong,), (both,) = (
        scenes(Lesson.ACCUSING, tip)
        for tip in (Tip.PASSED, Tip.ACCUSED_THE_LIAR, Tip.ACCUSED_THE_HONEST, Tip.ACCUSED_BOTH)
    )
    assert (winners(passed), fined(passed)) == ([RIVAL], set())
    assert passed.ending.rival.cards != line(scene, RIVAL).shown.cards
    assert (winners(right), fined(right)) == ([LEARNER], {(RIVAL, True)})
    assert (winners(wrong), fined(wrong)) == ([RIVAL], {(LEARNER, False)})
    assert fined(both) == fined(right) | fined(wrong)


def test_a_wrong_accusation_costs_more_than_passing_even_beside_a_right_one():
    best_first = (Tip.ACCUSED_THE_LIAR, Tip.PASSED, Tip.ACCUSED_BOTH, Tip.ACCUSED_THE_HONEST)
    right, passed, both, wrong = (scenes(Lesson.ACCUSING, tip)[0].ending.gain for tip in best_first)
    assert right > 0 > passed > -5000 > both > wrong
