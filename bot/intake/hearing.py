"""Whether a webhook still hears Telegram. Silence proves nothing, so this goes by Telegram's own queue."""

from aiogram.types import WebhookInfo


class Hearing:
    def __init__(self) -> None:
        self._previous: WebhookInfo | None = None

    def judge(self, info: WebhookInfo, seen: int) -> bool:
        """`seen` counts the updates that were in hand at some time since the last judgement.

        Telegram counts those as pending too. Any more are held up if a delivery has just failed, or if they
        were there last time and nothing has come.
        """
        previous, self._previous = self._previous, info
        if previous is None or info.pending_update_count <= seen:
            return True
        has_failed = info.last_error_date not in (None, previous.last_error_date)
        stands_still = previous.pending_update_count > 0 and not seen
        return not (has_failed or stands_still)
