import pytest

from tests.playground.stage import staged


@pytest.fixture
async def stage():
    async with staged(rate_limits=False) as stage:
        yield stage


@pytest.fixture
def bot(stage):
    return stage.bot
