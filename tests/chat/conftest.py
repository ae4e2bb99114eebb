import pytest

from tests.chat.server import ChatServer


@pytest.fixture
def server(tmp_path):
    with ChatServer(tmp_path) as server:
        yield server
    assert server.errors == []
