"""A club's rows: games that were over before clubs had records, counting once, and what an erasure leaves."""

import asyncio
from contextlib import aclosing
from dataclasses import replace

from sqlalchemy import select

from engine_service.service.erasure import erase
from engine_service.store import clubs, schema
from shared.model import commands
from shared.model.betting import Move
from shared.model.game import Format, Skill, Status
from shared.model.refusals import Code
from shared.model.views import Phase
from shared.model.wire import ChatMoved, Erasure, Person, Request, Venue
from tests.engine import stored
from tests.engine.house import ANN, BEN, CAT, GROUP, serving, settings_for

VIEW = commands.ViewClub()


async def quick_game(house, *best_first, venue=GROUP):
    """The first hand's players quit until one is left, each as their turn comes."""
    game = await house.deal(best_first, venue)
    for person in reversed(best_first[1:]):
        await house.ask(person, commands.Quit(confirmed=True), venue=venue)
    while (await house.client.game(game)).status is Status.RUNNING:
        await house.ask(best_first[0], commands.Act(Move.CALL), venue=venue)


async def test_a_game_that_was_finished_with_the_first_release_counts(tmp_path, redis_url, database_url):
    settings = settings_for(tmp_path, redis_url, database_url, storage_key=stored.KEY)
    await stored.unpack(stored.FOLDER / "finished/4.2-blitz.backup", settings)
    async with serving(settings) as house:
        assert (await house.client.game(1)).status is Status.FINISHED
        reply = await house.reply(BEN, VIEW, venue=None)
        club = reply.answer.club
        assert (club.games, len(club.members)) == (1, 3)
        assert reply.people[club.best_liar.player].name == BEN.name


async def test_each_game_counts_once_however_many_ask_together_and_a_cancelled_one_never(house):
    await quick_game(house, ANN, BEN)
    await quick_game(house, BEN, ANN, CAT)
    await house.deal()
    await house.do(ANN, commands.CancelGame())
    answers = await asyncio.gather(*(house.ask(person, VIEW) for person in (ANN, BEN, CAT) * 2))
    assert {(each.club.games, each.club.champions) for each in answers} == {(2, (2, 1))}


async def test_a_club_is_seen_only_from_its_group_by_its_members_or_with_a_pass(house):
    await quick_game(house, ANN, BEN)
    await quick_game(house, CAT, BEN, venue=Venue(-5))
    assert (await house.ask(CAT, VIEW, venue=None, game=1)).code is Code.NO_CLUB
    assert (await house.ask(ANN, VIEW, venue=Venue(-6), game=1)).code is Code.NO_CLUB
    assert list((await house.reply(BEN, VIEW, venue=None)).games) == [1, 2]
    by_a_page = Request("read", CAT, VIEW, game=1, front_end="web")
    assert (await house.client.command(by_a_page)).answer.code is Code.NO_CLUB
    assert (await house.client.command(replace(by_a_page, admitted=True))).answer.club.champions == (1,)
    assert (await house.ask(ANN, commands.EndSeason(1), venue=None)).code is Code.GROUP_ONLY


async def test_a_supergroup_that_has_played_already_gets_both_records(house):
    await quick_game(house, ANN, BEN)
    await quick_game(house, CAT, BEN, venue=Venue(-5))
    for venue in (GROUP, Venue(-5)):
        await house.ask(BEN, VIEW, venue=venue)
    await house.client.chat_moved(ChatMoved(GROUP.chat, -5))
    assert (await house.ask(ANN, VIEW, venue=None)).club.champions == (3, 1)


async def test_an_erased_person_leaves_the_stored_record_and_is_not_counted_later(house):
    await quick_game(house, ANN, BEN, CAT)
    await house.ask(BEN, VIEW)
    await quick_game(house, ANN, BEN, CAT)
    await house.client.erase(Erasure(ANN.telegram_id))
    assert (await house.ask(BEN, VIEW)).club.games == 2
    async with house.engine.games.reading() as sql:
        assert (await clubs.read(sql, house.engine.games.codec, 1)).people == {2, 3}
    assert sorted(await house.sql(select(schema.members.c.player_id))) == [(2,), (3,)]


async def test_a_solo_game_stores_no_chat(house):
    await house.ask(ANN, commands.PlaySolo(Skill.EASY), venue=None)
    assert (await house.client.game(1)).solo
    assert await house.sql(select(schema.venues)) == await house.sql(select(schema.chats)) == []


async def test_only_someone_invited_joins_from_outside_the_group(house):
    await quick_game(house, ANN, BEN)
    await house.ask(CAT, commands.Rematch())
    await house.ask(CAT, commands.Watch())
    assert (await house.ask(BEN, commands.Join(), venue=None, game=2)).result == "joined"
    assert (await house.ask(CAT, commands.Join(), venue=None, game=2)).code is Code.GROUP_ONLY


async def test_a_game_without_a_hand_does_not_count(house):
    await house.ask(ANN, commands.OpenGame(Format.BLITZ))
    for person, command in (
        (ANN, commands.Join()),
        (BEN, commands.Join()),
        (ANN, commands.Begin()),
        (BEN, commands.Quit()),
    ):
        await house.do(person, command)
    assert (await house.client.game(1)).status is Status.FINISHED
    assert (await house.ask(ANN, VIEW)).club.games == 0


async def test_two_erasures_at_once_do_not_wait_for_each_other(house):
    dan = Person(9100, "Daniel", "en")
    for person, chat in ((ANN, -5), (BEN, -6), (ANN, -6), (BEN, -5)):
        await quick_game(house, person, CAT if person is ANN else dan, venue=Venue(chat))
        await house.ask(person, VIEW, venue=Venue(chat))
    await asyncio.gather(*(erase(house.engine.games, each.telegram_id) for each in (ANN, BEN)))
    assert len((await house.ask(CAT, VIEW, venue=Venue(-5))).club.members) == 2


async def test_an_onlooker_is_named_to_no_viewer_and_leaves_nothing_when_erased_before_the_verdict(house):
    await house.deal((ANN, BEN))
    await house.ask(CAT, commands.Watch(None))
    assert len(await house.sql(select(schema.people))) == 2
    await stored.play(house, lambda _, tables: tables[0].phase is Phase.ACCUSING, Move.CALL)
    await house.do(CAT, commands.GuessLiar(1, 1))
    async with aclosing(house.client.follow(1, 1)) as updates:
        assert sorted((await anext(updates)).names) == [1, 2]

    await house.client.erase(Erasure(CAT.telegram_id))
    await stored.play(house, lambda _, tables: tables[0].hand is None, Move.CALL)
    assert (await house.ask(ANN, commands.ViewHistory())).stories[0].end.guesses == ()
    assert sorted(await house.sql(select(schema.members.c.player_id))) == [(1,), (2,)]
