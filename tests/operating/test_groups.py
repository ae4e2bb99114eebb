"""What Telegram says twice, or not at all, about a group."""

import pytest

from liarpoker.playground.telegram.model import BIG_GROUP
from shared.model.commands import Announce, CancelGame, Join, OpenGame
from shared.model.game import Format
from shared.model.wire import Person, Venue
from tests.operating.club import PEOPLE
from tests.playground.stage import ALICE, BOB, BOT, CAROL, GROUP

pytestmark = pytest.mark.virtual_time


async def said_in(club, chat):
    await club.settle()
    await club.ask(CAROL, chat, "/nonsense@liarpoker_bot")  # Answers come in order.
    return [each["text"] for each in await club.stage.messages(chat) if each["from_id"] == BOT][:-1]


async def forum_with(stage, *topics):
    forum = (await stage.post("groups", title="Club", forum=True))["id"]
    return forum, *[(await stage.post(f"chats/{forum}/topics", name=name))["thread"] for name in topics]


@pytest.mark.parametrize("basic", [True, False])
async def test_a_link_that_adds_the_bot_brings_one_introduction(club, basic):
    async with club.bot():
        group = (await club.stage.post("groups", title="Club", basic=basic, startgroup="new"))["id"]
        assert len(await said_in(club, group)) == 1


async def test_an_upgrade_brings_no_second_introduction(club):
    async with club.bot():
        old = (await club.stage.post("groups", title="Club", basic=True))["id"]
        assert len(await said_in(club, old)) == 1
        assert await said_in(club, (await club.stage.post(f"chats/{old}/upgrade"))["id"]) == []


async def test_a_group_that_is_upgraded_as_the_bot_is_added_is_still_greeted(club):
    old = (await club.stage.post("groups", title="Club", basic=True))["id"]
    new = (await club.stage.post(f"chats/{old}/upgrade"))["id"]
    async with club.bot():
        assert len(await said_in(club, new)) == 1


@pytest.mark.parametrize("chosen", [True, False], ids=["by /lang", "by a game that is over"])
async def test_an_upgraded_group_keeps_its_language(club, chosen):
    stage = club.stage
    old = (await stage.post("groups", title="Club", basic=True))["id"]
    if chosen:
        await stage.say(ALICE, old, "/lang@liarpoker_bot ru")
    else:
        for command in (OpenGame(Format.BLITZ), CancelGame(confirmed=True)):
            await club.house.ask(Person(ALICE, "Алиса", "ru"), command, venue=Venue(old))
    async with club.bot():
        await club.settle()
        new = (await stage.post(f"chats/{old}/upgrade"))["id"]
        await stage.say(BOB, new, "/nonsense@liarpoker_bot")
        await club.shows(new, "команд")


async def test_with_topics_off_a_command_finds_the_game(club):
    forum, topic = await forum_with(club.stage, "Poker")
    game = await club.open_game(forum, topic)
    async with club.bot():
        await club.settle()
        await club.stage.api("DELETE", f"chats/{forum}/topics")
        await club.stage.say(BOB, forum, "/join@liarpoker_bot")
        await club.settle()
        assert len((await club.house.client.game(game)).standings) == 1
        assert sum("poker blitz" in text and "GM" in text for text in await said_in(club, forum)) == 1


async def test_with_topics_off_one_game_moves_as_it_next_posts_and_another_says_how_to_reach_it(club):
    forum, *topics = await forum_with(club.stage, "One", "Two")
    games = [await club.open_game(forum, topic) for topic in topics]
    async with club.bot():
        await club.settle()
        await club.stage.api("DELETE", f"chats/{forum}/topics")
        for game, words in zip(games, ("it goes on here", "two games share this chat"), strict=True):
            await club.house.reply(PEOPLE[0], Announce("Pizza"), venue=None, game=game)
            await club.shows(forum, words)
    assert (await club.house.client.outbox(games[0])).venue == Venue(forum)


async def test_an_admin_takes_over_though_the_bot_is_none(club):
    game = await club.open_game()
    await club.stage.post(f"chats/{GROUP}/members/{BOB}", status="administrator")
    async with club.bot():
        for user in (CAROL, BOB):
            await club.stage.say(user, GROUP, "/gm@liarpoker_bot")
        await club.settle()
    outbox = await club.house.client.outbox(game)
    assert [outbox.people[gm].name for gm in outbox.game.gms] == ["Alice", "Bob"]


async def test_talk_that_the_bot_was_not_sent_buries_a_live_message(club):
    await club.open_game()
    async with club.bot():
        await club.settle()
        for _ in range(5):
            await club.stage.say(CAROL, GROUP, "Lunch?")
        joined = await club.stage.say(BOB, GROUP, "/join@liarpoker_bot")
        assert (await club.shows(GROUP, "Bob"))["message_id"] > joined


async def test_a_live_message_that_has_stood_for_long_counts_as_buried(club, monkeypatch):
    await club.open_game()
    async with club.bot():
        before = await club.shows(GROUP, "poker blitz")
        monkeypatch.setattr("bot.delivery.chat_queue._BURIED_AFTER", 0)
        await club.house.reply(PEOPLE[1], Join(), venue=Venue(GROUP))
        assert (await club.shows(GROUP, "Bob"))["message_id"] > before["message_id"]


@pytest.mark.parametrize(("status", "members"), [("member", 0), ("administrator", BIG_GROUP + 1)])
async def test_someone_who_leaves_the_group_leaves_the_lobby_in_its_topic(club, status, members):
    stage = club.stage
    forum, topic = await forum_with(stage, "Poker")
    for number in range(members):
        await stage.say((await stage.post("users", name=f"Guest {number}"))["id"], forum, "Hi")
    await stage.post(f"chats/{forum}/bot", status=status)
    game = await club.open_game(forum, topic)
    await club.house.reply(PEOPLE[1], Join(), venue=Venue(forum, topic))
    async with club.bot():
        await club.settle()
        await stage.post(f"chats/{forum}/members/{BOB}", status="left")
        await club.settle()
    assert not (await club.house.client.game(game)).standings


async def test_a_departure_that_telegram_tells_twice_is_announced_once(club):
    await club.stage.post(f"chats/{GROUP}/bot", status="administrator")
    await club.deal()
    async with club.bot():
        await club.settle()
        await club.stage.post(f"chats/{GROUP}/members/{BOB}", status="left")
        assert "".join(await said_in(club, GROUP)).count("has left the group") == 1
