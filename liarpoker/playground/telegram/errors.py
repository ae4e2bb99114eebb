"""The two ways of saying no: to the bot, in Telegram's words, and to a person."""

from http import HTTPStatus


class BotApiError(Exception):
    def __init__(self, status: int, reason: str = "", **parameters: int) -> None:
        phrase = HTTPStatus(status).phrase
        self.status = status
        self.description = f"{phrase}: {reason}" if reason else phrase
        self.parameters = parameters
        super().__init__(self.description)


class BadRequest(BotApiError):
    def __init__(self, reason: str, **parameters: int) -> None:
        super().__init__(HTTPStatus.BAD_REQUEST, reason, **parameters)


class Forbidden(BotApiError):
    def __init__(self, reason: str) -> None:
        super().__init__(HTTPStatus.FORBIDDEN, reason)


class Conflict(BotApiError):
    def __init__(self, reason: str) -> None:
        super().__init__(HTTPStatus.CONFLICT, reason)


class TooManyRequests(BotApiError):
    def __init__(self, seconds: int) -> None:
        super().__init__(HTTPStatus.TOO_MANY_REQUESTS, f"retry after {seconds}", retry_after=seconds)


class NotFound(Exception):
    """A person named a user, chat, topic or message that does not exist."""


class ImpossibleAction(Exception):
    """A person tried something that Telegram's apps would not let them do."""
