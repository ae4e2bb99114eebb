import asyncio
import time

from sqlalchemy import select, update

from engine_service.store import schema
from engine_service.store.finder import DueKind
from shared.model import commands
from shared.model.game import Format, Job
from shared.model.notices import DayAnnounced, GmTableOpened, SignUpOpened
from shared.model.wire import Acknowledgement, ClockMove, Posted, Presence, Venue
from tests.engine.house import ANN, BEN, prepared, serving


async def test_a_turn_clock_runs_only_from_when_the_prompt_was_shown(house):
    await house.deal()
    actor = await house.actor()
    await house.skip(100)
    await house.show_prompt()
    await house.skip(29)
    await house.show_prompt()
    assert await house.actor() == actor
    await house.skip(1)
    assert await house.actor() != actor


async def test_nothing_times_out_while_the_bot_is_out_and_then_the_wait_starts_again(house):
    await house.deal()
    actor = await house.actor()
    await house.show_prompt()
    await house.sql(update(schema.front_ends).values(seen_at=time.time() - 60))
    await house.client.move_clock(ClockMove(60))
    assert await house.actor() == actor

    await house.skip(100)
    await house.show_prompt()
    await house.skip(29)
    assert await house.actor() == actor
    await house.skip(1)
    assert await house.actor() != actor


async def test_a_new_engine_gives_the_player_a_whole_turn(settings):
    async with serving(settings) as first:
        await first.deal()
        await first.show_prompt()
        await first.skip(25)
        turn = (await first.table()).turn
    async with serving(settings) as second:
        await second.skip(29)
        assert (await second.table()).turn == turn


async def test_a_job_delivered_many_times_takes_effect_once(house):
    await house.ask(ANN, commands.OpenGame(Format.BLITZ))
    for person in (ANN, BEN):
        await house.ask(person, commands.Join())
    await house.ask(ANN, commands.Begin())
    for job in (Job.SCHEDULE_TABLES, Job.OPEN_TABLES):
        await house.client.present(Presence())
        assert {each: await house.client.due_games(each) for each in Job} == {
            e: [1] * (e is job) for e in Job
        }
        await asyncio.gather(*(house.client.run_job(job, 1) for _ in range(4)))
    await house.client.run_job(Job.CLOSE_DAY, 1)

    news = [each.notice.news for each in (await house.client.outbox(1)).notices]
    assert sum(isinstance(each, GmTableOpened) for each in news) == 1
    assert len(await house.sql(select(schema.transfers).filter_by(reason="bonus"))) == 2
    assert len((await house.client.game(1)).tables) == 1


async def test_skipping_ahead_to_a_table_is_no_outage_and_does_not_put_it_off(house):
    await house.ask(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
    for person in (ANN, BEN):
        await house.ask(person, commands.Join())
    await house.ask(ANN, commands.Begin("13:00"))
    await house.skip(9 * 3600)
    await house.client.run_job(Job.OPEN_TABLES, 1)
    news = [type(each.notice.news) for each in (await house.client.outbox(1)).notices]
    assert news.index(DayAnnounced) < news.index(SignUpOpened) < news.index(GmTableOpened)


async def test_notices_come_again_until_acknowledged_and_message_ids_are_kept(house):
    await house.deal()
    first = await house.client.outbox(1)
    assert await house.client.outbox(1) == first
    *_, last_but_one, last = first.notices
    assert await house.client.present(Presence()) == {1: last.seq}

    posted = (Posted(None, "lobby", 7), Posted(2, "table:1", 9))
    await house.client.acknowledge(1, Acknowledgement(last_but_one.seq, posted))
    second = await house.client.outbox(1)
    assert (second.notices, set(second.posted)) == ((last,), set(posted))

    await house.client.acknowledge(1, Acknowledgement(last.seq, (Posted(2, "table:1", None),)))
    assert (await house.client.outbox(1)).posted == posted[:1]
    assert await house.client.present(Presence()) == {}


async def test_a_game_that_cannot_be_read_stops_no_other(house):
    broken = await house.deal(venue=Venue(-5))
    await house.show_prompt(broken)
    game = await house.deal()
    misshapen = house.engine.games.codec.encrypt(str, "not a table")
    await house.sql(update(schema.tables).filter_by(game_id=broken).values(state=misshapen))
    await house.sql(update(schema.games).filter_by(id=broken).values(stamp="not in Redis"))

    await house.client.present(Presence(run="restarted"))
    await house.client.present(Presence())
    actor = await house.actor(game)
    await house.show_prompt(game)
    await house.skip(30)
    assert await house.actor(game) != actor


async def test_one_start_of_the_bot_is_one_recovery(house):
    await house.deal()
    before = (await house.table()).prompt.restarts
    for _ in range(3):
        await house.client.present(Presence(run="restarted"))
    assert (await house.table()).prompt.restarts == before + 1


async def test_due_games_queue_for_the_database_together_so_that_commands_cannot_starve_them(
    tmp_path, redis_url
):
    async with serving(await prepared(tmp_path, redis_url)) as house:
        for game in [await house.deal(venue=Venue(-chat)) for chat in range(1, 7)]:
            await house.show_prompt(game)
        await house.skip(29)  # past the warnings: a game that queues again for one can take another's place
        house.engine.games.clock.offset += 1
        games, seen = house.engine.games, set()
        while 0 not in seen:
            async with games.transaction() as tx:  # in SQLite's one queue, as a command is
                due = await games.finder.due(tx.sql, games.clock.now())
            seen.add(sum(each.kind is DueKind.MEET_DEADLINE for each in due))
    assert seen == {6, 0}


async def test_a_turn_goes_on_by_the_time_bank_with_one_warning(house):
    await house.deal(time_bank=20)
    await house.show_prompt()
    actor = await house.actor()
    await house.skip(30)
    assert (await house.actor(), (await house.table()).prompt.banked) == (actor, True)
    await house.skip(19)
    told = [each.notice.news for each in (await house.client.outbox(1)).notices]
    assert [news.seconds for news in told if news.kind == "time_is_short"] == [20]
    await house.skip(1)
    assert await house.actor() != actor
