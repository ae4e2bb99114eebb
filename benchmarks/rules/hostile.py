"""How long `verify`, `judge` and `replay` take to refuse hostile files, under a cap on memory."""

import io
import json
import resource
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple
from zipfile import ZipFile

from benchmarks.figures import Figure
from tests.live.server import LIARPOKER

CAP = 500 * 10**6
_FULL = 32 * 2**20 - 1000
"""Just within the limit on size."""


class Hostile(NamedTuple):
    command: str
    name: str
    reason: str
    content: Callable[[], bytes]


def _record(**changes: object) -> bytes:
    fields = {"record": "liarpoker 1", "format": "blitz", "commitment": "", "seed": "", "hands": 0}
    return json.dumps(fields | {"names": {}, "log": []} | changes, separators=(",", ":")).encode()


def _case(players: int) -> bytes:
    each = ({"name": f"{n}", "put_in": n, "behind": 0} for n in range(players))
    return json.dumps({"variant": "draw", "table": "gm", "min_bet": 1, "players": list(each)}).encode()


def _zip_of_many() -> bytes:
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for number in range(30_000):
            archive.writestr(str(number), b"")
    return content.getvalue()


def _keys(count: int) -> dict[str, list[int]]:
    return {f"k{number}": [] for number in range(count)}


_LINE = {"line": "", "salt": ""}
_LIST = {"first": 1, "last": 200, "sha256": "", "archive": ""}
FILES = [
    *(Hostile(each, "33 MiB", "32 MiB", lambda: b" " * (33 << 20)) for each in ("verify", "judge", "replay")),
    Hostile("verify", "90 KB of empty objects", "at log.0", lambda: _record(log=[{}] * 30_000)),
    Hostile("verify", "32 MiB of them", "1,000,000 values", lambda: _record(log=[{}] * (_FULL // 3))),
    Hostile("verify", "as many as are read", "100,000 entries", lambda: _record(log=[{}] * 499_000)),
    Hostile("verify", "a fault at the very end", "log.99999", lambda: _record(log=[*[_LINE] * 99_999, {}])),
    Hostile("verify", "half a million keys", "5,000 keys", lambda: _record(names=_keys(499_000))),
    Hostile("verify", "thousands of faults", "at names", lambda: _record(names=_keys(5000))),
    Hostile("verify", "a seed of 32 MiB", "4,096 bytes", lambda: _record(seed="🂡" + "s" * _FULL)),
    Hostile("verify", "deep nesting", "JSON", lambda: b"[" * 900_000),
    Hostile("verify", "too many decks", "30,000 sealed decks", lambda: _record(log=[_LIST] * 1000)),
    Hostile("verify", "an archive of many files", "larger than 1 MiB", _zip_of_many),
    Hostile("judge", "one line of 32 MiB", "longer than", lambda: "🂡".encode() + b"[" * _FULL),
    Hostile("judge", "16 million lines", "100,000 lines", lambda: b"1\n" * (_FULL // 2)),
    Hostile("judge", "300 players", "at most 20", lambda: _case(300)),
    Hostile("replay", "a dotted key of 40 KB", "8 parts", lambda: b"a." * 20_000 + b"a = 1"),
    Hostile("replay", "one in a heading", "8 parts", lambda: b"[" + b'"a" . ' * 20_000 + b"a]"),
    Hostile("replay", "one in an inline table", "8 parts", lambda: b"x = {" + b"a." * 100_000 + b"a = 1}"),
    Hostile("replay", "millions of tables", "100,000 hands", lambda: b"[a]\n" * (_FULL // 4)),
    Hostile("replay", "one array of 32 MiB", "256 KiB", lambda: "#🂡\r\nx=[".encode() + b"1," * (_FULL // 2)),
    Hostile("replay", "blank lines", "256 KiB", lambda: b"\n" * _FULL),
    Hostile("replay", "a huge number", "100 digits", lambda: b"variant = 0x" + b"f" * 200_000),
]


def capped(command: str, file: Path, program: Sequence[str] = LIARPOKER) -> subprocess.CompletedProcess[str]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

    arguments = [*program, command, str(file), *(["--password", "x"] if file.suffix == ".zip" else [])]
    return subprocess.run(arguments, preexec_fn=cap, capture_output=True, text=True, timeout=120, check=False)


def refusal(
    hostile: Hostile, program: Sequence[str] = LIARPOKER
) -> tuple[subprocess.CompletedProcess[str], float]:
    """What the command made of it, and in how many seconds from the start of its process."""
    with TemporaryDirectory() as folder:
        content = hostile.content()
        (file := Path(folder, "file.zip" if content.startswith(b"PK") else "file")).write_bytes(content)
        began = perf_counter()
        return capped(hostile.command, file, program), perf_counter() - began


def run() -> list[Figure]:
    figures = []
    for hostile in FILES:
        result, seconds = refusal(hostile)
        if hostile.reason not in result.stdout + result.stderr:
            raise RuntimeError(f"{hostile.name} was not refused: {result.stderr[-500:]}")
        figures.append(Figure(f"{hostile.command}, {hostile.name}, s", seconds, 2))
    return figures
