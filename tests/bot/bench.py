"""The real handlers over a game in memory, with neither Telegram nor an engine between them."""

from types import SimpleNamespace

from aiogram.types import User

from bot.handlers import buttons, catalogue
from bot.handlers.talk import Services, Talk
from bot.handlers.typed.names import read_command
from bot.locales import plain
from bot.presses import unpack
from shared.model.wire import Person, Reply, Venue
from tests.simulation.driver import GM

NAMES = {1: "Ann", 2: "Bob", 3: "Cat", 4: "Dan", 5: "Eve", 6: "Fay", GM: "Gil"}
PEOPLE = {player: Person(player, name, "en") for player, name in NAMES.items()}
"""Each one's Telegram id is their number as a player."""


class Bench:
    def __init__(self, match):
        self.match = match
        self.said = []
        self._services = Services(
            engine=self,
            sender=SimpleNamespace(bot=None),
            replies=SimpleNamespace(
                send=lambda _chat, screen, _reply_to: self.said.append(screen),
                edit=lambda _chat, _message, screen: self.said.append(screen),
                delete=lambda *_: None,
            ),
            couriers=SimpleNamespace(heard_from=lambda _: None),
            tongues=None,
            bot_name="liarpoker_bot",
        )

    async def command(self, request):
        caller = request.caller.telegram_id
        return Reply(self.match.send(caller, request.command), 1, caller, PEOPLE)

    async def type(self, player, message):
        """In private, a second after the last move. Returns what the bot answered, if anything."""
        self.match.wait(1)
        self.said.clear()
        name, text, _ = read_command(message, catalogue.COMMANDS, private=True)
        await catalogue.run(self._talk(player), name, text if name else message, int(self.match.now))
        return "\n".join(plain(screen.text) for screen in self.said)

    async def press(self, player, screen, label):
        """Returns the pop-up."""
        (button,) = (button for row in screen.keyboard for button in row if label in button.label)
        return plain((await buttons.on_press(self._talk(player), unpack(button.data), 1)).text)

    def _talk(self, player):
        return Talk(
            self._services, User(id=player, is_bot=False, first_name=NAMES[player]), Venue(player), ""
        )
