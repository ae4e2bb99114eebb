import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import BotCommand, BotCommandScopeAllChatAdministrators, BotCommandScopeAllPrivateChats

from tests.playground.stage import ALICE, BOB


def only(command, description="Does it"):
    return [BotCommand(command=command, description=description)]


async def menus(stage, user):
    screen = await stage.get(f"screen?user={user}")
    return [command for pane in ("group", "private") for command, _ in screen[pane]["commands"]]


async def test_the_narrowest_scope_wins_and_then_the_language(stage, bot):
    olga = (await stage.post("users", name="Olga", language="ru"))["id"]
    await bot.set_my_commands(only("join"))
    await bot.set_my_commands(only("igra"), language_code="ru")
    await bot.set_my_commands(only("cards"), BotCommandScopeAllPrivateChats())
    await bot.set_my_commands(only("begin"), BotCommandScopeAllChatAdministrators())
    assert await menus(stage, ALICE) == ["begin", "cards"]
    assert await menus(stage, BOB) == ["join", "cards"]
    assert await menus(stage, olga) == ["igra", "cards"]


async def test_a_menu_can_be_read_back_and_deleted(bot):
    await bot.set_my_commands(only("join"))
    assert [entry.command for entry in await bot.get_my_commands()] == ["join"]
    await bot.delete_my_commands()
    assert await bot.get_my_commands() == []


@pytest.mark.parametrize(
    "commands", [only("Join"), only("x" * 33), only("join", " "), only("join", "x" * 257)]
)
async def test_a_malformed_command_is_refused(bot, commands):
    with pytest.raises(TelegramBadRequest, match="BOT_COMMAND"):
        await bot.set_my_commands(commands)
