"""Button presses that the bot may still answer, or name in an ephemeral message."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.ids import IdGenerator

ANSWER_WITHIN = 15
_SERIAL_DIGITS = 10
_TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


@dataclass(frozen=True, slots=True)
class PressAnswer:
    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(slots=True)
class Press:
    id: str
    user: int
    chat: int
    expires: float
    answer: PressAnswer | None = None


class OpenPresses:
    """Each user's presses are numbered apart, so that an id tells nothing about anyone else's."""

    def __init__(self, ids: IdGenerator, real_time: Callable[[], float]) -> None:
        self._ids = ids
        self._real_time = real_time
        self._last: defaultdict[int, int] = defaultdict(int)
        self._open: dict[str, Press] = {}

    def open(self, user_id: int, chat_id: int) -> Press:
        self._drop_expired()
        serial = self._last[user_id] = self._ids.after(self._last[user_id])
        press = Press(
            f"{user_id}{serial:0{_SERIAL_DIGITS}}", user_id, chat_id, self._real_time() + ANSWER_WITHIN
        )
        self._open[press.id] = press
        return press

    def answer(self, press_id: str, answer: PressAnswer) -> None:
        self._drop_expired()
        press = self._open.get(press_id)
        if press is None or press.answer is not None:
            raise BadRequest(_TOO_OLD)
        press.answer = answer

    def check_recent(self, press_id: str, user_id: int, chat_id: int) -> None:
        self._drop_expired()
        press = self._open.get(press_id)
        if press is None or (press.user, press.chat) != (user_id, chat_id):
            raise BadRequest(_TOO_OLD)

    def _drop_expired(self) -> None:
        now = self._real_time()
        self._open = {press.id: press for press in self._open.values() if press.expires >= now}


def presser(press_id: str) -> int | None:
    """
    >>> presser("10020000000007"), presser("made up")
    (1002, None)
    """
    user_id = press_id[:-_SERIAL_DIGITS]
    return int(user_id) if user_id.isdecimal() and len(user_id) < 20 else None
