import asyncio
import time

from sqlalchemy import select

from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.room import turns
from engine_service.service.games import StoredGame
from engine_service.store import receipts, schema
from shared.model import commands
from shared.model.answers import ConfirmMove, Done, Played, SeatShown
from shared.model.betting import Move
from shared.model.commands import Act
from shared.model.game import Format, PauseReason
from shared.model.notices import ClocksStopped
from shared.model.refusals import Code
from shared.model.wire import Person, Request, Venue
from tests.engine.house import ANN, BEN, CAT

ELSEWHERE = Venue(-100999)


async def test_a_repeat_gets_the_first_answer_and_does_nothing(house):
    await house.deal()
    actor = await house.actor()
    answers = await asyncio.gather(*(house.ask(actor, Act(Move.RAISE, 300), name="once") for _ in range(5)))
    assert isinstance(answers[0], Played)
    assert set(answers) == {answers[0]}
    assert (await house.table()).pot == 450 + 150 + 300


async def test_a_refused_command_stays_refused_when_it_comes_again_in_turn(house):
    await house.deal()
    actor = await house.actor()
    early = next(each for each in (ANN, BEN, CAT) if each != actor)
    assert (await house.ask(early, Act(Move.FOLD), name="early")).code is Code.NOT_YOUR_TURN
    while (actor := await house.actor()) != early:
        await house.ask(actor, Act(Move.CALL))
    assert (await house.ask(early, Act(Move.FOLD), name="early")).code is Code.NOT_YOUR_TURN
    assert await house.actor() == early


async def test_receipts_last_48_hours(house):
    await house.ask(ANN, commands.Join())
    for hours, kept in ((47.9, 1), (48.1, 0)):
        async with house.engine.games.transaction() as tx:
            await receipts.expire(tx.sql, time.time() + hours * 3600)
        assert len(await house.sql(select(schema.receipts))) == kept


async def test_of_many_commands_for_one_turn_exactly_one_wins(house):
    await house.deal()
    actor, stand = await house.actor(), (await house.table()).turn.stand
    answers = await asyncio.gather(*(house.ask(actor, Act(Move.RAISE, 200 + n, stand)) for n in range(20)))
    assert sum(isinstance(answer, Played) for answer in answers) == 1
    assert await house.problems() == []


async def test_a_venue_has_one_open_game_and_each_topic_is_a_venue(house):
    blitz = commands.OpenGame(Format.BLITZ)
    answers = await asyncio.gather(house.ask(ANN, blitz), house.ask(BEN, blitz))
    assert sorted(getattr(answer, "code", "") for answer in answers) == ["", Code.GAME_EXISTS]
    assert await house.ask(ANN, blitz, venue=Venue(-100123, thread=42)) == Done()


async def test_a_game_is_closed_to_other_groups_and_to_strangers_in_private(house):
    game = await house.deal()
    stranger = Person(1, "Stranger", "en")
    assert (await house.ask(ANN, commands.ViewSeat(), venue=ELSEWHERE, game=game)).code is Code.NO_GAME
    assert (await house.ask(stranger, commands.ViewGame(), venue=None, game=game)).code is Code.NO_GAME
    assert (await house.ask(stranger, commands.Join(), venue=None, game=game)).code is Code.GROUP_ONLY
    assert (await house.ask(stranger, commands.ViewSeat())).code is Code.NOT_JOINED
    assert (await house.ask(ANN, commands.ViewSeat(), game=77)).code is Code.NO_GAME


async def test_a_command_in_private_goes_to_the_callers_game_and_is_never_guessed(house):
    await house.deal()
    await house.deal([ANN, Person(1, "Other", "en")], ELSEWHERE)
    assert isinstance(await house.ask(BEN, commands.ViewSeat(), venue=None), SeatShown)
    assert (await house.ask(ANN, commands.Quit(), venue=None)).code is Code.WHICH_GAME
    assert (await house.ask(ANN, Act(Move.FOLD), venue=None)).code is Code.WHICH_GAME


async def test_a_broken_invariant_rolls_back_stops_that_game_alone_and_tells_its_gm(house, monkeypatch):
    other = await house.deal(venue=ELSEWHERE)
    game = await house.deal()
    before, actor = await house.table(game), await house.actor(game)

    def broken(*_):
        raise BrokenInvariant("on purpose")

    with monkeypatch.context() as patched:
        patched.setattr(turns, "proceed", broken)
        assert (await house.ask(actor, Act(Move.CALL))).code is Code.GAME_FAULT

    after = await house.table(game)
    assert (after.paused, after.pot, after.turn) == (True, before.pot, before.turn)
    news = [each.notice.news for each in (await house.client.outbox(game)).notices]
    assert ClocksStopped(PauseReason.FAULT, gms=(1,), quiet=None) in news
    assert not (await house.table(other)).paused
    await house.ask(ANN, commands.Resume())
    assert isinstance(await house.ask(actor, Act(Move.CALL)), Played)


async def test_an_outsiders_move_is_refused_without_loading_the_whole_game(house, monkeypatch):
    await house.deal()
    monkeypatch.delattr(StoredGame, "whole")
    assert (await house.ask(Person(1, "Nobody", "en"), commands.Act(Move.FOLD))).code is Code.NOT_JOINED


async def test_only_telegrams_dates_are_taken_for_whole_seconds(house):
    await house.deal()
    call = Act(Move.CALL, sent_at=await house.client.now())
    assert isinstance(await house.ask(actor := await house.actor(), call), ConfirmMove)
    assert isinstance((await house.client.command(Request("1", actor, call, front_end="web"))).answer, Played)
