"""A long game's record and finale in pages, each of which takes some milliseconds to write or to read."""

from collections.abc import Sequence
from dataclasses import replace

from shared.model.finale import Finale
from shared.model.record import Record

ENTRIES_A_PAGE = 300


def record_page(record: Record, number: int) -> Record | None:
    """Pages count from 0. None is past the last."""
    page = replace(record, log=record.log[_span(number)], lots=record.lots[_span(number)])
    return page if page.log or page.lots or not number else None


def whole_record(pages: Sequence[Record]) -> Record:
    log = tuple(entry for page in pages for entry in page.log)
    return replace(pages[-1], log=log, lots=tuple(lot for page in pages for lot in page.lots))


def finale_page(finale: Finale, number: int) -> Finale | None:
    lies, record = finale.lies[_span(number)], record_page(finale.record, number)
    if not (lies or record):
        return None
    return replace(finale, lies=lies, record=record or replace(finale.record, log=(), lots=()))


def whole_finale(pages: Sequence[Finale]) -> Finale:
    lies = tuple(lie for page in pages for lie in page.lies)
    return replace(pages[-1], lies=lies, record=whole_record([page.record for page in pages]))


def _span(number: int) -> slice:
    return slice(number * ENTRIES_A_PAGE, (number + 1) * ENTRIES_A_PAGE)
