import pytest
from aiogram.exceptions import (
    TelegramBadRequest,
    TelegramForbiddenError,
    TelegramMigrateToChat,
    TelegramRetryAfter,
    TelegramServerError,
)

from tests.playground.stage import ALICE, BOB, BOT, GROUP, PICTURE


def status_changes(updates):
    changes = [update.my_chat_member for update in updates if update.my_chat_member]
    return [(change.old_chat_member.status, change.new_chat_member.status) for change in changes]


async def test_the_bot_cannot_write_first(stage, bot):
    with pytest.raises(TelegramForbiddenError, match="bot can't initiate conversation with a user"):
        await bot.send_message(BOB, "Hi")
    with pytest.raises(TelegramBadRequest, match="chat not found"):
        await bot.send_message(77, "Hi")
    await stage.say(BOB, BOB, "/start")
    assert await bot.send_message(BOB, "Hi")


async def test_a_user_blocks_the_bot_and_comes_back(stage, bot):
    await stage.say(BOB, BOB, "/start")
    await stage.post(f"users/{BOB}/block")
    with pytest.raises(TelegramForbiddenError, match="bot was blocked by the user"):
        await bot.send_message(BOB, "Hi")
    await stage.say(BOB, BOB, "/start")
    assert await bot.send_message(BOB, "Hi")
    assert status_changes(await stage.updates()) == [("member", "kicked"), ("kicked", "member")]


async def test_a_user_deletes_their_account(stage, bot):
    await stage.post(f"users/{BOB}/deactivate")
    with pytest.raises(TelegramForbiddenError, match="user is deactivated"):
        await bot.send_message(BOB, "Hi")


async def test_the_bot_is_told_of_a_new_group(stage):
    group = await stage.post("groups", title="Club", creator=BOB)
    added, joined = await stage.updates()
    assert (added.my_chat_member.chat.id, added.my_chat_member.from_user.id) == (group["id"], BOB)
    assert [user.id for user in joined.message.new_chat_members] == [BOT]


async def test_the_bot_is_kicked(stage, bot):
    await stage.post(f"chats/{GROUP}/bot", status="kicked")
    await stage.say(BOB, GROUP, "/join@liarpoker_bot")
    change, farewell = await stage.updates()
    assert status_changes([change]) == [("member", "kicked")]
    assert farewell.message.left_chat_member.id == BOT
    with pytest.raises(TelegramForbiddenError, match="bot was kicked from the supergroup chat"):
        await bot.send_message(GROUP, "Hi")


async def test_the_group_is_deleted(stage, bot):
    await stage.api("DELETE", f"chats/{GROUP}")
    with pytest.raises(TelegramForbiddenError, match="the group chat was deleted"):
        await bot.send_message(GROUP, "Hi")


async def test_the_bot_is_muted(stage, bot):
    await stage.post(f"chats/{GROUP}/bot", status="restricted")
    assert status_changes(await stage.updates()) == [("member", "restricted")]
    with pytest.raises(TelegramBadRequest, match="not enough rights to send text messages to the chat"):
        await bot.send_message(GROUP, "Hi")
    with pytest.raises(TelegramBadRequest, match="not enough rights to send photos to the chat"):
        await bot.send_photo(GROUP, PICTURE)


async def test_a_group_becomes_a_supergroup(stage, bot):
    old = (await stage.post("groups", title="Club", basic=True))["id"]
    message = await bot.send_message(old, "Pot")
    new = (await stage.post(f"chats/{old}/upgrade"))["id"]
    *_, left, arrived = await stage.updates()
    assert (left.message.migrate_to_chat_id, arrived.message.migrate_from_chat_id) == (new, old)
    with pytest.raises(TelegramMigrateToChat, match="upgraded to a supergroup chat") as refusal:
        await bot.send_message(old, "Hi")
    assert refusal.value.migrate_to_chat_id == new
    with pytest.raises(TelegramBadRequest, match="message to edit not found"):
        await bot.edit_message_text("Pot 40", chat_id=new, message_id=message.message_id)


async def test_a_member_leaves(stage, bot):
    await stage.post(f"chats/{GROUP}/members/{BOB}", status="left")
    [update] = await stage.updates()
    assert update.message.left_chat_member.id == BOB
    with pytest.raises(TelegramBadRequest, match="CHAT_ADMIN_REQUIRED"):
        await bot.get_chat_member(GROUP, BOB)
    await stage.post(f"chats/{GROUP}/bot", status="administrator")
    assert (await bot.get_chat_member(GROUP, BOB)).status == "left"
    status, _ = await stage.request("POST", "/api/send", json={"user": BOB, "chat": GROUP, "text": "Hi"})
    assert status == 409


async def test_admins_are_listed_and_a_leaving_creator_has_an_heir(stage, bot):
    async def admins():
        return {admin.user.id: admin.status for admin in await bot.get_chat_administrators(GROUP)}

    await stage.post(f"chats/{GROUP}/bot", status="administrator")
    assert await admins() == {ALICE: "creator", BOT: "administrator"}
    await stage.post(f"chats/{GROUP}/members/{ALICE}", status="left")
    assert await admins() == {BOB: "creator", BOT: "administrator"}


async def test_a_fault_strikes_the_next_calls_that_it_names(stage, bot):
    await stage.say(BOB, BOB, "/start")
    await stage.post("faults", status=429, retry_after=300, count=2, method="sendmessage", chat=GROUP)
    await bot.send_message(BOB, "Another chat")
    await bot.get_chat(GROUP)
    for _ in range(2):
        with pytest.raises(TelegramRetryAfter, match="retry after 300"):
            await bot.send_message(GROUP, "Refused")
    await bot.send_message(GROUP, "Sent")
    assert await stage.texts(GROUP) == ["Sent"]


async def test_a_fault_spares_polling_unless_it_names_it(stage, bot):
    await stage.post("faults", status=500)
    assert await bot.get_updates() == []
    await stage.post("faults", status=502, method="getUpdates")
    with pytest.raises(TelegramServerError, match="Bad Gateway"):
        await bot.get_updates()
    await stage.api("DELETE", "faults")
    assert await bot.get_me()


async def test_retrying_a_send_whose_answer_was_lost_sends_it_twice(stage, bot):
    await stage.post("faults", status=504, carried_out=True)
    with pytest.raises(TelegramServerError):
        await bot.send_message(GROUP, "Pot")
    await bot.send_message(GROUP, "Pot")
    assert await stage.texts(GROUP) == ["Pot", "Pot"]
