import asyncio
import gc
import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from tests import warm
from tests.virtual_time import SkippingLoop

_IN_MEMORY = Path("/dev/shm")
_SLOW = ("live", "chat", "scheduler", "engine", "operating")

gc.disable()  # What is imported stays for good, so searching it for garbage would only take time.

if "PYTEST_XDIST_WORKER" in os.environ:
    # A test that asks for a new Python gets a cold one. Another conftest may ask before any hook has run.
    sys.executable = sys.orig_argv[0]


def pytest_configure(config):
    if _IN_MEMORY.is_dir() and shutil.disk_usage(_IN_MEMORY).free > 2**30:
        # Waiting for a disk at each commit would take longer than the commits do.
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(_IN_MEMORY))
    if workers := config.getoption("numprocesses"):
        config.option.tx = [f"popen//python={warm.python()}"] * workers


def pytest_collection_modifyitems(config, items):
    """For several workers, the folders take turns, so that one worker computes while another waits.

    The slow folders are done by half-way, or the last of their files would keep every other worker idle.
    """
    if not hasattr(config, "workerinput"):
        return
    folders = defaultdict(list)
    for file in dict.fromkeys(item.path for item in items):
        folders[file.parent.name].append(file)
    turns = {
        file: number / len(files) / (2 if folder in _SLOW else 1)
        for folder, files in folders.items()
        for number, file in enumerate(files)
    }
    items.sort(key=lambda item: turns[item.path])


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop():
    gc.freeze()
    gc.set_threshold(100_000, 50, 100)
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
