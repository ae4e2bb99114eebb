"""Connecting to PostgreSQL at the address that a host hands out, directly or through a pooler."""

import os
import ssl
from pathlib import Path
from typing import Any

import asyncpg
import certifi
from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from shared.settings import PREFIX

DRIVER = "postgresql+asyncpg"
_LIMITS = {"lock_timeout": "2s", "idle_in_transaction_session_timeout": "10s"}
_FOR_OTHER_CLIENTS = (
    *("connect_timeout", "connection_limit", "pool_timeout", "socket_timeout", "timeout", "command_timeout"),
    *("pgbouncer", "pool_mode", "supa", "statement_cache_size", "prepared_statement_cache_size"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval", "uselibpqcompat"),
)
"""They tune another driver or its pool. asyncpg would pass them to the server, which refuses them."""
_SO_ANYWAY = {("schema", "public"), ("gssencmode", "disable"), ("gssencmode", "prefer")}
_SSL_MODES = {"true": "require", "no-verify": "require", "false": "disable"}


async def connect(url: URL, patience: float, *, reading: bool, serving: bool) -> AsyncEngine:
    options: dict[str, Any] = {"dsn": _dsn(url), "timeout": patience}
    pooled = await _is_pooled(options)
    if pooled:  # The next transaction may be on another session, which lacks what this one prepared.
        options |= {"statement_cache_size": 0, "prepared_statement_cache_size": 0}
    if serving:
        options |= {"command_timeout": 2 * patience, "server_settings": None if pooled else _LIMITS}
    database = create_async_engine(
        f"{DRIVER}://",
        isolation_level="REPEATABLE READ" if reading else "READ COMMITTED",
        pool_size=10,
        max_overflow=0,
        pool_timeout=patience,
        hide_parameters=True,
        connect_args=options,
    )
    if serving and pooled:
        event.listen(database.sync_engine, "begin", _limit_transaction)
    return database


def trouble(url: URL, error: BaseException) -> str | None:
    server = f"PostgreSQL at {url.host}" if url.host else "PostgreSQL"
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {server} is not trusted ({error.verify_message}): "
            f"add sslrootcert=FILE, with your host's CA certificate, to {PREFIX}DATABASE_URL."
        )
    match getattr(error, "sqlstate", None):
        case "53100":
            return f"The disk of {server} is full: free some space there."
        case "25006":
            return f"{server} is read-only: use the primary server, and see that its disk is not full."
        case "XX001" | "XX002":
            return f"The database of {server} is damaged: bring back a backup with `liarpoker restore`."
    return None


async def _is_pooled(options: dict[str, Any]) -> bool:
    """A pooler greets its client with a process id of its own making."""
    connection = await asyncpg.connect(**options, statement_cache_size=0, command_timeout=options["timeout"])
    try:
        async with connection.transaction():
            return bool(await connection.fetchval("SELECT pg_backend_pid()") != connection.get_server_pid())
    finally:
        await connection.close()


def _limit_transaction(connection: Connection) -> None:
    settings = (f"set_config('{name}', '{value}', true)" for name, value in _LIMITS.items())
    connection.exec_driver_sql(f"SELECT {', '.join(settings)}")


def _dsn(url: URL) -> str:
    """asyncpg reads most of libpq's parameters. The rest are put in its terms, and never more weakly."""
    query = {name: values[-1] for name, values in url.normalized_query.items()}
    query = {k: v for k, v in query.items() if k not in _FOR_OTHER_CLIENTS and (k, v) not in _SO_ANYWAY}
    if mode := query.pop("sslmode", query.pop("ssl", None)):
        query["sslmode"] = _SSL_MODES.get(mode, mode)
    roots = query.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    # asyncpg cannot bind a channel. Checking the certificate keeps out the same impostor.
    if query.pop("channel_binding", None) == "require" or roots == "system":
        query["sslmode"] = "verify-full"
    has_own_roots = roots or (Path.home() / ".postgresql" / "root.crt").exists()
    if roots == "system" or (query.get("sslmode") == "verify-full" and not has_own_roots):
        query["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    return url.set(drivername="postgresql", query=query).render_as_string(hide_password=False)
