"""The standings and the ledger as CSV files that a spreadsheet opens as they are."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, fields, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from bot.locales import plain
from bot.render import finale
from bot.render.screen import Attachment, Screen, lines
from bot.render.tournament.news import announcement, archive
from bot.render.voice import Voice
from shared.model.books import Books
from shared.model.history import Entry, Stats, Tally

_NOT_TEXT = re.compile(r"[\W\d_]|(true|false|истина|ложь)$|[^\W\d]{1,9}[ ./-]*\d[\d ./,:-]*$", re.IGNORECASE)
"""How a formula, a number, a truth value or a date such as `May 5` begins."""


def files(voice: Voice, books: Books, language: str) -> Iterator[Screen]:
    columns = ("place", "player", "name", "status", "chips", "hands", *(each.name for each in fields(Tally)))
    standings = (_standing(voice, each) for each in books.players)
    yield _table(voice, "standings", columns, standings, language)
    columns = (
        "time",
        "level" if books.format.is_tournament else "day",
        "hand",
        "source",
        "target",
        "chips",
        "reason",
        "note",
    )
    ledger = (_entry(voice, each, ZoneInfo(books.timezone)) for each in books.ledger)
    yield _table(voice, "ledger", columns, ledger, language)
    for sealed in books.sealed:
        yield replace(announcement(voice, sealed, None), attachment=archive(sealed, books.archives))
    if books.histories:
        yield Screen(voice.say("books.hands"), attachment=Attachment("hands.phhs", books.histories.encode()))
    if books.record:
        yield finale.record(voice, books.record)


def as_text(cell: str) -> str:
    """A spreadsheet leaves alone what starts with an apostrophe.

    >>> [as_text(name) for name in ("Ann", "=1+1", "007", "May 5", "Анна")]
    ['Ann', "'=1+1", "'007", "'May 5", 'Анна']
    """
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def separator(language: str) -> str:
    """Where the comma is the decimal sign, spreadsheets expect semicolons.

    >>> [separator(language) for language in ("en", "ja", "ru", "pt-br", "?")]
    [',', ',', ';', ';', ',']
    """
    try:
        return ";" if get_decimal_symbol(Locale.parse(language, sep="-")) == "," else ","
    except (UnknownLocaleError, ValueError):
        return ","


def _table(
    voice: Voice, name: str, columns: Sequence[str], rows: Iterable[Sequence[object]], language: str
) -> Screen:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator(language), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(plain(voice.say(f"column.{column}")) for column in columns)
    writer.writerows(rows)
    # Without a byte-order mark, Excel reads a file in the system's old code page.
    return Screen(
        lines(voice.say(f"books.{name}"), voice.signature),
        attachment=Attachment(f"{name}.csv", text.getvalue().encode("utf-8-sig")),
    )


def _standing(voice: Voice, stats: Stats) -> tuple[object, ...]:
    each = stats.standing
    status = plain(voice.say("books.out" if each.retired else "books.in"))
    name = as_text(voice.name.in_full(each.player))
    return each.position, each.player, name, status, each.chips, stats.hands, *astuple(stats.tally)


def _entry(voice: Voice, entry: Entry, zone: ZoneInfo) -> tuple[object, ...]:
    time, reason = datetime.fromtimestamp(entry.at, zone), plain(voice.say(f"reason.{entry.reason}"))
    accounts = (as_text(_account(voice, each)) for each in (entry.source, entry.target))
    return f"{time:%F %T}", entry.day, entry.hand, *accounts, entry.chips, reason, as_text(entry.note)


def _account(voice: Voice, account: str) -> str:
    """A player's number keeps them apart from a namesake, and from the house."""
    holder, _, number = account.partition(":")
    name = voice.name.in_full(int(number)) if holder == "player" else ""
    return plain(voice.say(f"books.{holder}", name=name, number=number))
