"""`liarpoker`, with one guard taken out, to show that the fault run would miss it."""

import sys

from engine_service.store import live, receipts
from liarpoker.cli import main


def _no_receipts():
    async def nothing(*_):
        return None

    receipts.find = receipts.keep = nothing


def _no_stamps():
    """Whatever Redis holds is believed."""
    read = live.LiveGames.read

    async def trusting(self, game, _stamp, names):
        stamp = await self._call("HGET", self._key(game), "stamp")
        return await read(self, game, stamp.decode(), names) if stamp else None

    live.LiveGames.read = trusting


GUARDS = {"receipts": _no_receipts, "stamps": _no_stamps}

if __name__ == "__main__":
    GUARDS[sys.argv.pop(1)]()
    main()
