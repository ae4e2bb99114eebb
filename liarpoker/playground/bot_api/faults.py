"""Failures ordered in advance."""

from dataclasses import dataclass
from http import HTTPStatus

from liarpoker.playground.bot_api.traffic import Call
from liarpoker.playground.telegram.errors import BotApiError, TooManyRequests


@dataclass(slots=True)
class InjectedFault:
    """With `carried_out`, the call takes effect and only its answer is lost."""

    status: int
    count: int
    retry_after: int
    method: str | None
    chat: int | None
    carried_out: bool
    reason: str

    def strikes(self, call: Call) -> bool:
        # A poll is always in flight, and would use up a fault that is meant for the bot's next send.
        is_meant = call.method == self.method if self.method else call.method != "getUpdates"
        return is_meant and self.chat in (None, call.chat)

    def refusal(self) -> BotApiError:
        is_flood = self.status == HTTPStatus.TOO_MANY_REQUESTS
        return TooManyRequests(self.retry_after) if is_flood else BotApiError(self.status, self.reason)


class FaultQueue:
    def __init__(self) -> None:
        self.waiting: list[InjectedFault] = []

    def take(self, call: Call) -> InjectedFault | None:
        fault = next((fault for fault in self.waiting if fault.strikes(call)), None)
        if fault:
            fault.count -= 1
            self.waiting = [fault for fault in self.waiting if fault.count]
        return fault
