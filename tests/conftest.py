import os

import pytest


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
