"""Beat's scheduler. It keeps no file, since there is nothing to remember, and it keeps the queue short.

Celery's own goes by the system's clock, and stands still for as long as that has stepped back.
"""

from typing import Any

import structlog
from celery.beat import Scheduler, SchedulingError
from redis import Redis
from redis.exceptions import RedisError

from scheduler.app import QUEUE
from scheduler.tick_health import TickHealth
from shared.health_state import Dependency
from shared.model.units import Seconds

log = structlog.get_logger(__name__)

MOST_WAITING = 40
"""With no worker, ticks would pile up."""
_RETRY = 0.5


class Ticker(Scheduler):
    def __init__(self, redis: Redis, health: TickHealth, **options: Any) -> None:
        self._redis = redis
        self._health = health
        super().__init__(**options)

    def tick(self, *_: Any, **__: Any) -> Seconds:
        """Sends a tick for each job, and returns how long to sleep."""
        self._health.pulse()
        try:
            for entry in self.schedule.values():
                self._redis.ltrim(QUEUE, 0, MOST_WAITING - 2)  # The newest are first, and one is to join.
                self.apply_async(entry, producer=self.producer, advance=False)
        except (RedisError, SchedulingError) as error:
            if not self._health.lacks(Dependency.REDIS):
                log.warning("Redis does not answer; no ticks are sent", error=type(error).__name__)
            self._health.note(Dependency.REDIS, met=False)
            return _RETRY
        self._health.note(Dependency.REDIS, met=True)
        self._health.ticked()
        return float(self.app.conf.beat_max_loop_interval)
