"""`liarpoker migrate`, `audit` and `erase`."""

import json
from dataclasses import asdict

from engine_service.store import database, realm, revisions
from engine_service.store.audit import GameAudit, audit
from engine_service.store.codec import Codec
from liarpoker.launcher import run_file
from liarpoker.plurals import counted
from shared.client import EngineClient, EngineUnavailable
from shared.model.wire import Erasure
from shared.settings import PREFIX, Settings, SetupProblem


async def migrate(settings: Settings) -> None:
    if settings.database_url is None:
        settings.make_data_dir()
    async with database.opened(settings.database) as sql:
        await revisions.migrate(sql)
    print("The database is up to date.")


async def run_audit(settings: Settings, *, as_json: bool) -> int:
    """Returns the exit code."""
    codec = codec_of(settings)
    async with database.opened(settings.database, reading=True) as sql, sql.begin() as tx:
        await revisions.require_current(tx)
        await realm.check_key(tx, codec)
        games = await audit(tx, codec)
    ok = not any(game.problems for game in games)
    print(json.dumps({"ok": ok, "games": list(map(_as_json, games))}) if as_json else report(games, ok=ok))
    return 0 if ok else 1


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


def stored_key(settings: Settings) -> str | None:
    """Unlike a server's start, this never makes one."""
    exists = settings.storage_key or (settings.data_dir / "storage_key").exists()
    return settings.secret("storage_key") if exists else None


def codec_of(settings: Settings) -> Codec:
    if (key := stored_key(settings)) is None:
        raise SetupProblem(
            f"There is no storage key in {settings.data_dir}: set {PREFIX}DATA_DIR or {PREFIX}STORAGE_KEY."
        )
    return Codec(key)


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
