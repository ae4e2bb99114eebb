"""Which game a command is for."""

from engine_service.service.games import LockedGame, Transaction
from engine_service.store.durable import NoSuchGame
from shared.model import commands
from shared.model.books import ReadBooks
from shared.model.commands import Command
from shared.model.refusals import Code
from shared.model.units import GameId, PlayerId
from shared.model.wire import Request

_IN_A_GROUP = commands.OpenGame | commands.Join | commands.TakeOver | commands.LeftGroup
_AT_A_TABLE = (
    commands.HandCommand
    | commands.ViewSeat
    | commands.Leave
    | commands.GoAway
    | commands.Ready
    | commands.AutoPick
    | commands.Invite
    | commands.ChooseVariant
)


async def lock_meant(tx: Transaction, request: Request, caller: PlayerId) -> LockedGame | Code:
    finder, venue = tx.games.finder, request.venue
    if venue is None and isinstance(request.command, _IN_A_GROUP):
        return Code.GROUP_ONLY
    if venue and isinstance(request.command, commands.OpenGame):
        game = await finder.open_at(tx.sql, venue)
    elif request.game is not None:
        game = request.game
    elif venue:
        game = await finder.last_at(tx.sql, venue)
    elif len(theirs := await could_mean(tx, caller, request.command)) > 1:
        return Code.WHICH_GAME
    else:
        game = next(iter(theirs), None)
    if game is None:
        return Code.NO_GAME
    # A button's data can be forged, so a game is open only to its own group, players and GMs.
    try:
        locked = await tx.lock(game, None if venue else caller)
    except NoSuchGame:
        return Code.NO_GAME
    return Code.NO_GAME if venue and venue.chat != locked.head.venue.chat else locked


async def could_mean(tx: Transaction, caller: PlayerId, command: Command) -> list[GameId]:
    """In private: the games in which the caller could do that; else any of theirs; else their last."""
    ties = await tx.games.finder.ties(tx.sql, caller)
    playing, running = [tie for tie in ties if tie.playing], [tie for tie in ties if tie.gm]
    if isinstance(command, _AT_A_TABLE):
        fitting = [tie for tie in ties if tie.seated] or playing
    elif isinstance(command, commands.Export | ReadBooks):
        fitting = running + [tie for tie in ties if tie.was_gm][-1:]
    elif isinstance(command, commands.GmCommand) or command == commands.ViewGame(as_gm=True):
        fitting = running
    else:
        fitting = playing if isinstance(command, commands.PlayerCommand) else []
    return sorted({tie.game for tie in fitting or playing + running or ties[-1:]})
