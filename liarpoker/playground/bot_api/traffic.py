"""A record of the bot's latest calls."""

import hashlib
from collections import deque
from dataclasses import dataclass, field
from itertools import takewhile

from liarpoker.playground.telegram.files import Upload
from liarpoker.playground.telegram.model import Json

CALLS_KEPT = 20_000


@dataclass(slots=True)
class Call:
    method: str
    chat: int | None = None
    params: Json = field(default_factory=dict)


class CallLog:
    def __init__(self) -> None:
        self.count = 0
        self._calls: deque[Json] = deque(maxlen=CALLS_KEPT)

    def record(self, call: Call, status: int, error: str | None) -> None:
        self.count += 1
        params = {name: _summary(value) for name, value in call.params.items()}
        outcome = {"status": status, "error": error}
        self._calls.append(
            {"n": self.count, "method": call.method, "chat": call.chat, "params": params} | outcome
        )

    def after(self, n: int) -> list[Json]:
        return list(takewhile(lambda call: call["n"] > n, reversed(self._calls)))[::-1]


def _summary(value: object) -> object:
    if not isinstance(value, Upload):
        return value
    return {
        "name": value.name,
        "size": len(value.content),
        "sha256": hashlib.sha256(value.content).hexdigest(),
    }
