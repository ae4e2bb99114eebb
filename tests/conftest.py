import asyncio
import gc
import os
import shutil
from pathlib import Path

import pytest

from tests import warm
from tests.virtual_time import SkippingLoop

_IN_MEMORY = Path("/dev/shm")

gc.disable()  # What is imported stays for good, so searching it for garbage would only take time.


def pytest_configure(config):
    if _IN_MEMORY.is_dir() and shutil.disk_usage(_IN_MEMORY).free > 2**30:
        # Waiting for a disk at each commit would take longer than the commits do.
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(_IN_MEMORY))
    if config.getoption("numprocesses"):
        warm.start()


def pytest_collection_modifyitems(items):
    """The tests that start whole servers go first, so that no core is left idle at the end."""
    items.sort(key=lambda item: "tests/live/" not in item.nodeid)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop():
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


def pytest_asyncio_loop_factories(item):
    skips = item.get_closest_marker("virtual_time")
    return {"virtual": SkippingLoop} if skips else {"real": asyncio.new_event_loop}


@pytest.fixture
def warm_backups(monkeypatch):
    """An engine in the test's process makes its backups in a child that starts at once."""
    from engine_service.service import backup_schedule

    monkeypatch.setattr(backup_schedule, "_CHILD", (warm.python(), *backup_schedule._CHILD[1:]))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
