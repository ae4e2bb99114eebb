"""The queue behind getUpdates."""

from collections.abc import Callable

from liarpoker.playground.telegram.changes import ChangeSignal
from liarpoker.playground.telegram.errors import Conflict
from liarpoker.playground.telegram.ids import IdGenerator
from liarpoker.playground.telegram.model import Json
from liarpoker.playground.telegram.world import StoredUpdates, Update

PRESS_LIFETIME = 150
MESSAGE_LIFETIME = 24 * 3600
MAX_PENDING = 10_000
QUIET_WEEK = 7 * 24 * 3600


class UpdateQueue:
    def __init__(
        self, mailbox: StoredUpdates, ids: IdGenerator, changes: ChangeSignal, real_time: Callable[[], float]
    ) -> None:
        self._mailbox = mailbox
        self._ids = ids
        self._changes = changes
        self._real_time = real_time
        self._poller: object | None = None

    @property
    def is_polled(self) -> bool:
        return self._poller is not None

    def push(self, kind: str, content: Json) -> None:
        mailbox = self._mailbox
        if not (kind in mailbox.allowed if mailbox.allowed else kind != "chat_member"):
            return
        now = self._real_time()
        if mailbox.last_at is not None and now - mailbox.last_at >= QUIET_WEEK:
            mailbox.last_id = 0  # Telegram starts anywhere, and lower is the harder case.
        lifetime = PRESS_LIFETIME if kind == "callback_query" else MESSAGE_LIFETIME
        mailbox.last_id, mailbox.last_at = self._ids.after(mailbox.last_id), now
        mailbox.pending.append(Update(mailbox.last_id, kind, content, now + lifetime))
        del mailbox.pending[:-MAX_PENDING]
        self._changes.announce()

    def pending(self) -> list[Update]:
        now = self._real_time()
        self._mailbox.pending = [update for update in self._mailbox.pending if update.expires > now]
        return self._mailbox.pending

    async def poll(self, offset: int, seconds: float | None) -> list[Update]:
        """Confirms everything before `offset` and waits for more. A newer poll ends this one."""
        self._refuse_under_webhook()
        self._confirm(offset)
        this_poll = self._poller = object()
        self._changes.announce()
        try:
            await self._changes.until(
                lambda: self._poller is not this_poll or self._mailbox.webhook or self.pending(), seconds
            )
            if self._poller is not this_poll:
                raise Conflict(
                    "terminated by other getUpdates request; make sure that only one bot instance is running"
                )
        finally:
            if self._poller is this_poll:
                self._poller = None
        self._refuse_under_webhook()
        return self.pending()

    def _confirm(self, offset: int) -> None:
        pending = self.pending()
        self._mailbox.pending = pending[offset:] if offset < 0 else [u for u in pending if u.id >= offset]

    def _refuse_under_webhook(self) -> None:
        if self._mailbox.webhook:
            raise Conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
