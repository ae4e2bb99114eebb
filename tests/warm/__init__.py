"""A Python that has already imported the product, for tests that start real processes.

A bot takes seconds to import its libraries. So one server imports them all, and forks for each command.
What a test or the launcher starts is `client.py`, which lives exactly as long as that fork.
"""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_FOLDER = "WARM_PYTHON_{}"
"""In the environment, so that pytest's workers share one server."""


def python(imports="everything"):
    """The path of a program that takes `-m MODULE` and `-c CODE` as Python does."""
    if _FOLDER.format(imports) not in os.environ:
        start(imports)
    return str(Path(os.environ[_FOLDER.format(imports)], "python"))


def real_pid(pid):
    """The process that does the work of this one."""
    note, deadline = Path(python()).with_name(str(pid)), time.monotonic() + 120
    while not note.is_symlink():
        assert time.monotonic() < deadline, f"process {pid} was never forked"
        time.sleep(0.005)
    return int(note.readlink().name)


def start(imports="everything"):
    """Does not wait for the imports: commands queue at the socket. The server ends with this process."""
    folder, here = Path(tempfile.mkdtemp()), Path(__file__).parent
    (folder / "python").write_text(f"#!{sys.executable} -IS\n{(here / 'client.py').read_text()}")
    (folder / "python").chmod(0o700)
    with socket.create_server(str(folder / "socket"), family=socket.AF_UNIX) as listener:
        server = subprocess.Popen(
            [sys.executable, "-m", "tests.warm.server", folder / "python", str(listener.fileno()), imports],
            cwd=here.parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            pass_fds=[listener.fileno()],
            start_new_session=True,
        )
    os.environ[_FOLDER.format(imports)] = str(folder)
    atexit.register(shutil.rmtree, folder)
    atexit.register(server.communicate)
