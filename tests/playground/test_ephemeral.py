import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramNotFound, TelegramRetryAfter
from aiogram.types import BotCommand, EphemeralMessageParameters

from tests.playground.stage import ALICE, BOB, GROUP, button, keyboard, staged

TOO_OLD = "query is too old"


async def send(bot, user=BOB, press=None, chat=GROUP, **more):
    only_for = EphemeralMessageParameters(receiver_user_id=user, callback_query_id=press)
    return await bot.send_message(chat, "Your turn", ephemeral_message_parameters=only_for, **more)


async def edit(bot, message, text, **more):
    return await bot.edit_ephemeral_message_text(GROUP, BOB, message.ephemeral_message_id, text=text, **more)


async def promote(stage, chat=GROUP):
    await stage.post(f"chats/{chat}/bot", status="administrator")
    await stage.updates()


async def seen_by(stage, user, chat=GROUP):
    return [message["text"] for message in await stage.ephemeral(user, chat)]


async def press_status(stage, user, message):
    body = {"user": user, "chat": GROUP, "data": "call", "wait": 0}
    body["ephemeral_message_id"] = message.ephemeral_message_id
    return (await stage.request("POST", "/api/press", json=body))[0]


@pytest.fixture
async def query(stage, bot):
    table = await bot.send_message(GROUP, "Pot", reply_markup=keyboard([button()]))
    await stage.press(BOB, GROUP, table.message_id, wait=0)
    [update] = await stage.updates()
    return update.callback_query


@pytest.fixture
async def prompt(bot, query):
    return await send(bot, press=query.id, reply_markup=keyboard([button()]))


async def test_only_the_receiver_sees_it_and_it_takes_no_message_id(stage, bot, prompt):
    assert (prompt.message_id, prompt.receiver_user.id, prompt.ephemeral_message_id) == (0, BOB, 1)
    [table], [view] = await stage.messages(GROUP), await stage.ephemeral(BOB, GROUP)
    assert view == table | {"message_id": 0, "ephemeral_message_id": 1, "text": "Your turn"}
    assert await seen_by(stage, ALICE) == []
    assert (await bot.send_message(GROUP, "Flop")).message_id == table["message_id"] + 1


async def test_a_press_can_be_named_for_15_seconds_answered_or_not(stage, bot, query):
    await send(bot, press=query.id)
    await query.answer()
    stage.clocks.real = 15
    await send(bot, press=query.id)
    stage.clocks.real = 15.1
    with pytest.raises(TelegramBadRequest, match=TOO_OLD):
        await send(bot, press=query.id)
    assert await seen_by(stage, BOB) == ["Your turn"] * 2


async def test_the_press_must_be_the_receivers_own_in_that_group(stage, bot, query):
    elsewhere = (await stage.post("groups", title="Club"))["id"]
    with pytest.raises(TelegramBadRequest, match="CHAT_ADMIN_REQUIRED"):
        await send(bot)
    with pytest.raises(TelegramBadRequest, match=TOO_OLD):
        await send(bot, ALICE, query.id)
    with pytest.raises(TelegramBadRequest, match=TOO_OLD):
        await send(bot, BOB, query.id, elsewhere)


async def test_an_admin_sends_at_any_time_but_only_to_a_member_of_a_group(stage, bot):
    await promote(stage)
    assert (await send(bot)).receiver_user.id == BOB
    await stage.post(f"chats/{GROUP}/members/{BOB}", status="left")
    for stranger in (BOB, 7):
        with pytest.raises(TelegramBadRequest, match="USER_NOT_PARTICIPANT"):
            await send(bot, stranger)
    await stage.say(BOB, BOB, "/start")
    with pytest.raises(TelegramBadRequest, match="only to groups"):
        await send(bot, chat=BOB)


async def test_it_stays_in_its_topic_and_goes_with_it(stage, bot):
    forum = (await stage.post("groups", title="Club", forum=True))["id"]
    thread = (await stage.post(f"chats/{forum}/topics", name="Table 1"))["thread"]
    await promote(stage, forum)
    sent = await send(bot, chat=forum, message_thread_id=thread)
    assert (sent.message_thread_id, sent.is_topic_message) == (thread, True)
    for query, is_shown in [(f"&thread={thread}", True), ("", False)]:
        pane = (await stage.get(f"screen?user={BOB}&group={forum}{query}"))["group"]
        assert any(message["text"] == "Your turn" for message in pane["messages"]) is is_shown
    await stage.api("DELETE", f"chats/{forum}/topics/{thread}")
    assert await seen_by(stage, BOB, forum) == []


async def test_what_is_not_modelled_is_refused(bot, query):
    in_place = EphemeralMessageParameters(
        receiver_user_id=BOB, callback_query_id=query.id, replace_callback_query_message=True
    )
    with pytest.raises(TelegramBadRequest, match='replace_callback_query_message" is misspelt, or unknown'):
        await bot.send_message(GROUP, "Your turn", ephemeral_message_parameters=in_place)
    with pytest.raises(TelegramBadRequest, match='is_ephemeral" is misspelt, or unknown'):
        await bot.set_my_commands([BotCommand(command="cards", description="Mine", is_ephemeral=True)])


async def test_an_edit_holds_1024_characters_and_must_change_something(stage, bot, prompt):
    stage.clocks.real = 3600
    with pytest.raises(TelegramBadRequest, match="message is too long"):
        await edit(bot, prompt, "x" * 1025)
    assert await edit(bot, prompt, f"<b>{'x' * 1024}</b>", parse_mode="HTML") is True
    [view] = await stage.ephemeral(BOB, GROUP)
    assert (view["text"], view["buttons"]) == ("x" * 1024, [])
    with pytest.raises(TelegramBadRequest, match="message is not modified"):
        await edit(bot, prompt, f"<b>{'x' * 1024}</b>", parse_mode="HTML")


async def test_a_deleted_one_is_not_found_until_its_id_is_reused(stage, bot, query, prompt):
    with pytest.raises(TelegramBadRequest, match="message to delete not found"):
        await bot.delete_ephemeral_message(GROUP, ALICE, prompt.ephemeral_message_id)
    assert await bot.delete_ephemeral_message(GROUP, BOB, prompt.ephemeral_message_id)
    assert await seen_by(stage, BOB) == []
    with pytest.raises(TelegramBadRequest, match="message to edit not found"):
        await edit(bot, prompt, "A♠ 10♥")
    assert (await send(bot, press=query.id)).ephemeral_message_id == prompt.ephemeral_message_id


async def test_only_the_receiver_can_press_it(stage, prompt):
    assert await press_status(stage, ALICE, prompt) == 404
    assert await press_status(stage, BOB, prompt) == 200
    [update] = await stage.updates()
    pressed = update.callback_query.message
    assert (pressed.message_id, pressed.receiver_user.id, pressed.ephemeral_message_id) == (0, BOB, 1)


async def test_sends_edits_and_deletions_count_towards_the_groups_twenty():
    async with staged() as stage:
        await promote(stage)
        sent = [await send(stage.bot) for _ in range(18)]
        await edit(stage.bot, sent[0], "A♠ 10♥")
        await stage.bot.delete_ephemeral_message(GROUP, BOB, sent[0].ephemeral_message_id)
        with pytest.raises(TelegramRetryAfter):
            await stage.bot.send_message(GROUP, "Flop")


async def test_an_old_server_shows_it_to_everyone_and_lacks_the_methods(stage, bot):
    await stage.post("old-server", on=True)
    sent = await send(bot)
    assert (sent.message_id, sent.receiver_user, sent.ephemeral_message_id) == (1, None, None)
    with pytest.raises(TelegramNotFound):
        await bot.edit_ephemeral_message_text(GROUP, BOB, 1, text="A♠ 10♥")
    with pytest.raises(TelegramNotFound):
        await bot.delete_ephemeral_message(GROUP, BOB, 1)
    assert (await stage.texts(GROUP), await seen_by(stage, BOB)) == (["Your turn"], [])


async def test_a_restarted_app_loses_them_and_the_bot_cannot_tell(stage, bot, prompt):
    await promote(stage)
    await send(bot, ALICE)
    await stage.post(f"users/{BOB}/restart")
    assert await edit(bot, prompt, "A♠ 10♥")
    assert (await seen_by(stage, BOB), await seen_by(stage, ALICE)) == ([], ["Your turn"])
    assert await press_status(stage, BOB, prompt) == 404
    await send(bot)
    assert await seen_by(stage, BOB) == ["Your turn"]


async def test_the_group_survives_a_restart_of_the_playground_without_them(tmp_path):
    async with staged(state_file=tmp_path / "playground.json") as stage:
        await promote(stage)
        await stage.bot.send_message(GROUP, "Pot")
        await send(stage.bot)
    async with staged(state_file=tmp_path / "playground.json") as stage:
        assert (await stage.texts(GROUP), await seen_by(stage, BOB)) == (["Pot"], [])
