import pytest

from tests.operating.kit import Handler
from tests.playground.stage import staged


@pytest.fixture
def handler():
    return Handler()


@pytest.fixture
async def stage():
    async with staged(rate_limits=False) as stage:
        yield stage
