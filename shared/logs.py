"""Logging. Nothing that a player sends or is dealt is ever logged, not even the kind of a command.

Libraries are not so careful: their errors quote URLs, and the Bot API's URLs hold the token. So their
messages, Python's warnings and a crash all come through here too.
"""

import logging
import re
import sys
import traceback
from types import TracebackType
from typing import Literal, TypeAlias

import structlog
from structlog.typing import EventDict, WrappedLogger

log = structlog.get_logger(__name__)

Format: TypeAlias = Literal["logfmt", "json"]

_FIRST_KEYS = ("timestamp", "level", "part", "event")
_SECRET = re.compile(
    r"""
      (?<=/bot)\d+(?::|%3A)[\w-]+     # a token in a URL
    | \d+(?::|%3A)[\w-]{30,}          # a token anywhere
    | (?<=://)[^\s/]+(?=@)            # a URL's user and password
    | (?<=Bearer\ )[^\s'"]+
    """,
    re.VERBOSE | re.IGNORECASE,
)


def configure(part: str, level: str, log_format: Format = "logfmt") -> None:
    def name_part(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
        event["part"] = part
        return {key: event[key] for key in (*_FIRST_KEYS, *event)}

    renderers = {"logfmt": structlog.processors.LogfmtRenderer, "json": structlog.processors.JSONRenderer}
    formatter = structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=[_headline_only],
        processors=[
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            name_part,
            _frames_only,
            _without_secrets,
            renderers[log_format](),
        ],
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(formatter)
    # Libraries log statements, URLs and payloads below this level.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(capture=True)
    logging.raiseExceptions = False  # It would print a line that it cannot format, with its arguments.
    sys.excepthook = _log_crash
    structlog.configure(
        processors=[_keep_exception, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    for package in ("bot", "engine_service", "liarpoker", "scheduler", "shared", "web"):
        logging.getLogger(package).setLevel(level.upper())


def _log_crash(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    log.critical("stopped by an error", exc_info=(kind, error, trace))


def _keep_exception(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    return {**event, "exc_info": sys.exc_info()} if event.get("exc_info") is True else event


def _headline_only(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """Below its first line, a library's message quotes an exception or a whole update."""
    return {**event, "event": str(event["event"]).strip().partition("\n")[0]}


def _frames_only(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """An exception's message can quote a token or a card, so only its type and its frames are kept."""
    kind, error, trace = event.pop("exc_info", None) or (None, None, None)
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
        kind, trace = type(error), error.__traceback__
    if kind is not None:
        frames = traceback.extract_tb(trace)[-8:]
        event["error"] = kind.__name__
        event["at"] = " < ".join(f"{frame.filename}:{frame.lineno}" for frame in reversed(frames))
    return event


def _without_secrets(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    return {
        key: value if isinstance(value, int | float | None) else _SECRET.sub("***", str(value))
        for key, value in event.items()
    }
