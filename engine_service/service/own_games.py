"""The games that a person may open."""

from engine_service.service.games import Games
from engine_service.store import durable, people
from shared.model.limits import MOST_GAMES
from shared.model.units import GameId
from shared.model.wire import ListedGame, OwnGames


async def of(games: Games, telegram_id: int, wanted: GameId | None, *, admitted: bool) -> OwnGames:
    """The game that is `wanted` comes first, if they are in it or the caller has `admitted` them to it."""
    async with games.reading() as sql:
        player = await people.known_id(sql, telegram_id)
        theirs = [] if player is None else await games.finder.memberships(sql, player)
        theirs.sort(key=lambda each: (each.game == wanted, each.seated, each.playing, each.gm, each.game))
        ids = [each.game for each in reversed(theirs)]
        if wanted is not None and admitted and await games.finder.stamps(sql, [wanted]):
            ids.insert(0, wanted)
        listed = [
            ListedGame(game, await durable.title(sql, games.codec, game))
            for game in list(dict.fromkeys(ids))[:MOST_GAMES]
        ]
    return OwnGames(player, tuple(listed))
