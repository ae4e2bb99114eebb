from uuid import uuid4

import pytest

from engine_service.store import database, revisions
from shared.settings import Settings
from tests.engine.house import serving
from tests.engine.stores import running_postgres, running_redis
from tests.live.server import NOON


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as create:
        yield create


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.external)])
def database_url(request):
    return request.getfixturevalue("postgres")(f"t{uuid4().hex}") if request.param == "postgresql" else None


@pytest.fixture
async def settings(tmp_path, redis_url, database_url):
    chosen = Settings(
        _env_file=None,
        bot_token=None,
        data_dir=tmp_path,
        database_url=database_url,
        redis_url=redis_url,
        playground=True,
        seed="engine",
        clock_start=NOON,
    )
    async with database.opened(chosen.database) as sql:
        await revisions.migrate(sql)
    return chosen


@pytest.fixture
async def house(settings):
    async with serving(settings) as house:
        yield house
