import pytest

from tests.scheduler.processes import scheduling
from tests.scheduler.season import season_of


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """One worker and one beat. They remember nothing, so a file's tests can share them."""
    with scheduling(tmp_path_factory.mktemp("scheduler")) as scheduler:
        yield scheduler


@pytest.fixture
async def season(scheduler, tmp_path):
    async with season_of(scheduler, tmp_path) as season:
        yield season
