"""Whether a webhook still hears Telegram. Silence proves nothing, so this goes by Telegram's own queue."""

from aiogram.types import WebhookInfo


class Hearing:
    def __init__(self) -> None:
        self._previous: WebhookInfo | None = None
        self._blocked = True

    def judge(self, info: WebhookInfo, seen: int) -> bool:
        """`seen` counts the updates that were in hand at some time since the last judgement.

        Telegram counts those as pending too. Any more are held up if a delivery has just failed, or if they
        were there last time and nothing has come. They stay so until the queue is worked off, since Telegram
        may wait two minutes before it tries one again.
        """
        previous, self._previous = self._previous, info
        if info.pending_update_count <= seen:
            self._blocked = False
        elif previous:
            has_failed = info.last_error_date not in (None, previous.last_error_date)
            stands_still = previous.pending_update_count > 0 and not seen
            self._blocked |= has_failed or stands_still
        return not self._blocked
