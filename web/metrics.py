"""The live table's Prometheus metrics. No label tells a game, a person or the kind of a command."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from web.frames import Closing

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

SOCKETS = Gauge("liarpoker_web_sockets", "Pages that are connected.", registry=REGISTRY)
DISMISSALS = Counter(
    "liarpoker_web_dismissals", "Sockets that were closed, and why.", ["reason"], registry=REGISTRY
)
REQUEST_SECONDS = Histogram(
    "liarpoker_web_request_seconds", "From a page's command or question to its answer.", registry=REGISTRY
)
REPORTS_WATCHERS = Gauge(
    "liarpoker_web_reports_watchers",
    "1 while Redis takes word for the bot of who is watching.",
    registry=REGISTRY,
)

for _reason in Closing:
    DISMISSALS.labels(_reason.name.lower())


def exposition() -> bytes:
    return generate_latest(REGISTRY)
