"""The sender and the intake against the playground, over HTTP."""

import asyncio
import threading
from contextlib import aclosing
from itertools import count

import pytest
from markupsafe import Markup

from bot.delivery.backlog import BacklogItem
from bot.delivery.broadcaster import Broadcaster
from bot.delivery.chat_queue import ChatQueue
from bot.delivery.chats import Chat, DirectChat, Undeliverable
from bot.delivery.move_lists import MoveLists
from bot.delivery.picture_queue import Picture
from bot.delivery.recipients import Recipients
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.features.groups.screens import Obstacle
from bot.intake.inbox import Inbox
from bot.intake.polling import Polling
from bot.render.screen import Attachment, Button, Screen
from shared.model.notices import GmSaid, Notice
from shared.model.wire import Numbered, Outbox, Person, Venue
from tests.operating.kit import no_parking
from tests.playground.stage import ALICE, BOB, GROUP, PNG, TOKEN, staged


@pytest.fixture
async def stage():
    async with staged(rate_limits=False) as stage:
        yield stage


@pytest.fixture
async def sender(stage):
    async with aclosing(Sender(stage.bot, paced=False)) as sender:
        yield sender


@pytest.fixture
async def paced(stage):
    async with aclosing(Sender(stage.bot, paced=True)) as sender:
        yield sender


def picture():
    return screen("picture", attachment=Attachment("hand.png", PNG, is_picture=True))


def screen(text, **more):
    return Screen(Markup(text), **more)


def queue_for(sender, chat):
    """Returns it with a function that waits until it owes nothing."""
    progress = asyncio.Event()
    queue = ChatQueue(sender, chat, progress.set)

    async def delivered():
        queue.flush()
        while list(queue.owed()):
            await progress.wait()
            progress.clear()

    return queue, delivered


async def test_a_secret_cannot_be_addressed_to_a_group(stage):
    with pytest.raises(Undeliverable):
        await Chat(stage.bot, Venue(GROUP)).send(screen("A♠ A♥", secret=True))
    with pytest.raises(ValueError, match="a user's id"):
        DirectChat(stage.bot, GROUP)
    assert await stage.messages(GROUP) == []


async def test_waiting_results_merge_and_a_panel_shows_only_its_latest_state(stage, sender):
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.draw("table", screen("hand 1, flop"), 1)
    await delivered()
    for seq in (2, 3):
        queue.announce(BacklogItem(seq, screen(f"result {seq - 1}"), result_of="table"))
        queue.draw("table", screen(f"hand {seq}"), seq)
    await delivered()
    assert await stage.texts(GROUP) == ["result 1\n\nresult 2", "hand 3"]
    assert (await stage.get("status"))["calls"] == 3


async def test_a_chat_that_must_wait_delays_no_other_and_then_gets_the_latest_state(stage, sender):
    await stage.say(ALICE, ALICE, "/start")
    await stage.post("faults", status=429, retry_after=1, count=1000, chat=GROUP)
    group, group_delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    private, private_delivered = queue_for(sender, DirectChat(stage.bot, ALICE))
    group.draw("table", screen("old"), 1)
    group.flush()
    private.draw("table", screen("your turn"), 1)
    await private_delivered()
    assert list(group.owed()) == [1]

    group.draw("table", screen("new"), 2)
    await stage.api("DELETE", "faults")
    await group_delivered()
    assert await stage.texts(GROUP) == ["new"]


async def test_an_edit_that_was_made_but_not_answered_is_undone_if_the_panel_goes_back(stage, sender):
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.draw("table", screen("your turn"), 1)
    await delivered()
    await stage.post("faults", status=502, carried_out=True)
    queue.draw("table", screen("all-in?"), 2)
    queue.flush()
    await stage.get("traffic?after=1&wait=20")
    assert await stage.texts(GROUP) == ["all-in?"]
    queue.draw("table", screen("your turn"), 3)
    await delivered()
    assert await stage.texts(GROUP) == ["your turn"]


async def test_a_server_error_loses_nothing(stage, sender):
    await stage.post("faults", status=502)
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.announce(BacklogItem(1, screen("verdict")))
    await delivered()
    assert await stage.texts(GROUP) == ["verdict"]


async def test_chats_go_side_by_side_each_in_order_and_nothing_is_confirmed_early(stage):
    for user, text in ((ALICE, "slow"), (ALICE, "after"), (BOB, "broken"), (BOB, "quick")):
        await stage.say(user, user, text)
    handled, go_on = asyncio.Queue(), asyncio.Event()

    async def handle(update):
        text = update.get("message", {}).get("text")
        if text == "slow":
            await go_on.wait()
        if text == "broken":
            raise ValueError
        if text:
            await handled.put(text)

    polling = Polling(stage.http, f"{stage.url}/bot{TOKEN}/getUpdates", Inbox(handle), no_parking)
    intake = asyncio.create_task(polling.run())
    assert await handled.get() == "quick"
    assert (await stage.get("status"))["pending_updates"] >= 4
    go_on.set()
    assert [await handled.get(), await handled.get()] == ["slow", "after"]
    while (await stage.get("status"))["pending_updates"]:
        assert not intake.done()
    intake.cancel()
    assert handled.empty()


async def test_a_message_that_telegram_refuses_takes_no_other_with_it(stage, sender):
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.announce(BacklogItem(1, screen("<b>unclosed")))
    queue.announce(BacklogItem(2, screen("the champion")))
    await delivered()
    assert await stage.texts(GROUP) == ["the champion"]


async def test_many_live_tables_do_not_bury_each_other(stage, sender):
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    for seq, street in enumerate(("flop", "turn"), start=1):
        for table in range(6):
            queue.draw(f"table:{table}", screen(f"{table} {street}"), seq)
        await delivered()
    methods = [call["method"] for call in (await stage.get("traffic?after=0"))["calls"]]
    assert methods == ["sendMessage"] * 6 + ["editMessageText"] * 6


async def test_an_answer_goes_first_and_waiting_announcements_merge_up_to_their_buttons(stage, paced):
    chat = Chat(stage.bot, Venue(GROUP))
    queue, delivered = queue_for(paced, chat)
    sit = ((Button("Sit down", "sit"),),)
    news = [
        screen("Ann moves"),
        screen("Ben moves", loud=True),
        screen("table", keyboard=sit),
        screen("later"),
    ]
    for seq, each in enumerate(news, start=1):
        queue.announce(BacklogItem(seq, each))
    queue.flush()
    Replies(paced).send(chat, screen("answer"))
    await delivered()
    answer, merged, later = await stage.messages(GROUP)
    assert (answer["text"], later["text"]) == ("answer", "later")
    assert (merged["text"], merged["silent"]) == ("Ann moves\n\nBen moves\n\ntable", False)
    assert merged["buttons"]


async def test_a_menu_shows_only_its_latest_page(stage, sender):
    chat, replies = Chat(stage.bot, Venue(GROUP)), Replies(sender)
    menu = await chat.send(screen("page 1"))
    for page in (2, 3, 4):
        replies.edit(chat, menu, screen(f"page {page}"))
    (edit,) = (await stage.get("traffic?after=1&wait=20"))["calls"]
    assert edit["params"]["text"] == "page 4"


async def test_a_warning_outlasts_the_answers_that_go_stale_and_names_its_command(stage, sender, monkeypatch):
    monkeypatch.setattr("bot.delivery.replies._STALE_AFTER", -1)
    chat, replies = Chat(stage.bot, Venue(GROUP)), Replies(sender)
    command = await chat.send(screen("/announce hello"))
    for _ in range(20):
        replies.send(chat, screen("stale"))
    replies.warn(chat, screen("not confirmed"), command)
    await sender.drain(20)
    assert await stage.texts(GROUP) == ["/announce hello", "not confirmed"]
    (call,) = (await stage.get("traffic?after=1"))["calls"]
    assert call["params"]["reply_parameters"]["message_id"] == command


async def test_no_warning_is_dropped_however_many_wait(stage, sender):
    chat, replies = Chat(stage.bot, Venue(GROUP)), Replies(sender)
    command = await chat.send(screen("/join"))
    warnings = [f"not confirmed {number}" for number in range(15)]
    for warning in warnings:
        replies.warn(chat, screen(warning), command)
    await sender.drain(20)
    assert await stage.texts(GROUP) == ["/join", *warnings]


async def test_a_picture_comes_right_under_its_text(stage, sender):
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.announce(BacklogItem(1, screen("verdict"), result_of="table"))
    queue.illustrate(1, Picture(picture))
    queue.announce(BacklogItem(2, screen("next day")))
    await delivered()
    assert await stage.texts(GROUP) == ["verdict", "picture", "next day"]


async def test_a_picture_that_is_being_drawn_gives_way_to_a_prompt_and_is_dropped(stage, sender):
    loop, started, finish = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

    def slowly():
        loop.call_soon_threadsafe(started.set)
        finish.wait(60)
        return picture()

    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.illustrate(1, Picture(slowly))
    queue.flush()
    await started.wait()
    queue.draw("table", screen("your turn"), 2).urgent = True
    await delivered()
    finish.set()
    assert await stage.texts(GROUP) == ["your turn"]


async def test_a_picture_never_comes_under_later_news(stage, sender):
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.illustrate(1, Picture(picture))
    queue.announce(BacklogItem(2, screen("champion"), result_of="table"))
    await delivered()
    assert await stage.texts(GROUP) == ["champion"]


async def test_a_stale_picture_is_not_even_drawn(stage, sender, monkeypatch):
    monkeypatch.setattr("bot.delivery.picture_queue._STALE_AFTER", -1)
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.illustrate(1, Picture(picture))
    await delivered()
    assert await stage.texts(GROUP) == []


async def test_a_group_that_forbids_media_keeps_getting_text(stage, sender):
    await stage.post(f"chats/{GROUP}/permissions", media=False)
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    for seq in (1, 2):
        queue.announce(BacklogItem(seq, screen(f"verdict {seq}")))
        queue.illustrate(seq, Picture(picture))
        await delivered()
    queue.announce(BacklogItem(3, screen("the record", attachment=Attachment("record.json", b"{}"))))
    await delivered()
    assert await stage.texts(GROUP) == ["verdict 1", "verdict 2", "the record"]
    assert [call["method"] for call in (await stage.get("traffic"))["calls"]].count("sendPhoto") == 1


@pytest.mark.parametrize(
    ("status", "obstacle"), [("restricted", Obstacle.MUTED), ("kicked", Obstacle.REMOVED)]
)
async def test_a_group_that_shuts_the_bot_out_gets_its_news_afterwards(stage, sender, status, obstacle):
    await stage.post(f"chats/{GROUP}/bot", status=status)
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.announce(BacklogItem(1, screen("decks", attachment=Attachment("decks.zip", b"PK"))))
    queue.announce(BacklogItem(2, screen("verdict")))
    queue.draw("table", screen("table"), 3)
    await delivered()
    assert (queue.obstacle, queue.kept()) == (obstacle, (1, 2))

    await stage.post(f"chats/{GROUP}/bot", status="member")
    calls = (await stage.get("status"))["calls"]
    queue.try_again()
    await stage.get(f"traffic?after={calls + 2}&wait=20")
    decks, *rest = [each for each in await stage.messages(GROUP) if each["text"]]
    assert (decks["media"]["name"], [each["text"] for each in rest]) == ("decks.zip", ["verdict", "table"])
    assert (queue.obstacle, queue.kept()) == (None, ())


async def test_a_file_that_the_group_forbids_goes_to_the_players_and_its_caption_says_so(stage, sender):
    await stage.say(ALICE, ALICE, "/start")
    await stage.post(f"chats/{GROUP}/permissions", media=False)
    people, progress = {1: Person(ALICE, "Alice", "ru"), 2: Person(BOB, "Bob", "en")}, asyncio.Event()
    recipients = Recipients(
        1, Outbox(Venue(GROUP), "en", people, (), ()), sender, "liarpoker_bot", progress.set
    )
    recipients.tell(None, 1, screen("decks", attachment=Attachment("decks.zip", b"PK")))
    recipients.flush()
    while any(list(queue.owed()) for queue in recipients.queues.values()):
        await progress.wait()
        progress.clear()
    (caption,) = await stage.texts(GROUP)
    assert caption.startswith("decks\n\n⚠️ I may not send files here")
    copy = (await stage.messages(ALICE))[-1]
    assert (copy["media"]["name"], "Это файл" in copy["text"]) == ("decks.zip", True)


@pytest.mark.parametrize(("media", "texts"), [(True, ["a", "b"]), (False, ["no files"])])
async def test_an_export_that_the_group_forbids_is_answered_once(stage, sender, media, texts):
    await stage.post(f"chats/{GROUP}/permissions", media=media)
    files = [screen(name, attachment=Attachment(name, b"1")) for name in "ab"]
    Replies(sender).send_files(Chat(stage.bot, Venue(GROUP)), files, screen("no files"), None)
    await stage.get("traffic?after=1&wait=20")
    assert await stage.texts(GROUP) == texts


@pytest.mark.parametrize("is_told", [True, False], ids=["its rights change", "time passes"])
async def test_pictures_come_back_with_the_right_to_send_them(stage, sender, monkeypatch, is_told):
    monkeypatch.setattr("bot.delivery.picture_queue._TRY_AGAIN_AFTER", 300 if is_told else 0)
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    for media in (False, True):
        await stage.post(f"chats/{GROUP}/permissions", media=media)
        if is_told:
            queue.try_pictures_again()
        queue.illustrate(1, Picture(picture))
        await delivered()
    assert await stage.texts(GROUP) == ["picture"]


async def test_a_panel_that_is_too_old_to_delete_loses_its_buttons(stage, sender):
    queue, delivered = queue_for(sender, Chat(stage.bot, Venue(GROUP)))
    queue.draw("table", screen("table", keyboard=((Button("Call", "call"),),)), 1)
    await delivered()
    await stage.post("clock", seconds=49 * 3600)
    queue.draw("table", None, 2)
    await delivered()
    assert [(each["text"], each["buttons"]) for each in await stage.messages(GROUP)] == [("table", [])]


async def test_a_group_that_is_behind_keeps_only_its_own_notices_waiting(stage, sender):
    await stage.say(ALICE, ALICE, "/start")
    await stage.post("faults", status=429, retry_after=60, chat=GROUP)
    notices = [Notice(GmSaid(1, "hello"), to) for to in (None, 1, None, 1)]
    outbox = Outbox(
        Venue(GROUP),
        "en",
        {1: Person(ALICE, "Alice", "en")},
        tuple(map(Numbered, count(1), notices)),
        (),
        last=4,
    )
    progress = asyncio.Event()
    broadcaster = Broadcaster(Recipients(1, outbox, sender, "bot", progress.set), outbox, MoveLists(print))
    assert broadcaster.progress() == (4, (1, 2, 3, 4))
    while 4 in broadcaster.owed():
        await progress.wait()
        progress.clear()
    assert broadcaster.progress() == (4, (1, 3))
