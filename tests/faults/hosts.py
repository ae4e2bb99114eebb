"""A GM who runs one game after another in a group, and says again whatever seems not to have been heard."""

import asyncio
import time
from contextlib import suppress
from itertools import count, cycle
from types import SimpleNamespace

from shared.client import EngineUnavailable
from shared.model.answers import GameShown
from shared.model.commands import ViewGame
from shared.model.game import Format, Status
from shared.model.tournament import TournamentStage
from shared.model.wire import Person, Request, Venue

_AGAIN_AFTER = 6
_NO_GAME = SimpleNamespace(status=Status.CANCELLED)


def _settings(game_format, turn, blitz_time):
    """In seconds, or 0 for none."""
    clocks = {"turn_time": turn, "hand_gap": 1}
    lying = {"show_floor": 0, "show_time": 120, "accuse_time": 120, "jackpot_time": 10, "gm_table_length": 60}
    return {
        Format.BLITZ: clocks | lying | {"game_time": blitz_time},
        Format.CHAMPIONSHIP: clocks | lying,
        Format.HOME: clocks | {"long_turn_time": 120, "level_time": 60, "half_time": 120},
        Format.FORUM: clocks,
    }[game_format]


class Host:
    def __init__(self, formats, group, players, evening):
        self.group, self.players = group, players
        self.announcements = {}
        """Each text, with when it was typed."""
        self._formats = formats
        self._evening = evening
        self._gm = players[0]
        self._said_at = {}
        self._numbers = count(1)

    @property
    def was_heard(self):
        return any(text in each.text for text in self.announcements for each in self._evening.phones.sent)

    async def run(self):
        for number, game_format in enumerate(cycle(self._formats)):
            if self._evening.is_late and number >= len(self._formats):
                return
            while (game := await self._look()).status.is_over:
                await self._say(f"/newgame {game_format}")
            days_played = set()
            while not (game := await self._look()).status.is_over:
                if game.status is Status.LOBBY:
                    await self._set_up(game)
                else:
                    await self._keep_going(game, days_played)

    async def _set_up(self, game):
        wanted = _settings(game.format, self._evening.turn_time, self._evening.blitz_time).items()
        unset = [
            f"/set {name} {'none' if name == 'game_time' and not value else value}{'s' if value else ''}"
            for name, value in wanted
            if (getattr(game.settings, name) or 0) != value
        ]
        for command in unset:
            await self._say(command, in_private=True)
        if len(game.standings) < len(self.players):
            for player in self.players:
                await self._say("/join", player)
        elif not unset:
            await self._say("/begin")

    async def _keep_going(self, game, days_played):
        stage = game.tournament and game.tournament.progress.stage
        if stage is TournamentStage.DRAWN:
            await self._say("/begin", in_private=True)
        elif stage is TournamentStage.OVERALL:
            await self._say("/chiprace", in_private=True)
        elif game.format is Format.CHAMPIONSHIP:
            await self._hurry_the_day(game, days_played)
        if any(table.hand for table in game.tables) and self._may_announce():
            self.announcements[text := f"note {self.group} {next(self._numbers)}."] = time.time()
            await self._evening.phones.type(self._gm.id, self._gm.id, f"/announce {text}")

    async def _hurry_the_day(self, game, days_played):
        if not game.tables:
            await self._say("/nextday" if game.day in days_played else "/gmtable now", in_private=True)
            return
        days_played.add(game.day)
        if len(game.tables[0].players) < sum(not each.retired and each.chips > 0 for each in game.standings):
            for player in self.players:
                await self._say("/sit", player, in_private=True)
        elif len(game.tables[0].players) < 2 and not game.tables[0].hand:
            await self._say("/endtable", in_private=True)

    async def _say(self, text, player=None, *, in_private=False):
        user = (player or self._gm).id
        if self._is_due((user, text)):
            await self._evening.phones.type(user, user if in_private else self.group, text)

    def _may_announce(self):
        """Nobody types on and on into a silence."""
        text, typed_at = next(reversed(self.announcements.items()), ("", 0))
        is_seen = any(text in each.text for each in self._evening.phones.sent[-100:])
        return (is_seen or time.time() > typed_at + 5 * _AGAIN_AFTER) and self._is_due("/announce")

    def _is_due(self, what):
        if is_due := time.monotonic() > self._said_at.get(what, 0) + _AGAIN_AFTER:
            self._said_at[what] = time.monotonic()
        return is_due

    async def _look(self):
        """The GM, unlike the players, peeks at the engine's public view to know what to say next."""
        request = Request("look", Person(1, "", "en"), ViewGame(), Venue(self.group))
        while True:
            await asyncio.sleep(0.5)
            with suppress(EngineUnavailable):
                answer = (await self._evening.client.command(request)).answer
                return answer.game if isinstance(answer, GameShown) else _NO_GAME
