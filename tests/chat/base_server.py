"""What a test can do with a server, whether that runs in the test's process or as `liarpoker up`."""

import asyncio
import json
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from liarpoker import maintenance
from shared.settings import Settings

NOON = 1_800_014_400  # Friday 15 January 2027, 12:00 UTC


class BaseServer(ABC):
    folder: Path

    @abstractmethod
    def api(self, path, body=None, method=None):
        """Calls the playground's control API."""

    @abstractmethod
    def engine(self, path):
        """Tests only look through this. People act through the playground."""

    @abstractmethod
    def messages(self, chat):
        """Everyone's, as the control API shows them."""

    @abstractmethod
    def file(self, file_id):
        """The content of a picture or a document."""

    @abstractmethod
    def drain(self):
        """Returns once every update is handled, all that is due has happened, and all news is delivered."""

    @abstractmethod
    def until(self, condition, what="a condition"):
        """Lets the server work, with the game's clock standing, and returns the condition's true value."""

    def skip(self, seconds=None):
        """Moves the game's clock by so much, or to the next deadline."""
        self.api("/clock", {} if seconds is None else {"seconds": seconds})
        self.drain()

    def skip_until(self, condition, what="a condition", most=400):
        for _ in range(most):
            if result := condition():
                return result
            self.skip()
        raise AssertionError(f"{what} did not come in {most} deadlines")

    def audit(self):
        """As `liarpoker audit --json`, without the second that a process takes to start."""
        settings = Settings(_env_file=None, bot_token=None, database_url=None, data_dir=self.folder / "data")
        with redirect_stdout(StringIO()) as printed, ThreadPoolExecutor() as no_loop:
            code = no_loop.submit(asyncio.run, maintenance.run_audit(settings, as_json=True)).result()
        assert code == 0, printed.getvalue()
        return json.loads(printed.getvalue())
