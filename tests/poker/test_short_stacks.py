from tests.poker.table import Table


def test_p3_the_others_owe_the_full_big_blind_and_a_short_one_is_never_asked_to_bet():
    table = Table(blinds=(10, 20), ann=500, bob=7, cat=500)
    assert table.options.to_call == 20
    table.play("cat calls, ann calls")
    for _ in "flop", "turn", "river":
        table.play("ann checks, cat checks")
    assert table.turn is None
    assert table.pots == [(21, "ann bob cat"), (26, "ann cat")]


def test_p3_a_raise_over_a_short_big_blind_is_measured_from_the_full_one():
    assert Table(blinds=(10, 20), ann=500, bob=7, cat=500).options.raise_to == (40, 500)


def test_p3_the_ante_is_paid_before_the_blind():
    table = Table(ante=10, ann=1000, bob=30, cat=1000)
    assert table.hand.betting.bets == (50, 20, 0)


def test_p3_a_player_who_cannot_cover_the_ante_stays_in_for_what_they_have():
    table = Table(ante=10, ann=110, bob=110, cat=4).play("ann calls")
    assert table.showdown(ann="Ks Kh", bob="Qs Qh", cat="As Ah") == {"ann": 212, "cat": 12}


def test_p3_a_player_who_cannot_cover_a_call_puts_in_what_they_have():
    table = Table(ann=250, bob=1000, cat=1000).play("cat raises to 600")
    assert table.options.to_call == 200
    assert table.play("ann calls, bob folds").pots == [(600, "ann cat")]


def test_p3_blinds_that_put_both_players_all_in_leave_nobody_a_turn():
    table = Table(ann=80, button=30)
    assert (table.turn, table.pots, table.stacks) == (None, [(60, "ann button")], {"ann": 50, "button": 0})


def test_c2_the_ante_does_not_count_towards_a_call():
    assert Table(ante=10, ann=1000, bob=1000, cat=1000).options.to_call == 100
