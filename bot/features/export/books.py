"""The standings and the ledger as CSV files that a spreadsheet opens as they are."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, fields, replace
from datetime import datetime
from functools import cache
from zipfile import ZipFile
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from bot.features.export.growing_file import GrowingFile
from bot.features.finale import screens as finale
from bot.features.tournament.news import announcement, archive
from bot.render.formatter import Formatter
from bot.render.screen import Attachment, Screen, lines
from shared.locales import plain
from shared.model import paging
from shared.model.books import Bookmark, Books, BookSection
from shared.model.history import Stats, Tally
from shared.model.notices import DecksSealed
from shared.model.record import Record

_NOT_TEXT = re.compile(r"[\W\d_]|(true|false|истина|ложь)$|[^\W\d]{1,9}[ ./-]*\d[\d ./,:-]*$", re.IGNORECASE)
"""How a formula, a number, a truth value or a date such as `May 5` begins."""
_MOST_ARCHIVES = 4
"""More come in one file, since a group takes only a few messages a minute."""


class BooksExport:
    """The books as they are read. A page is written out as it comes, and is not kept."""

    def __init__(self, language: str) -> None:
        self._separator = separator(language)
        self._ledger, self._hands = GrowingFile("ledger.csv"), GrowingFile("hands.phhs")
        self._players: Sequence[Stats] = ()
        self._sealed: dict[DecksSealed, Attachment] = {}
        self._record: list[Record] = []

    def add(self, fmt: Formatter, at: Bookmark, page: Books) -> None:
        if at == Bookmark():
            period = "level" if page.format.is_tournament else "day"
            columns = ("time", period, "hand", "source", "target", "chips", "reason", "note")
            self._ledger.write(self._heading(fmt, columns))
        if at.part is BookSection.LEDGER:
            self._ledger.write(self._rows(_entries(fmt, page)))
            self._players = page.players
        self._sealed |= {each: archive(each, page.archives) for each in page.sealed}
        self._hands.write((page.histories or "").encode())
        self._record += [page.record] if page.record else []

    def files(self, fmt: Formatter) -> Iterator[Screen]:
        columns = ("place", "player", "name", "status", "chips", "hands", *(f.name for f in fields(Tally)))
        table = self._heading(fmt, columns) + self._rows(_standing(fmt, each) for each in self._players)
        for name, file in (
            ("standings", Attachment("standings.csv", table)),
            ("ledger", self._ledger.finish()),
        ):
            yield Screen(lines(fmt.say(f"books.{name}"), fmt.signature), attachment=file)
        if len(self._sealed) > _MOST_ARCHIVES:
            caption = fmt.say("books.decks", count=len(self._sealed))
            yield Screen(caption, attachment=_bundle("decks.zip", self._sealed.values()))
        else:
            for sealed, file in self._sealed.items():
                yield replace(announcement(fmt, sealed, None), attachment=file)
        if self._hands.size:
            yield Screen(fmt.say("books.hands"), attachment=self._hands.finish())
        if self._record:
            yield finale.record(fmt, paging.whole_record(self._record))

    def _heading(self, fmt: Formatter, columns: Iterable[str]) -> bytes:
        # Without a byte-order mark, Excel reads a file in the system's old code page.
        return BOM_UTF8 + self._rows([[plain(fmt.say(f"column.{column}")) for column in columns]])

    def _rows(self, rows: Iterable[Sequence[object]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        return text.getvalue().encode()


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


def _bundle(name: str, files: Iterable[Attachment]) -> Attachment:
    content = io.BytesIO()
    with ZipFile(content, "w") as bundle:
        for file in files:
            bundle.writestr(file.name, file.content)
    return Attachment(name, content.getvalue())


def _standing(fmt: Formatter, stats: Stats) -> tuple[object, ...]:
    each = stats.standing
    status = plain(fmt.say("books.out" if each.retired else "books.in"))
    name = as_text(fmt.name.in_full(each.player))
    return each.position, each.player, name, status, each.chips, stats.hands, *astuple(stats.tally)


def _entries(fmt: Formatter, page: Books) -> Iterator[tuple[object, ...]]:
    zone = ZoneInfo(page.timezone)
    account = cache(lambda name: as_text(_account(fmt, name)))
    reason = cache(lambda name: plain(fmt.say(f"reason.{name}")))
    for each in page.ledger:
        when = f"{datetime.fromtimestamp(each.at, zone):%F %T}", each.day, each.hand
        accounts = account(each.source), account(each.target)
        yield *when, *accounts, each.chips, reason(each.reason), as_text(each.note)


def _account(fmt: Formatter, account: str) -> str:
    """A player's number keeps them apart from a namesake, and from the house."""
    holder, _, number = account.partition(":")
    name = fmt.name.in_full(int(number)) if holder == "player" else ""
    return plain(fmt.say(f"books.{holder}", name=name, number=number))
