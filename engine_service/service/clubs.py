"""A club's record. A game is counted into it once, when the record is next asked for."""

from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.util import greenlet_spawn

from engine_service.rules import club as rules
from engine_service.rules.game import all_stats
from engine_service.service import archive
from engine_service.service.games import Games, LockedGame, Transaction
from engine_service.service.sources import CommandSource
from engine_service.store import clubs, durable, people
from engine_service.store.clubs import WeeklyLobby
from engine_service.store.codec import Unreadable
from shared.model.answers import ClubShown
from shared.model.commands import ClubCommand, EndSeason, StopWeekly
from shared.model.game import Status
from shared.model.refusals import Code, Refusal
from shared.model.units import ClubId, GameId, PlayerId, Time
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
    async with games.transaction() as tx:
        known = await people.recognise(tx.sql, codec, source.request.caller, hold=True)
        await source.note_presence(tx, caller, came=known == caller)
        refused = await _carry_out(tx, source, club, caller, command)
        record, weekly = await clubs.read(tx.sql, codec, club), await clubs.weekly_of(tx.sql, club)
        named = await people.look_up(tx.sql, codec, record.people)
    shown = ClubShown(rules.view(record, caller, weekly.at if weekly else None))
    return Reply(refused or shown, game, caller, named, title="" if source.implies_a_game else titles[game])


async def weekly_is_anothers(games: Games, game: LockedGame, caller: PlayerId) -> Refusal | None:
    club = await clubs.of_game(game.sql, game.row.id, playground=games.playground)
    return await _unless_theirs(game.sql, club, caller) if club else None


async def plan_weekly(games: Games, game: LockedGame, caller: PlayerId, at: Time) -> None:
    if club := await clubs.of_game(game.sql, game.row.id, playground=games.playground):
        await clubs.admit(game.sql, club, caller)
        await clubs.plan_weekly(game.sql, WeeklyLobby(club, at, game.row.id, caller))


async def _unless_theirs(sql: AsyncConnection, club: ClubId, caller: PlayerId) -> Refusal | None:
    weekly = await clubs.weekly_of(sql, club)
    return Refusal(Code.WEEKLY_IS_ANOTHERS) if weekly and weekly.by != caller else None


async def _carry_out(
    tx: Transaction, source: CommandSource, club: ClubId, caller: PlayerId, command: ClubCommand
) -> Refusal | None:
    match command:
        case StopWeekly():
            if not command.as_admin and (refused := await _unless_theirs(tx.sql, club, caller)):
                return refused
            await clubs.stop_weekly(tx.sql, club)
        case EndSeason():
            record = await clubs.read(tx.sql, tx.games.codec, club, hold=True)
            if not source.implies_a_game or record.season != command.season or not record.games:
                return Refusal(Code.OUT_OF_DATE if source.implies_a_game else Code.GROUP_ONLY)
            await clubs.write(tx.sql, tx.games.codec, club, rules.next_season(record))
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
        state = await game.whole()
        was_played = state.game.status is Status.FINISHED and state.game.hands > 0
        if await clubs.note_counted(game.sql, game_id) and was_played:
            standings = [each.standing for each in all_stats(state)]
            named = await people.ever_in(game.sql, games.codec, game_id)
            known = {player for player, person in named.items() if person}
            record = await clubs.read(game.sql, games.codec, club, hold=True)
            await clubs.write(
                game.sql, games.codec, club, rules.with_game(record, standings, showdowns, known)
            )
