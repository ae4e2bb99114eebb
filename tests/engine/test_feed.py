"""Each viewer's feed: what it tells, what it never tells, and how one catches up."""

import asyncio
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from itertools import pairwise
from uuid import uuid4

import aiohttp
import pytest
from sqlalchemy import event, select, update

from engine_service.service import tidying
from engine_service.store import database, log, schema
from liarpoker import backups
from shared.model import commands
from shared.model.betting import EarlyMove, Move
from shared.model.game import Format, Job, Status
from shared.model.notices import GameOver, GmSaid, HandOver, MoveMade
from shared.model.refusals import Code
from shared.model.units import HOUR
from shared.model.views import Phase
from shared.model.wire import Acknowledgement, ClockMove, Erasure, Presence, PromptShown, Request
from shared.type_adapters import adapter
from tests.engine.house import ANN, BEN, CAT, prepared, serving


async def first(house, player=None, after=None, game=1):
    async with aclosing(house.client.follow(game, player, after)) as feed:
        return await anext(feed)


def news(update, kind):
    return [each.news for each in update.notices if isinstance(each.news, kind)]


async def test_a_viewer_gets_a_snapshot_and_then_each_move_with_what_it_changed(house):
    await house.deal()
    async with aclosing(house.client.follow(1, 2)) as feed:
        snapshot = await anext(feed)
        seat = (await house.ask(BEN, commands.ViewSeat())).seat
        assert snapshot.snapshot
        assert snapshot.tables[1].own.at(snapshot.tables[1].public) == seat
        assert snapshot.names == {1: ANN.name, 2: BEN.name, 3: CAT.name}

        await house.ask(await house.actor(), commands.Act(Move.CALL))
        change = await anext(feed)
    assert [(each.player, each.action.move) for each in news(change, MoveMade)] == [
        (seat.table.turn.player, Move.CALL)
    ]
    assert (change.snapshot, change.game, change.names) == (False, None, {})
    assert change.tables[1].public == await house.table()


@pytest.mark.parametrize("viewer", [None, 0, 77])
async def test_someone_who_does_not_play_sees_the_table_and_no_cards(house, viewer):
    await house.deal()
    seen = (await first(house, viewer)).tables[1]
    assert (seen.public, seen.own) == (await house.table(), None)


async def test_a_cursor_brings_what_was_missed_whatever_the_bot_has_acknowledged(house):
    await house.deal()
    cursor = (await first(house, 1)).cursor
    for _ in range(2):
        await house.ask(await house.actor(), commands.Act(Move.FOLD))
    await house.client.acknowledge(1, Acknowledgement(2**62))
    await tidying.tidy(house.engine.games)
    update = await first(house, 1, cursor)
    assert not update.snapshot
    assert [type(each.news) for each in update.notices] == [MoveMade, MoveMade, HandOver]
    assert (await first(house, 1, update.cursor)).notices == ()


@pytest.mark.parametrize("cursor", ["999.0", "1.99"])
async def test_a_cursor_that_we_never_gave_brings_a_snapshot(house, cursor):
    await house.deal()
    assert (await first(house, 1, cursor)).snapshot


@pytest.mark.parametrize(
    ("query", "status"), [("1/feed?after=x", 422), ("1/feed?player=-1", 422), ("9/feed", 404)]
)
async def test_a_wrong_request_is_refused_before_the_stream_begins(house, query, status):
    await house.deal()
    async with aiohttp.request("GET", f"{house.url}/v1/games/{query}", headers=house.authorised) as response:
        assert response.status == status


async def chapters_in_the_log(house):
    return len(await house.sql(select(schema.notices.c.chapter).distinct()))


async def test_the_log_is_trimmed_but_never_past_the_bot_and_a_viewer_left_behind_starts_anew(house):
    await house.deal()
    cursors = []
    for number in range(2 * log.CHAPTERS_KEPT):
        if number % (log.CHAPTERS_KEPT + 1) == 0:
            cursors.append((await first(house)).cursor)
        await house.engine.handle(Request(uuid4().hex, ANN, commands.Announce(str(number)), game=1))
    waiting = (await house.client.outbox(1)).notices
    await tidying.tidy(house.engine.games)
    assert (await house.client.outbox(1)).notices == waiting

    await house.client.acknowledge(1, Acknowledgement(waiting[-1].seq))
    await tidying.tidy(house.engine.games)
    assert await chapters_in_the_log(house) == log.CHAPTERS_KEPT + 1
    too_old, recent = [await first(house, None, cursor) for cursor in cursors]
    assert (too_old.snapshot, too_old.notices) == (True, ())
    assert (recent.snapshot, len(recent.notices)) == (False, log.CHAPTERS_KEPT - 1)


async def test_a_feed_ends_with_its_game_whose_log_goes_an_hour_later(house):
    await house.deal()
    feed = house.client.follow(1)
    cursor = (await anext(feed)).cursor
    await house.do(ANN, commands.CancelGame())
    (last,) = [each async for each in feed]
    assert (last.game.status, len(news(last, GameOver)), last.tables) == (Status.CANCELLED, 1, {1: None})

    await house.client.acknowledge(1, Acknowledgement(2**62))
    await tidying.tidy(house.engine.games)
    assert news(await first(house, None, cursor), GameOver)
    await house.sql(update(schema.notices).values(at=schema.notices.c.at - HOUR))
    await tidying.tidy(house.engine.games)
    assert await chapters_in_the_log(house) == 0
    assert (await first(house, None, cursor)).snapshot

    await house.ask(ANN, commands.Export())
    assert list(await house.client.present(Presence())) == [1]


async def test_reading_waits_for_no_writer(house):
    await house.deal()
    async with house.engine.games.locked(1), asyncio.timeout(30):
        assert (await first(house, 1)).tables[1].public == await house.table()
        assert (await house.client.outbox(1)).seats


async def test_reading_never_ends_being_away(house):
    await house.deal()
    await house.do(CAT, commands.GoAway())
    for reading in (commands.ViewGame(), commands.ViewSeat()):
        await from_the_web(house, CAT, reading)
        seats = (await first(house, 3)).tables[1].public.seats
        assert [each.player for each in seats if each.away] == [3]


@pytest.mark.parametrize("redis_works", [True, False])
async def test_a_change_by_another_engine_is_pushed_too(house, settings, redis_works, monkeypatch):
    await house.deal()
    async with serving(settings) as other, aclosing(other.client.follow(1)) as feed:
        await anext(feed)
        if redis_works:
            monkeypatch.setattr(other.engine.feeds, "_stamps", lambda: asyncio.sleep(0, {}))
            await anext(other.client.follow(1))
        else:
            monkeypatch.setattr(house.engine.games.live, "patch", lambda *_: asyncio.sleep(0))
        await house.ask(ANN, commands.Announce("hello"))
        async for each in feed:
            if news(each, GmSaid):
                return
    pytest.fail("the feed ended")


async def test_an_erased_name_is_not_told_to_a_viewer_who_catches_up(house):
    await house.deal()
    async with aclosing(house.client.follow(1)) as staying:
        cursor = (await anext(staying)).cursor
        await house.ask(ANN, commands.Announce(f"well done, {BEN.name}"))
        await anext(staying)
        await house.client.erase(Erasure(BEN.telegram_id))
        later = await first(house, None, cursor)
    assert ([each.text for each in news(later, GmSaid)], later.names[2]) == (["well done, …"], "")


async def test_no_cursor_from_before_a_restore_fits_the_game_after_it(tmp_path, redis_url):
    settings = await prepared(tmp_path, redis_url)
    async with serving(settings) as house:
        await house.deal()
        await house.engine.backups.finish()
        await house.ask(ANN, commands.Announce("this is lost"))
        cursor = (await first(house)).cursor
    database.sqlite_file(settings.database).unlink()
    await backups.restore(settings, None, None)
    async with serving(settings) as house:
        assert (await first(house, None, cursor)).snapshot


@asynccontextmanager
async def watched(house, viewers):
    """Yields a function that returns what each viewer has been sent since it was last called."""
    sent = {viewer: [] for viewer in viewers}

    async def follow(viewer):
        async for each in house.engine.feeds.follow(1, viewer, None):
            sent[viewer] += [adapter(type(each)).dump_json(each)] if each else []

    async def since():
        async with aclosing(house.engine.feeds.follow(1, None, None)) as latecomer:
            await anext(latecomer)  # It is served after those who were waiting.
        return {viewer: [updates.pop(0) for _ in list(updates)] for viewer, updates in sent.items()}

    tasks = [asyncio.create_task(follow(viewer)) for viewer in viewers]
    await asyncio.sleep(0)
    yield since
    for task in tasks:
        task.cancel()


async def a_hand_as_fed(folder, redis_url, *, cards, scheming):
    """What Catriona and each other viewer got after each step. She shows aces, whatever she holds."""
    settings = await prepared(folder, redis_url, fixed_cards=f"{CAT.telegram_id}:{cards}")
    async with serving(settings) as house:
        await house.deal()
        steps, cat = [], (await house.reply(CAT, commands.ViewGame())).caller

        async def step(doing=None):
            await (doing or asyncio.sleep(0))
            sent = await since()
            steps.append((sent.pop(cat), sent))

        async def in_secret(command):
            await step(house.do(CAT, command) if scheming else None)

        async with watched(house, (None, 1, 2, 3)) as since:
            await step()
            while (table := await house.table()).phase is Phase.BETTING:
                await step(house.show_prompt())
                if await house.actor() != CAT:
                    stand = table.turn.stand
                    await in_secret(commands.QueueMove(stand, EarlyMove.FOLD))
                    await in_secret(commands.QueueMove(stand, None))
                    await in_secret(commands.Show(("Kc", "Kd")))
                await step(house.do(await house.actor(), commands.Act(Move.CALL)))
            await step(house.show_prompt())
            await step(house.do(CAT, commands.Show(("As", "Ad"))))
            for person in (ANN, BEN):
                await step(house.do(person, commands.Show()))
            await step(house.skip(10))
            await step(house.show_prompt())
            await in_secret(commands.Accuse())
            await step(house.skip(30))
            assert any(b"hand_over" in update for update in steps[-1][1][None])
            await step(house.do(ANN, commands.EndTable(confirmed=True)))
            await step(house.skip(10))
            await step(house.client.run_job(Job.CLOSE_DAY, 1))
        return steps


async def test_in_twin_games_that_differ_in_secrets_every_other_feed_is_the_same_until_the_close(
    tmp_path, redis_url
):
    honest = await a_hand_as_fed(tmp_path / "honest", redis_url, cards="As Ad", scheming=False)
    liar = await a_hand_as_fed(tmp_path / "liar", redis_url, cards="2c 7d", scheming=True)
    (_, close), (_, liars_close) = honest.pop(), liar.pop()
    assert [others for _, others in honest] == [others for _, others in liar]
    for updates, told in ((close[None], False), (liars_close[None], True)):
        assert b"lies_published" in b"".join(updates)
        assert (b'"real":{"cards":["2c","7d"]' in b"".join(updates)) == told
    assert sum(bool(own) for own, _ in liar) > sum(bool(own) for own, _ in honest)


async def test_a_new_name_that_came_with_a_secret_choice_causes_no_update(house):
    await house.deal()
    async with watched(house, [1]) as since:
        await since()
        await house.do(replace(CAT, name="Kit"), commands.Show(("Kc", "Kd")))
        assert await since() == {1: []}
        await house.ask(await house.actor(), commands.Act(Move.CALL))
        assert len((await since())[1]) == 1


async def from_the_web(house, person, command, game=None):
    return await house.client.command(Request(uuid4().hex, person, command, game=game, front_end="web"))


async def test_a_game_needs_no_group_and_its_clocks_follow_its_own_front_end(house):
    game = (await from_the_web(house, ANN, commands.OpenGame(Format.HOME))).game
    people = {(await from_the_web(house, each, commands.Join(), game)).caller: each for each in (ANN, BEN)}
    for _ in ("draw the seats", "start the half"):
        await from_the_web(house, ANN, commands.Begin())
    await house.client.present(Presence(front_end="web"))
    await house.client.move_clock(ClockMove(5))
    table = await house.table()
    assert table.turn.player in people
    await house.client.prompt_shown(game, PromptShown(1, table.prompt.id, table.prompt.restarts))

    await house.sql(update(schema.front_ends).filter_by(name="web").values(run=None))
    assert await house.client.present(Presence()) == {}
    await house.client.move_clock(ClockMove(HOUR))
    assert (await house.table()).turn == table.turn
    await house.client.present(Presence(front_end="web"))
    assert (await house.table()).prompt.restarts == table.prompt.restarts + 1
    assert await house.sql(select(schema.games.c.club_id)) == [(None,)]


async def test_the_bot_leaves_another_front_ends_games_alone(house):
    game = (await from_the_web(house, ANN, commands.OpenGame(Format.BLITZ))).game
    for meant in (None, game):
        assert (await house.ask(ANN, commands.ViewGame(), venue=None, game=meant)).code is Code.NO_GAME


async def test_a_front_end_that_is_gone_leaves_nothing_overdue_and_holds_up_no_skip(house):
    await from_the_web(house, ANN, commands.OpenGame(Format.BLITZ))
    await house.skip(72 * HOUR)
    assert not (await house.client.status()).deadlines_due
    await house.show_prompt(game := await house.deal())
    actor = await house.actor(game)
    await house.skip()
    assert await house.actor(game) != actor


async def test_a_standard_client_resumes_by_the_id_of_its_last_event(house):
    await house.deal()
    old = (await first(house)).cursor
    await house.ask(ANN, commands.Announce("heard"))
    headers = house.authorised | {"Last-Event-ID": (latest := (await first(house)).cursor)}
    async with aiohttp.request(
        "GET", f"{house.url}/v1/games/1/feed?after={old}", headers=headers
    ) as response:
        event = (await response.content.readuntil(b"\n\n")).decode()
    assert (f"id: {latest}\n" in event, "heard" in event) == (True, False)


async def test_another_front_end_cannot_bring_a_stranger_into_a_groups_game(house):
    await house.ask(ANN, commands.OpenGame(Format.BLITZ))
    assert (await from_the_web(house, BEN, commands.Join(), 1)).answer.code is Code.NO_GAME


async def test_an_idle_engine_sweeps_with_one_query(house):
    await house.deal()
    await house.skip(0)
    statements, games = [], house.engine.games
    async with games.reading() as reader, games.transaction() as writer:
        engines = {reader.sync_engine, writer.sql.sync_engine}
    own = asyncio.current_task()
    for each in engines:
        event.listen(
            each,
            "before_cursor_execute",
            lambda *c: asyncio.current_task() is own and statements.append(c[2]),
        )
    await house.engine.timekeeper.sweep()
    assert len(set(statements)) == 1


@pytest.mark.virtual_time
@pytest.mark.parametrize("database_url", [None])
async def test_a_quiet_feed_is_pinged_every_15_s_and_a_viewer_who_hangs_up_is_forgotten(house, monkeypatch):
    await house.deal()
    monkeypatch.setattr(house.engine.feeds, "_stamps", lambda: asyncio.sleep(2, {}))  # a slow database
    loop, pings = asyncio.get_running_loop(), []
    async with aiohttp.ClientSession(headers=house.authorised) as http:
        async for line in (await http.get(f"{house.url}/v1/games/1/feed")).content:
            pings += [loop.time()] if line == b": ping\n" else []
            if len(pings) == 3:
                break
    assert [round(later - sooner) for sooner, later in pairwise(pings)] == [15, 15]
    await asyncio.sleep(1)
    assert house.engine.feeds._followed == {}
