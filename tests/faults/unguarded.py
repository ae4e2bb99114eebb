"""`liarpoker`, with one guard taken out, to show that the fault run would miss it."""

import sys

from engine_service.store import receipts
from liarpoker.cli import main


def _no_receipts():
    async def nothing(*_):
        return None

    receipts.find = receipts.keep = nothing


GUARDS = {"receipts": _no_receipts}

if __name__ == "__main__":
    GUARDS[sys.argv.pop(1)]()
    main()
