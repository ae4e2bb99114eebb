"""A game that comes out of a backup, when its players have seen what came after."""

from copy import deepcopy
from dataclasses import replace

import pytest

from engine_service.rules import game as rules
from engine_service.rules.dice import sha256
from engine_service.rules.events import HandDealt
from shared.model.commands import AddRobots, AddWord, Begin, CancelGame
from shared.model.game import Format
from shared.model.notices import DecksSealed, HandVoided, Restored
from shared.model.record import Record
from shared.model.views import Phase
from shared.type_adapters import adapter
from tests.championship.scenes import JACKS, lobby, reveal, showdown
from tests.live import second_checker
from tests.simulation import archive
from tests.simulation.driver import ANN, BOB, CAT, GM, Match

in_every_format = pytest.mark.parametrize("game_format", Format)


def playing(game_format):
    match = Match(game_format)
    match.do(GM, AddRobots(4))
    begin(match)
    match.wait_for(lambda: len(match.events(HandDealt)) == 2)
    return match


def begin(match):
    match.do(GM, Begin())
    if match.game.format is Format.HOME:
        match.do(GM, Begin())


def next_deals(match, count=3):
    dealt = len(match.events(HandDealt))
    match.wait_for(lambda: len(match.events(HandDealt)) == dealt + count)
    return [each.deal for each in match.events(HandDealt)[dealt:]]


def cards_of(deals):
    return {*(each.shared for each in deals if each.shared), *(each.own for each in deals)}


@in_every_format
def test_the_running_hand_is_void_and_no_deal_that_was_seen_comes_again(game_format):
    match = playing(game_format)
    running, stacks = match.table.hand, match.events(HandDealt)[-1].stacks
    players = match.state.tables[match.table.id].play.players
    seen = next_deals(deepcopy(match))

    match.restore()

    assert [(each.gm, each.hand) for each in match.news(HandVoided)] == [(None, running)]
    assert tuple(match.chips(*players)) == stacks
    assert cards_of(next_deals(match)).isdisjoint(cards_of(seen))


@in_every_format
def test_a_lobby_may_have_begun_since_so_it_is_stirred_too(game_format):
    match = Match(game_format)
    match.do(GM, AddRobots(4))
    lost = deepcopy(match)
    match.restore()
    begin(lost)
    begin(match)
    assert cards_of(next_deals(match)).isdisjoint(cards_of(next_deals(lost)))


@in_every_format
def test_the_record_passes_both_checkers_and_holds_the_line_whose_hash_was_announced(game_format):
    match = playing(game_format)
    match.restore("fresh")
    next_deals(match)
    match.do(GM, CancelGame())
    record = archive.published(match)

    assert archive.mismatches(record) == []
    assert second_checker.accepts(adapter(Record).dump_python(record, mode="json"))
    assert "restore fresh" in [getattr(entry, "line", None) for entry in record.log]
    assert match.news(Restored)[0].commitment == sha256("restore fresh")


def test_the_entropy_is_secret_since_the_seed_may_have_been_published():
    match = lobby(2)
    match.restore("5ec2e7")
    assert len(match.news(Restored)) == len(match.news(Restored, to=ANN)) == 1
    assert "5ec2e7" not in repr([match.log[-1].notices, match.game])
    assert match.state.game.dice.salt not in repr([match.log[-1].notices, match.game])


def test_everyone_may_give_a_word_again_so_that_the_server_cannot_choose_the_deal():
    match = lobby(2)
    match.do(ANN, AddWord("before"))
    match.restore()
    salt = match.state.game.dice.salt
    match.do(ANN, AddWord("after"))
    assert match.state.game.dice.salt != salt


def test_a_showdown_whose_verdict_has_been_seen_is_not_judged_again():
    match = showdown()
    reveal(match, {CAT: JACKS})
    assert match.table.phase is Phase.ACCUSING
    match.restore()
    assert match.chips(ANN, BOB, CAT) == [10_000] * 3


def test_f2_the_forum_gives_up_its_sealed_decks_and_their_password():
    match = playing(Format.FORUM)
    lost = deepcopy(match)
    lost.do(GM, CancelGame())
    published = archive.published(lost).password

    match.restore()

    assert [(each.first, each.last) for each in match.news(DecksSealed)] == [(1, 200), (201, 400)]
    next_deals(match, 1)
    assert match.table.hand == 201
    password = rules.sealed_list(match.state, 201)[1]
    assert password != published
    match.do(GM, CancelGame())
    record = archive.published(match)
    assert (record.password, record.later_passwords) == (published, (password,))
    assert "later passwords" in archive.mismatches(replace(record, later_passwords=(published,)))[0]


def test_f3_numbers_that_were_being_picked_are_picked_again_from_a_new_deck():
    match = lobby(3, Format.FORUM)
    match.do(GM, Begin())
    match.wait_for(lambda: match.table.phase is Phase.PICKING)
    match.restore()
    match.wait_for(lambda: match.table.hand)
    assert (match.table.hand, match.table.phase) == (201, Phase.PICKING_BOARD)
