"""Logging. Nothing that a player sends or is dealt is ever logged, not even the kind of a command."""

import logging
import sys
import traceback

import structlog
from structlog.typing import EventDict, WrappedLogger


def configure(part: str, level: str) -> None:
    def name_part(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
        return {"part": part, **event}

    formatter = structlog.stdlib.ProcessorFormatter(
        processors=[
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            name_part,
            _frames_only,
            structlog.processors.LogfmtRenderer(key_order=["timestamp", "level", "part", "event"]),
        ]
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(formatter)
    # Libraries log statements, URLs and payloads below this level.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    structlog.configure(
        processors=[_keep_exception, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    for package in ("bot", "engine_service", "liarpoker", "scheduler", "shared"):
        logging.getLogger(package).setLevel(level.upper())


def _keep_exception(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    return {**event, "exc_info": sys.exc_info()} if event.get("exc_info") is True else event


def _frames_only(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """An exception's message can quote a token or a card, so only its type and its frames are kept."""
    kind, _error, trace = event.pop("exc_info", None) or (None, None, None)
    if kind is not None:
        frames = traceback.extract_tb(trace)[-8:]
        event["error"] = kind.__name__
        event["at"] = " < ".join(f"{frame.filename}:{frame.lineno}" for frame in reversed(frames))
    return event
