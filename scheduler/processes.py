"""Running the worker and beat."""

import warnings

from celery import signals
from celery.exceptions import SecurityWarning

from scheduler.app import create_app
from shared.settings import Settings


def run_worker(settings: Settings) -> None:
    """The tasks only wait for the engine, so one thread is enough."""
    _keep_our_logging()
    # Celery warns at length against root, for fear of pickled tasks. This worker accepts only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    lean = ["--pool=solo", "--without-mingle", "--without-gossip", "--without-heartbeat"]
    create_app(settings).start(["--quiet", "worker", *lean])


def run_beat(settings: Settings) -> None:
    _keep_our_logging()
    create_app(settings).start(["--quiet", "beat"])


def _keep_our_logging() -> None:
    """Celery sets up its own unless this signal has a receiver."""
    signals.setup_logging.connect(lambda **_: None, weak=False)
