import pytest

from liarpoker import ports
from tests.scheduler.direct import DirectScheduler
from tests.scheduler.season import season_of


@pytest.fixture
def scheduler():
    """A file whose subject is Celery has a fixture of this name with real processes."""
    with ports.listen(0) as listener:
        yield DirectScheduler(listener)


@pytest.fixture
async def season(scheduler, tmp_path):
    async with season_of(scheduler, tmp_path) as season:
        yield season
