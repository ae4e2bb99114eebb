import pytest

from tests.live.server import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One server for many tests, each in a group of its own."""
    yield shared_server
    assert [line for line in shared_server.complaints if "level=warning" not in line] == []
