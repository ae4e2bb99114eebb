import shutil

import pytest

from liarpoker.playground.snapshot import MESSAGES_SAVED_PER_CHAT
from liarpoker.playground.telegram.ids import BLOCK
from tests.playground.stage import ALICE, BOB, GROUP, PICTURE, PNG, button, keyboard, staged


@pytest.fixture
def state_file(tmp_path):
    return tmp_path / "data" / "playground.json"


def killed_now(state_file):
    """The state file as `kill -9` would leave it at this moment."""
    return shutil.copy(state_file, state_file.with_name("killed.json"))


async def newest_ids(stage):
    message = await stage.bot.send_message(GROUP, "Pot")
    await stage.press(BOB, GROUP, message.message_id, wait=0)
    update = (await stage.updates())[-1]
    user, group = await stage.post("users", name="Erin"), await stage.post("groups", title="Club")
    return message.message_id, update.update_id, int(update.callback_query.id), user["id"], -group["id"]


async def test_chats_users_files_and_unconfirmed_updates_survive(state_file):
    async with staged(state_file=state_file) as stage:
        erin = (await stage.post("users", name="Erin"))["id"]
        await stage.say(erin, erin, "/start")
        caption = f'<a href="tg://user?id={erin}">Erin</a>'
        options = {"caption": caption, "parse_mode": "HTML", "reply_markup": keyboard([button()])}
        [photo] = (await stage.bot.send_photo(erin, PICTURE, **options)).photo
        before = await stage.messages(erin)
    async with staged(state_file=state_file) as stage:
        assert await stage.messages(erin) == before
        assert await stage.heard() == ["/start"]
        assert await stage.bot.edit_message_reply_markup(chat_id=erin, message_id=2)
        async with stage.http.get(f"{stage.url}/api/files/{photo.file_id}") as response:
            assert await response.read() == PNG


async def test_a_change_reaches_the_disk_without_a_clean_stop(state_file):
    async with staged(state_file=state_file, save_delay=0) as stage:
        await stage.say(ALICE, ALICE, "/start")
        assert await stage.heard() == ["/start"]
        remains = killed_now(state_file)
    async with staged(state_file=remains) as stage:
        assert await stage.heard() == ["/start"]
    assert state_file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("unsaved_messages", [0, BLOCK + 5])
async def test_no_id_is_reused_even_if_the_last_changes_were_lost(state_file, unsaved_messages):
    async with staged(state_file=state_file, save_delay=3600) as stage:
        for _ in range(unsaved_messages):
            await stage.say(ALICE, GROUP, "Hi")
        before = await newest_ids(stage)
        remains = killed_now(state_file)
    async with staged(state_file=remains) as stage:
        assert "Pot" not in await stage.texts(GROUP)
        assert all(new > old for new, old in zip(await newest_ids(stage), before, strict=True))


async def test_only_recent_and_pinned_messages_are_saved(state_file):
    async with staged(state_file=state_file) as stage:
        await stage.bot.pin_chat_message(ALICE, await stage.say(ALICE, ALICE, "Pinned"))
        for text in ["Old", *["Recent"] * MESSAGES_SAVED_PER_CHAT]:
            await stage.say(ALICE, ALICE, text)
    async with staged(state_file=state_file) as stage:
        assert await stage.texts(ALICE) == ["Pinned", *["Recent"] * MESSAGES_SAVED_PER_CHAT]


async def test_an_unreadable_file_is_set_aside(state_file):
    state_file.parent.mkdir()
    state_file.write_text("{ torn")
    async with staged(state_file=state_file) as stage:
        assert await stage.say(ALICE, GROUP, "Hi") > BLOCK
    assert state_file.with_name("playground.json.unreadable").read_text() == "{ torn"
