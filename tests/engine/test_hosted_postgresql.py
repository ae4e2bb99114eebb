"""PostgreSQL as hosts hand it out: behind a real PgBouncer in transaction mode, under TLS."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import pytest
from sqlalchemy import make_url, text

from engine_service.store import database
from engine_service.store.database import DatabaseOut
from liarpoker import ports
from shared.model import commands
from shared.model.betting import Move
from shared.model.wire import Venue
from shared.settings import SetupProblem
from tests.certificates import self_signed
from tests.engine.house import prepared, serving
from tests.live.server import until

pytestmark = pytest.mark.external

CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={postgres}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
client_tls_sslmode = require
client_tls_cert_file = localhost.crt
client_tls_key_file = localhost.key
"""
LIMITS = text(
    "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"
)


@pytest.fixture(scope="module")
def pooler(postgres):
    """Its port and its certificate."""
    (port,) = ports.free_ports(1)
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        certificate, _ = self_signed(folder)
        (folder / "users").write_text('"test" ""')
        behind = make_url(postgres(f"t{uuid4().hex}")).port
        (folder / "ini").write_text(CONFIGURATION.format(postgres=behind, port=port))
        for path in (folder, *folder.iterdir()) if user else ():
            shutil.chown(path, user)
        command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "--quiet", "ini"]
        with subprocess.Popen(command, user=user, cwd=folder) as server:
            try:
                until(listens, "PgBouncer")
                yield port, certificate
            finally:
                server.kill()


@pytest.fixture
def hosted(postgres, pooler):
    return f"postgres://test@localhost:{pooler[0]}/{make_url(postgres(f't{uuid4().hex}')).database}"


async def ask(address, query, **options):
    async with database.opened(address, **options) as sql, sql.begin() as tx:
        return tuple((await tx.execute(query)).one())


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require",
        "ssl=require",
        "ssl=true",
        "sslmode=require&pgbouncer=true&connection_limit=1&supa=base-pooler.x&schema=public",
        "sslmode=require&channel_binding=prefer&connect_timeout=15&application_name=poker&gssencmode=disable",
        "sslmode=verify-full&sslrootcert={certificate}",
        "sslmode=require&channel_binding=require&sslrootcert={certificate}",
    ],
)
async def test_an_address_works_as_a_host_hands_it_out(hosted, pooler, query):
    assert await ask(f"{hosted}?{query.format(certificate=pooler[1])}", text("SELECT 1")) == (1,)


@pytest.mark.parametrize(
    "query", ["sslmode=verify-full", "sslrootcert=system", "sslmode=require&channel_binding=require"]
)
async def test_an_address_that_asks_for_proof_gets_it_from_the_systems_roots(
    hosted, pooler, query, monkeypatch
):
    with pytest.raises(SetupProblem, match=r"certificate .* is not trusted"):
        await ask(f"{hosted}?{query}", text("SELECT 1"))
    monkeypatch.setenv("SSL_CERT_FILE", str(pooler[1]))
    assert await ask(f"{hosted}?{query}", text("SELECT 1")) == (1,)
    with pytest.raises(SetupProblem, match="mismatch"):
        await ask(f"{hosted.replace('localhost', '127.0.0.1')}?{query}", text("SELECT 1"))


async def test_a_server_without_tls_is_refused_when_it_is_required_and_no_password_is_shown(postgres):
    with pytest.raises(SetupProblem, match="rejected SSL") as refused:
        await ask(f"{postgres(f't{uuid4().hex}')}?sslmode=require&password=hunter2", text("SELECT 1"))
    assert "hunter2" not in str(refused.value)


async def test_a_connection_that_is_lost_after_its_first_answer_is_named(postgres):
    with pytest.raises(SetupProblem, match="Cannot reach the database"):
        await ask(postgres(f"t{uuid4().hex}"), text("SELECT pg_terminate_backend(pg_backend_pid())"))


async def test_a_read_only_server_is_named(postgres):
    with pytest.raises(SetupProblem, match="is read-only"):
        await ask(
            f"{postgres(f't{uuid4().hex}')}?default_transaction_read_only=on", text("CREATE TABLE t ()")
        )


async def test_an_engine_has_its_time_outs_with_or_without_a_pooler_and_leaves_none_behind(hosted, postgres):
    for address in (hosted, postgres(f"t{uuid4().hex}")):
        assert await ask(address, LIMITS, serving=True) == ("2s", "10s")
        assert await ask(address, LIMITS) == ("0", "0")


async def test_games_are_played_side_by_side_through_a_pooler(tmp_path, redis_url, hosted):
    async with serving(await prepared(tmp_path, redis_url, hosted)) as house:
        venues = {await house.deal(venue=Venue(-n)): Venue(-n) for n in range(1, 7)}

        async def fold_twice(game):
            for _ in range(2):
                await house.ask(await house.actor(game), commands.Act(Move.FOLD), venue=venues[game])

        await asyncio.gather(*map(fold_twice, venues))
        assert [(await house.table(game)).turn for game in venues] == [None] * 6
        assert await house.problems() == []

        async with house.engine.games.locked(1):
            with pytest.raises(DatabaseOut):
                async with house.engine.games.locked(1):
                    pass
