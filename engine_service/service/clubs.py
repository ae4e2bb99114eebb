"""A club's record. A game is counted into it once, when the record is next asked for."""

from contextlib import suppress

from sqlalchemy.util import greenlet_spawn

from engine_service.rules import club as rules
from engine_service.rules.game import all_stats
from engine_service.service import archive
from engine_service.service.games import Games
from engine_service.service.sources import CommandSource
from engine_service.store import clubs, durable, people
from engine_service.store.codec import Unreadable
from shared.model.answers import ClubShown
from shared.model.commands import ClubCommand, EndSeason
from shared.model.game import Status
from shared.model.refusals import Code, Refusal
from shared.model.units import ClubId, GameId
from shared.model.wire import Reply


async def answer(games: Games, source: CommandSource, command: ClubCommand) -> Reply:
    codec = games.codec
    async with games.reading() as sql:
        caller = await people.known_id(sql, source.request.caller.telegram_id) or 0
        meant = await source.clubs_meant(sql, caller, playground=games.playground)
        latest = [await clubs.latest_game(sql, club) for club in meant]
        titles = {game: await durable.title(sql, codec, game) for game in latest}
    if len(meant) != 1:
        return Reply(Refusal(Code.WHICH_GAME if meant else Code.NO_CLUB), None, caller, games=titles)
    (club,), (game,) = meant, latest
    await _catch_up(games, club)
    if isinstance(command, EndSeason) and (refused := await _end_season(games, source, club, command)):
        return Reply(Refusal(refused), game, caller)
    async with games.reading() as sql:
        record = await clubs.read(sql, codec, club)
        shown = ClubShown(rules.view(record, caller, await clubs.next_lobby_at(sql, club)))
        named = await people.look_up(sql, codec, record.people)
    return Reply(shown, game, caller, named, title="" if source.implies_a_game else titles[game])


async def _end_season(games: Games, source: CommandSource, club: ClubId, order: EndSeason) -> Code | None:
    if not source.implies_a_game:
        return Code.GROUP_ONLY
    async with games.transaction() as tx:
        record = await clubs.read(tx.sql, games.codec, club, hold=True)
        if record.season != order.season or not record.games:
            return Code.OUT_OF_DATE
        await clubs.write(tx.sql, games.codec, club, rules.next_season(record))
    return None


async def _catch_up(games: Games, club: ClubId) -> None:
    """In many short transactions. What has been counted stays so, even if the caller gives up waiting."""
    async with games.reading() as sql:
        waiting = await clubs.uncounted(sql, club)
    for game in waiting:
        with suppress(Unreadable):  # One damaged game must not hide the others.
            await _count(games, club, game)


async def _count(games: Games, club: ClubId, game_id: GameId) -> None:
    showdowns = rules.Showdowns()
    await greenlet_spawn(lambda: showdowns.count(archive.events_of(games, game_id, rules.EVENT_KINDS)))
    async with games.locked(game_id) as game:
        if await clubs.note_counted(game.sql, game_id) and game.row.status is Status.FINISHED:
            standings = [each.standing for each in all_stats(await game.whole())]
            named = await people.ever_in(game.sql, games.codec, game_id)
            known = {player for player, person in named.items() if person}
            record = await clubs.read(game.sql, games.codec, club, hold=True)
            await clubs.write(
                game.sql, games.codec, club, rules.with_game(record, standings, showdowns, known)
            )
