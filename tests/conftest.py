import os
import shutil
from pathlib import Path

import pytest

_IN_MEMORY = Path("/dev/shm")


def pytest_configure():
    """Waiting for a disk at each commit would take longer than the commits do."""
    if _IN_MEMORY.is_dir() and shutil.disk_usage(_IN_MEMORY).free > 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(_IN_MEMORY))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


def pytest_collection_modifyitems(items):
    """The tests that start whole servers go first, so that no core is left idle at the end."""
    items.sort(key=lambda item: "tests/live/" not in item.nodeid)
