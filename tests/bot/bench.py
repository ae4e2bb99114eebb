"""The real handlers over a game in memory, with neither Telegram nor an engine between them."""

import re
from types import SimpleNamespace

from aiogram.types import User
from markupsafe import Markup

from bot.features.announcements import announcement
from bot.features.table.panel import seat_panel
from bot.handling.context import BotServices, RequestContext
from bot.parsing.names import read_command
from bot.presses import unpack
from bot.render.formatter import Formatter
from bot.routing import buttons, catalogue
from shared.locales import plain
from shared.model.notices import Announcement
from shared.model.wire import Person, Reply, Venue
from tests.simulation.driver import GM

NAMES = {1: "Ann", 2: "Bob", 3: "Cat", 4: "Dan", 5: "Eve", 6: "Fay", GM: "Gil"}
PEOPLE = {player: Person(player, name, "en") for player, name in NAMES.items()}
"""Each one's Telegram id is their number as a player."""


class Bench:
    def __init__(self, match, names=(), usernames=(), language="en"):
        self.match = match
        self.people = {
            player: Person(player, name, language, dict(usernames).get(player, ""))
            for player, name in (NAMES | dict(names)).items()
        }
        self.said = []
        self._services = BotServices(
            engine=self,
            sender=SimpleNamespace(bot=None),
            replies=SimpleNamespace(
                send=lambda _chat, screen, _reply_to: self.said.append(screen),
                edit=lambda _chat, _message, screen: self.said.append(screen),
                delete=lambda *_: None,
            ),
            workers=SimpleNamespace(heard_from=lambda _: None, note_activity=lambda _: None, pose=self._pose),
            languages=None,
            bot_name="liarpoker_bot",
        )

    async def command(self, request):
        caller = request.caller.telegram_id
        return Reply(self.match.send(caller, request.command), 1, caller, self.people)

    def _pose(self, _game, question):
        if question.posed:
            fmt = Formatter(self.people[question.user].language, "liarpoker_bot", 1, self.people)
            self.said.append(seat_panel(fmt, self.match.seat(question.user), question.posed))

    async def type(self, player, message, mentions=()):
        """In private, a second after the last move. Returns what the bot answered, if anything."""
        self.match.wait(1)
        self.said.clear()
        name, text, _ = read_command(message, catalogue.COMMANDS, direct=True)
        ctx = self._context(player)
        ctx.mentions = dict(mentions)
        await catalogue.run(ctx, name, text if name else message, int(self.match.now))
        return "\n".join(plain(screen.text) for screen in self.said)

    async def press(self, player, screen, label):
        """Returns the pop-up."""
        (button,) = (button for row in screen.keyboard for button in row if label in button.label)
        ctx, quoted = (
            self._context(player),
            re.search("<blockquote>(.*)</blockquote>", screen.text, re.DOTALL),
        )
        ctx.quoted = plain(Markup(quoted[1])) if quoted else ""
        return plain((await buttons.on_press(ctx, unpack(button.data), 1)).text)

    async def choose(self, player, label):
        """Presses a button of the last answer. Returns the next, or else the pop-up."""
        screen, self.said = self.said[-1], []
        pop_up = await self.press(player, screen, label)
        return plain(self.said[-1].text) if self.said else pop_up

    @property
    def labels(self):
        return [button.label for row in self.said[-1].keyboard for button in row]

    def _context(self, player):
        person = self.people[player]
        user = User(id=player, is_bot=False, first_name=person.name, language_code=person.language)
        return RequestContext(self._services, user, Venue(player), "")


def told(match, to=None):
    """What the group, or one player, has been told since the match's log was last cleared."""
    fmt = Formatter("en", "liarpoker_bot", 1, PEOPLE)
    return "\n".join(plain(announcement(fmt, news, to).text) for news in match.news(Announcement, to))
