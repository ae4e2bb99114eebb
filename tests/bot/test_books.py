"""The files of an export, however long the game."""

import csv
import io
from dataclasses import replace
from zipfile import ZipFile

import pytest

from bot.delivery.uploads import upload_of
from bot.features.export import growing_file
from bot.features.export.books import BooksExport
from bot.render.formatter import Formatter
from bot.render.long_text import LongText
from shared.model.books import Bookmark, Books, BookSection
from shared.model.game import Format
from shared.model.history import LedgerEntry
from shared.model.notices import DecksSealed

FMT = Formatter("en", "bot", 1)
BLANK = Books(Format.FORUM, "UTC", ())


def files_of(*pages):
    copy = BooksExport("en")
    for at, page in pages:
        copy.add(FMT, at, page)
    return {screen.attachment.name: screen.attachment.content for screen in copy.files(FMT)}


def ledger_page(first):
    entries = (
        LedgerEntry(0, 1, 1, "house:0", "player:1", chips, "bonus", "") for chips in range(first, first + 50)
    )
    return Bookmark(after=first or None), replace(BLANK, ledger=tuple(entries))


@pytest.mark.parametrize(("largest", "name"), [(10**6, "ledger.csv"), (5000, "ledger.csv.zip")])
def test_a_ledger_has_every_page_under_one_heading_and_is_packed_when_large(monkeypatch, largest, name):
    monkeypatch.setattr(growing_file, "LARGEST_PLAIN", largest)
    content = files_of(*map(ledger_page, range(0, 200, 50)))[name]
    if name.endswith(".zip"):
        content = ZipFile(io.BytesIO(content)).read("ledger.csv")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert [int(row["Chips"]) for row in rows] == [*range(200)]


def test_many_archives_of_decks_come_in_one_file():
    pages = [
        (
            Bookmark(BookSection.DECKS, n),
            replace(BLANK, sealed=(DecksSealed(n, n, ""),), archives={n: "UEs="}),
        )
        for n in range(1, 41)
    ]
    files = files_of(ledger_page(0), *pages)
    assert list(files) == ["standings.csv", "ledger.csv", "decks.zip"]
    assert ZipFile(io.BytesIO(files["decks.zip"])).namelist() == [f"decks-{n}-{n}.zip" for n in range(1, 41)]


async def test_a_long_text_is_sent_in_pieces_and_can_be_sent_again():
    upload = upload_of(LongText("book.txt", b"Lies\n", lines=lambda: (f"{n}\n" for n in range(100))))
    for _ in range(2):
        pieces = [piece async for piece in upload.read(None)]
        assert len(pieces) > 2
        assert b"".join(pieces).decode().split() == ["Lies", *map(str, range(100))]
