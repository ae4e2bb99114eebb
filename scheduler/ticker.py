"""Beat's scheduler. It keeps no file, since there is nothing to remember, and it keeps the queue short."""

from typing import Any

import structlog
from celery.beat import Scheduler
from redis import Redis
from redis.exceptions import RedisError

from scheduler.app import QUEUE
from shared.model.units import Seconds
from shared.vitals import Need, Vitals

log = structlog.get_logger(__name__)

MOST_WAITING = 40
"""A tick expires only when a worker looks at it, so with no worker they would pile up."""
_RETRY = 0.5


class Ticker(Scheduler):
    def __init__(self, redis: Redis, vitals: Vitals, **options: Any) -> None:
        self._redis = redis
        self._vitals = vitals
        super().__init__(**options)

    def tick(self, *_: Any, **__: Any) -> Seconds:
        """Sends one tick at most, and returns how long to sleep."""
        self._vitals.pulse()
        try:
            self._redis.ltrim(QUEUE, 0, MOST_WAITING - 2)  # The newest are first, and one is about to join.
        except RedisError as error:
            if not self._vitals.lacks(Need.REDIS):
                log.warning("Redis does not answer; no ticks are sent", error=type(error).__name__)
            self._vitals.note(Need.REDIS, met=False)
            return _RETRY
        self._vitals.note(Need.REDIS, met=True)
        return float(super().tick())
