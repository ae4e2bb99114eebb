import pytest

from bot.delivery.budgets import DirectChatBudget, GroupBudget
from tests.engine.stores import shared_redis
from tests.operating.club import opened
from tests.operating.kit import Handler
from tests.playground.stage import staged


@pytest.fixture
def handler():
    return Handler()


@pytest.fixture
async def stage():
    async with staged(rate_limits=False) as stage:
        yield stage


@pytest.fixture
def redis_url():
    return shared_redis()


@pytest.fixture
async def club(tmp_path, redis_url, monkeypatch):
    """Its bot neither waits for a rival nor paces itself, which other tests cover."""
    monkeypatch.setattr("bot.intake.polling._PROBE", 0)
    for budget in (GroupBudget, DirectChatBudget):
        monkeypatch.setattr(budget, "delay", lambda *_: 0)
    async with opened(tmp_path, redis_url) as club:
        yield club
