"""Unfinished updates, kept by the engine so that Telegram can be told to forget them.

Telegram shows only the 100 updates from the oldest unconfirmed one on. Without this, one that is slow would
hide every chat's newer ones.
"""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress

from bot.intake.inbox import Inbox, RawUpdate
from shared.client import EngineClient, EngineUnavailable
from shared.model.wire import MOST_KEPT, FinishedUpdates, ParkedUpdate

_TIDY_EVERY = 0.25
_LAST_WORD = 0.5


class UpdateParking:
    def __init__(self, engine: EngineClient, inbox: Inbox) -> None:
        self._engine = engine
        self._inbox = inbox
        self._parked: set[int] = set()

    async def resume(self) -> None:
        """Takes what an earlier run left unfinished, which is older than anything at Telegram."""
        for update in await self._engine.parked_updates():
            self._parked.add(update.id)
            self._inbox.take(json.loads(update.json))

    async def park(self, updates: Sequence[RawUpdate]) -> bool:
        """True if all of them are safe."""
        return all(await asyncio.gather(*map(self._park, updates)))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_EVERY)
            await self._tidy()

    async def aclose(self) -> None:
        """One that stays parked comes again at the next start, and the engine knows it for a repeat."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._tidy(), _LAST_WORD)

    async def _park(self, update: RawUpdate) -> bool:
        try:
            await self._engine.park_update(ParkedUpdate(update["update_id"], json.dumps(update)))
        except EngineUnavailable:
            return False
        finally:
            self._parked.add(update["update_id"])
        return True

    async def _tidy(self) -> None:
        if finished := tuple(filter(self._inbox.is_done, self._parked))[:MOST_KEPT]:
            with suppress(EngineUnavailable):
                await self._engine.finish_updates(FinishedUpdates(finished))
                self._parked.difference_update(finished)
