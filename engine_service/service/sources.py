"""Where a command comes from, which decides the game that it is for."""

import time
from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.service.games import LockedGame, Transaction
from engine_service.store import clubs, durable, front_ends
from engine_service.store.durable import NoSuchGame
from engine_service.store.finder import Membership
from shared.model import commands
from shared.model.books import ReadBooks
from shared.model.commands import Command
from shared.model.refusals import Code, Refusal
from shared.model.units import ClubId, GameId, PlayerId
from shared.model.wire import Reply, Request

_AT_A_TABLE = (
    commands.HandCommand
    | commands.ViewSeat
    | commands.Leave
    | commands.GoAway
    | commands.ComeBack
    | commands.Ready
    | commands.AutoPick
    | commands.Invite
    | commands.ChooseVariant
)


class CommandSource:
    """A person at some front end. An adapter adds what its own front end knows, such as groups."""

    reading_is_a_press = False
    """A program may read by itself, which must not end its player's being away (P7)."""

    def __init__(self, request: Request) -> None:
        self.request = request

    @property
    def implies_a_game(self) -> bool:
        """If not, an answer has to say which game it is about."""
        return False

    async def find(self, tx: Transaction, caller: PlayerId) -> LockedGame | Code:
        """`NO_GAME` for an opening means that the way is clear."""
        command, game = self.request.command, self.request.game
        if isinstance(command, commands.PlaySolo):
            theirs = await tx.games.finder.memberships(tx.sql, caller)
            going = (
                each.game
                for each in theirs
                if each.playing and each.club is None and self._can_show(each.front_end)
            )
            return await lock_if_there(tx, next(going, None))
        if isinstance(command, commands.Opening):
            return Code.NO_GAME
        if game is None:
            if len(meant := await self.could_mean(tx, caller)) > 1:
                return Code.WHICH_GAME
            game = next(iter(meant), None)
        if isinstance(command, commands.OnlookersCommand) and game is not None:
            club = await clubs.of_game(tx.sql, game, playground=tx.games.playground)
            if club is not None:
                is_in_the_group = self.request.admitted or caller in await clubs.members_of(tx.sql, club)
                return await lock_if_there(tx, game if is_in_the_group else None)
        return await self._lock_if_allowed(tx, game, caller)

    async def could_mean(self, tx: Transaction, caller: PlayerId) -> list[GameId]:
        if isinstance(self.request.command, commands.Watch):
            return await clubs.open_games_of(tx.sql, caller, playground=tx.games.playground)
        theirs = await tx.games.finder.memberships(tx.sql, caller)
        return _most_fitting(
            [each for each in theirs if self._can_show(each.front_end)], self.request.command
        )

    async def clubs_meant(self, sql: AsyncConnection, caller: PlayerId, *, playground: bool) -> list[ClubId]:
        """Of those whose record the caller may see."""
        theirs = await clubs.of_member(sql, caller, playground=playground)
        if (game := self.request.game) is None:
            return theirs
        club = await clubs.of_game(sql, game, playground=playground)
        return [club] if club is not None and (club in theirs or self.request.admitted) else []

    async def earlier_games(self, tx: Transaction) -> tuple[GameId, GameId] | None:
        """For a rematch: the one to copy, and the latest."""
        return None

    async def note_presence(self, tx: Transaction, caller: PlayerId, *, came: bool) -> None:
        """`came` is that the caller has entered a game, or looks on at one."""

    async def create_game(self, tx: Transaction, club: ClubId | None = None) -> GameId:
        games, name = tx.games, self.request.front_end
        await front_ends.add(tx.sql, name, time.time(), playground=games.playground)
        title = games.codec.encrypt(str, self.request.title)
        return await durable.create(tx.sql, name, club, title, playground=games.playground)

    def refusal(self, tx: Transaction, game: LockedGame) -> Refusal | None:
        """For a reason that the rules cannot know."""
        return None

    async def completed(self, reply: Reply, _: LockedGame) -> Reply:
        return reply

    def _can_show(self, host: str) -> bool:
        """Whether this front end can follow the games of that one."""
        return True

    async def _lock_if_allowed(
        self, tx: Transaction, game: GameId | None, caller: PlayerId
    ) -> LockedGame | Code:
        """A front end decides who may come to the games that it hosts. Others are for their own people."""
        if isinstance(found := await lock_if_there(tx, game, caller), LockedGame):
            return found
        found = await lock_if_there(tx, game)
        is_host = isinstance(found, LockedGame) and found.row.front_end.name == self.request.front_end
        return found if is_host else Code.NO_GAME


async def lock_if_there(
    tx: Transaction, game: GameId | None, member: PlayerId | None = None
) -> LockedGame | Code:
    try:
        return Code.NO_GAME if game is None else await tx.lock(game, member)
    except NoSuchGame:
        return Code.NO_GAME


def _most_fitting(theirs: Sequence[Membership], command: Command) -> list[GameId]:
    """The games in which the caller could do that; else any of theirs; else their last."""
    if any((each.playing or each.gm) and not each.is_put_aside for each in theirs):
        theirs = [each for each in theirs if not each.is_put_aside]
    playing, running = [each for each in theirs if each.playing], [each for each in theirs if each.gm]
    if isinstance(command, _AT_A_TABLE):
        fitting = [each for each in theirs if each.seated] or playing
    elif isinstance(command, commands.Export | ReadBooks):
        fitting = running + [each for each in theirs if each.was_gm][-1:]
    elif isinstance(command, commands.GmCommand) or command == commands.ViewGame(as_gm=True):
        fitting = running
    else:
        fitting = playing if isinstance(command, commands.PlayerCommand) else []
    return sorted({each.game for each in fitting or playing + running or theirs[-1:]})
