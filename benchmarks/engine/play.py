"""Games whose players call every hand down, by the buttons of their private chats."""

import asyncio
from collections import deque
from itertools import count, islice
from time import perf_counter

from shared.client import EngineClient
from shared.model import commands
from shared.model.answers import Answer, Played
from shared.model.betting import Move
from shared.model.game import Format, Job
from shared.model.refusals import Refusal
from shared.model.units import GameId, PlayerId, TableId
from shared.model.wire import Acknowledgement, Outbox, Person, PromptShown, Request, Venue

_NAMES = count(1)
_STREETS = 4
ACTIONS_A_HAND = 6 * _STREETS
_FOR_A_DEAL = 0.25
_SETTINGS = {"start_chips": "1000000000", "turn_time": "24h", "hand_gap": "0"}
_OWN_SETTINGS = {
    Format.HOME: {"half_time": "12h", "level_time": "12h"},
    Format.CHAMPIONSHIP: {"gm_table_length": "4h", "show_floor": "0", "jackpot": "0", "bad_beat": "0"},
}


class Game:
    def __init__(self, client: EngineClient) -> None:
        self.client = client
        self.id: GameId = 0
        self.people: dict[PlayerId, Person] = {}
        self._venue = Venue(-next(_NAMES))
        self._cursor = 0

    async def begin(self, players: int = 6, game_format: Format = Format.HOME, duels: int = 0) -> "Game":
        people = [Person(user := next(_NAMES), f"Player {user}", "en") for _ in range(players)]
        await self.in_group(people[0], commands.OpenGame(game_format))
        for name, value in (_SETTINGS | _OWN_SETTINGS[game_format]).items():
            await self.in_group(people[0], commands.ChangeSetting(name, value))
        self.people = {await self.in_group(person, commands.Join()): person for person in people}
        await self.in_group(people[0], commands.Begin())
        if game_format is Format.HOME:
            await self.in_group(people[0], commands.Begin())
            return self
        await self.client.run_job(Job.SCHEDULE_TABLES, self.id)
        await self._begin_duels(duels)
        await self.in_group(people[0], commands.ScheduleTable())
        await self.client.run_job(Job.OPEN_TABLES, self.id)
        for person in people:
            await self.in_group(person, commands.Sit())
        return self

    async def begin_among_computers(self, game_format: Format) -> "Game":
        gm = Person(next(_NAMES), "GM", "en")
        for command in (commands.OpenGame(game_format), commands.AddRobots(6), commands.Begin()):
            await self.in_group(gm, command)
        return self

    async def add_watchers(self, watchers: int) -> None:
        for user in islice(_NAMES, watchers):
            await self.in_group(Person(user, f"Watcher {user}", "en"), commands.Watch())

    async def _begin_duels(self, duels: int) -> None:
        """Between neighbours, and then between those two apart."""
        players = list(self.people)
        for number in range(duels):
            lap, place = divmod(number, len(players))
            one, other = players[place], players[(place + 1 + lap) % len(players)]
            await self.in_group(self.people[one], commands.OfferDuel(other))
            await self.in_group(self.people[other], commands.AnswerChallenge(number + 1))

    async def in_group(self, person: Person, command: commands.Command) -> PlayerId:
        reply = await self.client.command(Request(str(next(_NAMES)), person, command, self._venue))
        if isinstance(reply.answer, Refusal) or reply.game is None or reply.caller is None:
            raise RuntimeError(f"{command} was answered with {reply.answer}")
        self.id = reply.game
        return reply.caller

    async def press(self, player: PlayerId, command: commands.Command) -> Answer:
        request = Request(str(next(_NAMES)), self.people[player], command, game=self.id)
        return (await self.client.command(request)).answer

    async def deliver(self) -> Outbox:
        """What the bot does for a change that no press brought: fetches it, and reports back."""
        outbox = await self.client.outbox(self.id, self._cursor)
        prompts = ((table.id, table.prompt) for table in outbox.tables if table.prompt)
        shown = [
            PromptShown(table, each.id, each.restarts) for table, each in prompts if not each.clock_running
        ]
        if outbox.notices:
            self._cursor = outbox.last
            await self.client.acknowledge(self.id, Acknowledgement(self._cursor, shown=tuple(shown)))
        return outbox

    async def discard_notices(self) -> None:
        await self.client.acknowledge(self.id, Acknowledgement(2**62))


class Table:
    """It looks at the table once a hand, and works out the turns from that."""

    def __init__(self, game: Game, number: TableId = 1) -> None:
        self.game = game
        self._number = number
        self._turns: deque[PlayerId] = deque()

    async def act(self) -> float:
        """Returns the seconds that the action took to be answered."""
        if not self._turns:
            began = perf_counter()
            await self.game.discard_notices()
            # The sweep's deal takes about two such answers. Asking meanwhile would only add to the load.
            await asyncio.sleep(_FOR_A_DEAL + 2 * (perf_counter() - began))
        while not self._turns:
            await self._look()
        began = perf_counter()
        if not isinstance(
            answer := await self.game.press(self._turns.popleft(), commands.Act(Move.CALL)), Played
        ):
            raise RuntimeError(f"a call was answered with {answer}")
        return perf_counter() - began

    async def _look(self) -> None:
        table = await self.game.client.table(self.game.id, self._number)
        if table and table.turn:
            players = deque(line.player for line in table.seats if line.dealt_in)
            players.rotate(-players.index(table.turn.player))
            self._turns += players
            players.rotate(2)  # The later rounds open with the small blind.
            self._turns += players * (_STREETS - 1)
        elif table and table.prompt:  # a championship's showdown
            for player in table.prompt.asked:
                await self.game.press(
                    player, commands.Show() if table.phase == "showing" else commands.Accuse()
                )
        else:
            await asyncio.sleep(_FOR_A_DEAL)


async def scattered_tables(client: EngineClient, count: int) -> list[Table]:
    """Each in a game of its own, and at its own place in a hand, so that they do not all deal together."""
    tables = [Table(await Game(client).begin()) for _ in range(count)]
    await asyncio.gather(*(table.act() for table in tables))
    for place, table in enumerate(tables):
        for _ in range(place % ACTIONS_A_HAND):
            await table.act()
    return tables
