from uuid import uuid4

import pytest

from tests.engine.house import prepared, serving
from tests.engine.stores import running_postgres, shared_redis


@pytest.fixture(scope="session")
def redis_url():
    return shared_redis()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as create:
        yield create


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.external)])
def database_url(request):
    return request.getfixturevalue("postgres")(f"t{uuid4().hex}") if request.param == "postgresql" else None


@pytest.fixture
async def settings(tmp_path, redis_url, database_url):
    return await prepared(tmp_path, redis_url, database_url)


@pytest.fixture
async def house(settings):
    async with serving(settings) as house:
        yield house
