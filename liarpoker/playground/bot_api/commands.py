"""The bot's command menus, and its menu button."""

import re
from typing import Literal

from liarpoker.playground.bot_api.content import WebAppInfo
from liarpoker.playground.bot_api.method import Method, Parameters
from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.menus import menu_key
from liarpoker.playground.telegram.model import Json
from liarpoker.playground.telegram.server import Telegram

MAX_COMMANDS = 100
MAX_DESCRIPTION = 256


class BotCommand(Parameters):
    command: str
    description: str


class BotCommandScope(Parameters):
    type: Literal[
        "default",
        "all_private_chats",
        "all_group_chats",
        "all_chat_administrators",
        "chat",
        "chat_administrators",
        "chat_member",
    ] = "default"
    chat_id: int | None = None
    user_id: int | None = None


class MenuMethod(Method):
    scope: BotCommandScope = BotCommandScope()
    language_code: str = ""

    def chat(self) -> int | None:
        return self.scope.chat_id

    def key(self, telegram: Telegram) -> str:
        scope = self.scope
        if not re.fullmatch(r"([a-z]{2})?", self.language_code):
            raise BadRequest("invalid language code specified")
        if scope.type.startswith("chat") and scope.chat_id not in telegram.world.chats:
            raise BadRequest("chat not found")
        if scope.type == "chat_member" and scope.user_id not in telegram.world.users:
            raise BadRequest("user not found")
        return menu_key(scope.type, self.language_code, scope.chat_id, scope.user_id)


class SetMyCommands(MenuMethod):
    commands: list[BotCommand]

    async def run(self, telegram: Telegram) -> bool:
        menu = {entry.command.removeprefix("/"): entry.description.strip() for entry in self.commands}
        if len(menu) > MAX_COMMANDS:
            raise BadRequest("BOT_COMMANDS_TOO_MUCH")
        if not all(re.fullmatch(r"[a-z0-9_]{1,32}", command) for command in menu):
            raise BadRequest("BOT_COMMAND_INVALID")
        if not all(1 <= len(description) <= MAX_DESCRIPTION for description in menu.values()):
            raise BadRequest("BOT_COMMAND_DESCRIPTION_INVALID")
        telegram.world.menus[self.key(telegram)] = menu
        return True


class GetMyCommands(MenuMethod):
    async def run(self, telegram: Telegram) -> list[Json]:
        menu = telegram.world.menus.get(self.key(telegram), {})
        return [{"command": command, "description": description} for command, description in menu.items()]


class DeleteMyCommands(MenuMethod):
    async def run(self, telegram: Telegram) -> bool:
        telegram.world.menus.pop(self.key(telegram), None)
        return True


class MenuButton(Parameters):
    type: Literal["default", "commands", "web_app"] = "default"
    text: str = ""
    web_app: WebAppInfo | None = None


class SetChatMenuButton(Method):
    """For every direct chat. One chat's own button is not imitated."""

    menu_button: MenuButton = MenuButton()

    async def run(self, telegram: Telegram) -> bool:
        button = self.menu_button
        if button.type != "web_app":
            telegram.world.menu_button = {"type": "commands"}
        elif button.text and button.web_app:
            telegram.world.menu_button = {
                "type": "web_app",
                "text": button.text,
                "web_app": button.web_app.checked(),
            }
        else:
            raise BadRequest("can't parse menu button: it needs a text and a web_app")
        return True


class GetChatMenuButton(Method):
    async def run(self, telegram: Telegram) -> Json:
        return telegram.world.menu_button
