"""What is published after a tournament: the record (P12, F2), and the hands in PHH."""

from dataclasses import replace
from functools import cache

import pytest
from pokerkit import HandHistory

from engine_service.rules.events import HandDealt
from engine_service.rules.tournament import decks, phh
from shared.model.cards import DECK
from shared.model.commands import (
    AddRobots,
    Begin,
    StartRace,
)
from shared.model.game import Format
from shared.model.notices import (
    HandOver,
)
from shared.model.record import RecordedDeal, RecordedList
from shared.model.tournament import TournamentStage
from tests.championship.scenes import (
    lobby,
)
from tests.simulation import archive
from tests.simulation.driver import GM
from tests.tournament.scenes import in_both


@cache
def played(game_format):
    """By computer players, to the end."""
    match = lobby(
        0,
        game_format,
        **({"half_time": 8, "level_time": 2} if game_format is Format.HOME else {"level_hands": 3}),
    )
    match.do(GM, AddRobots(10))
    match.do(GM, Begin())
    while game_format is Format.HOME and match.state.game.stage is TournamentStage.DRAWN:
        match.do(GM, Begin())
        match.wait_for(lambda: match.state.game.stage is not TournamentStage.PLAYING)
    if game_format is Format.HOME:
        match.do(GM, match.do(GM, StartRace()).yes)
    match.wait_for(lambda: match.over)
    return match


def forgeries(hand):
    """With each card, and each number, in turn exchanged for another."""

    def others(text):
        items = text.split()
        for index, item in enumerate(items):
            other = str(int(item) % 52 + 1) if item.isdigit() else DECK[DECK.index(item) - 1]
            yield " ".join([*items[:index], other, *items[index + 1 :]])

    for name in ("board", "board_numbers"):
        yield from (replace(hand, **{name: text}) for text in others(getattr(hand, name) or ""))
    for name in ("cards", "numbers"):
        for player, held in (own := getattr(hand, name) or {}).items():
            yield from (replace(hand, **{name: own | {player: text}}) for text in others(held))


def with_entry(record, index, entry):
    return replace(record, log=(*record.log[:index], entry, *record.log[index + 1 :]))


@in_both
def test_p12_f2_any_one_card_or_number_that_is_changed_is_named(game_format):
    record = archive.published(played(game_format))
    assert archive.mismatches(record) == []
    hand = record.log[-1]
    found = [archive.mismatches(with_entry(record, len(record.log) - 1, each))[0] for each in forgeries(hand)]
    assert len(found) >= 9
    assert all(each.startswith((f"hand {hand.deck}:", f"hand {hand.deck},")) for each in found)


@in_both
@pytest.mark.parametrize(("field", "named"), [("commitment", "the seed"), ("password", "the password")])
def test_p12_f2_a_changed_commitment_or_password_is_named(game_format, field, named):
    (found,) = archive.mismatches(replace(archive.published(played(game_format)), **{field: "0" * 32}))
    assert found.startswith(named)


def test_f2_a_changed_hash_or_list_is_named():
    record = archive.published(played(Format.FORUM))
    index, sealed = next(each for each in enumerate(record.log) if isinstance(each[1], RecordedList))
    stacked = decks.listing(decks.read_listing(sealed.archive) | {200: DECK})
    for changes, named in (
        ({"sha256": "0" * 64}, "the list of decks 1 to 200: its SHA-256"),
        ({"archive": stacked}, "the list of decks 1 to 200: its SHA-256"),
        ({"archive": stacked, "sha256": decks.fingerprint(stacked)}, "deck 200"),
    ):
        assert archive.mismatches(with_entry(record, index, replace(sealed, **changes)))[0].startswith(named)


def test_f2_a_list_that_is_damaged_or_short_is_named():
    record = archive.published(played(Format.FORUM))
    index, sealed = next(each for each in enumerate(record.log) if isinstance(each[1], RecordedList))
    short = decks.listing({n: deck for n, deck in decks.read_listing(sealed.archive).items() if n < 200})
    for text, named in (("a letter", "there is no deck"), (short, "it holds decks 1 to 199")):
        forged = replace(sealed, archive=text, sha256=decks.fingerprint(text))
        found = archive.mismatches(with_entry(record, index, forged))[0]
        assert found.startswith(f"the list of decks 1 to 200: {named}")


@in_both
def test_p12_f2_a_hand_that_is_left_out_repeated_or_cut_short_is_named(game_format):
    record = archive.published(played(game_format))
    *before, hand = record.log
    again = "used twice" if game_format is Format.FORUM else "it is missing"
    for ending, named in (
        ([], f"the end: the record says that it has {record.hands} hands"),
        ([hand, hand], again),
        ([replace(hand, players=hand.players[1:])], "its players are not those who have cards"),
        ([replace(hand, board=hand.board[:-3])], "board: the record has 4 cards"),
    ):
        assert named in archive.mismatches(replace(record, log=(*before, *ending)))[0]


def test_p12_numbers_cannot_excuse_the_cards_of_a_home_game():
    match = played(Format.HOME)
    record = archive.published(match)
    hand = record.log[-1]
    deck = decks.shuffle(match.state.game.dice, hand.deck)
    numbers = {player: f"{20 + 2 * n} {21 + 2 * n}" for n, player in enumerate(hand.players)}
    cards = {player: " ".join(deck[int(n) - 1] for n in text.split()) for player, text in numbers.items()}
    forged = RecordedDeal(hand.deck, hand.players, cards, " ".join(deck[:5]), numbers, "1 2 3 4 5")
    assert "picked by number" in archive.mismatches(with_entry(record, len(record.log) - 1, forged))[0]


@in_both
def test_pokerkit_plays_a_whole_games_hands_to_the_same_stacks(game_format):
    match = played(game_format)
    results = {result.hand: result for result in match.news(HandOver)}
    deals = {deal.hand: deal for deal in match.events(HandDealt)}
    loaded, compared = list(HandHistory.loads_all(phh.write_journal("", {}, match.events(object)))), 0
    assert [history.hand for history in loaded] == sorted(results)
    for history in loaded:
        deal, result = deals[history.hand], results[history.hand]
        assert history.finishing_stacks == [result.bankrolls[player] for player in deal.players]
        if not any(stack < blind for stack, blind in zip(deal.stacks, deal.stakes.blinds, strict=True)):  # P3
            *_, end = history
            odd_chips = len(result.wins) - 1  # P5, P6
            assert not end.status
            assert end.stacks == pytest.approx(history.finishing_stacks, rel=0, abs=odd_chips)
            compared += 1
    assert compared > 0.8 * len(loaded) > 15
