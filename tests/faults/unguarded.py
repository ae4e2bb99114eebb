"""`liarpoker`, with one guard taken out, to show that the fault run would miss it."""

import sys
from uuid import uuid4

from engine_service.store import receipts
from liarpoker.cli import main


def _no_receipts():
    row_for = receipts.row_for
    receipts.row_for = lambda codec, _, *rest: row_for(codec, uuid4().hex, *rest)  # so none is ever met again


GUARDS = {"receipts": _no_receipts}

if __name__ == "__main__":
    GUARDS[sys.argv.pop(1)]()
    main()
