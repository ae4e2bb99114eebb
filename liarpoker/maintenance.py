"""`liarpoker migrate`, `audit` and `erase`."""

import json
import sys
from dataclasses import asdict

from sqlalchemy.ext.asyncio import AsyncEngine

from engine_service.service import backups, set_up
from engine_service.store import backup, damage, database, keys, revisions
from engine_service.store.audit import GameAudit, audit
from engine_service.store.backup_folder import BackupFolder
from engine_service.store.schema import REVISION
from liarpoker import existing_database
from liarpoker.launcher import run_file
from liarpoker.plurals import counted
from shared import owner_only_files
from shared.client import EngineClient, EngineUnavailable
from shared.model.wire import Erasure
from shared.settings import Settings, SetupProblem

IF_DAMAGED = "stop the server, move the database aside, and run `liarpoker restore`."


async def migrate(settings: Settings) -> None:
    if settings.database_url is None:
        settings.make_data_dir()
    async with database.opened(settings.database) as sql:
        owner_only_files.protect(set_up.our_files(settings))
        await _back_up_if_older(sql, settings)
        await revisions.migrate(sql)
    print("The database is up to date.")


async def prepare(settings: Settings) -> None:
    """For `up`. The engine checks the same, but among the other parts' messages, and after a migration."""
    opening = (
        existing_database.database_of(settings)
        if set_up.signs_of_use(settings)
        else database.opened(settings.database)
    )
    async with opening as sql, sql.begin() as tx:
        await revisions.stored(tx)
        key = await set_up.storage_key(tx, settings)
        if await keys.has_been_served(tx):
            await keys.codec_for(tx, key)
    await migrate(settings)


async def _back_up_if_older(sql: AsyncEngine, settings: Settings) -> None:
    async with sql.begin() as tx:
        if await revisions.stored(tx) == REVISION or not await backup.is_in_use(tx):
            return
    key, folder = set_up.existing_key(settings), BackupFolder(settings.backups)
    with backups.explained(folder), folder.locked():
        async with database.opened(settings.database, reading=True) as one_moment:
            await backups.make(one_moment, key, folder)
    # Not to standard output, which `up` does not show.
    print(f"Migrating. The database as it was is in {folder.automatic()[0]}.", file=sys.stderr)


async def run_audit(settings: Settings, *, as_json: bool) -> int:
    """Returns the exit code."""
    key = set_up.existing_key(settings)
    async with existing_database.database_of(settings, reading=True) as sql:
        games, damaged = await examine(sql, key)
    ok = not (damaged or any(game.problems for game in games))
    if as_json:
        print(
            json.dumps(
                {"ok": ok, "games": list(map(_as_json, games))} | ({"damage": damaged} if damaged else {})
            )
        )
    elif damaged:
        print(*(f"DAMAGED: {each}" for each in damaged), f"NOT ok: {IF_DAMAGED}", sep="\n")
    else:
        print(report(games, ok=ok))
    return 0 if ok else 1


async def examine(sql: AsyncEngine, key: str) -> tuple[list[GameAudit], list[str]]:
    """Each game's audit, or else what is damaged."""
    async with sql.connect() as tx:
        await revisions.require_current(tx)
        damaged = await damage.in_the_file(tx) or await damage.in_any_row(tx, await keys.codec_for(tx, key))
        return [] if damaged else await audit(tx, await keys.codec_for(tx, key)), damaged


async def erase(settings: Settings, telegram_id: int) -> int:
    """Through the engine, since their games must go on without them. Returns the exit code."""
    url = run_file.address(settings.data_dir, "engine") or settings.engine_url
    try:
        async with EngineClient(url, settings.secret("service_secret")) as engine:
            found = await engine.erase(Erasure(telegram_id))
    except EngineUnavailable:
        raise SetupProblem(f"The engine at {url} does not answer: start the server, and try again.") from None
    print("Erased." if found else f"Nobody with the id {telegram_id} is stored.")
    return 0 if found else 1


def _as_json(game: GameAudit) -> dict[str, object]:
    return {name: value for name, value in asdict(game).items() if name != "problems" or value}


def report(games: list[GameAudit], *, ok: bool) -> str:
    lines = []
    for game in games:
        lines.append(
            f"game {game.id}: {game.format}, {game.status}, day {game.day}, {counted(game.hands, 'hand')}, "
            f"{counted(len(game.chips), 'player')} with {sum(game.chips.values()):,} chips"
        )
        lines += [f"  WRONG: {problem}" for problem in game.problems]
    return "\n".join([*lines, "ok: every bankroll and pot agrees with the ledger" if ok else "NOT ok"])
