"""The standings and the ledger, read back as a spreadsheet would."""

import codecs
import csv
import io
from collections import Counter

import pytest

from shared.locales import plain, wording
from tests.chat.people import User, begin, gather, next_to_act

AS_TEXT = {
    '=HYPERLINK("x","y")': '\'=HYPERLINK("x","y")',
    "+7 999": "'+7 999",
    "@all": "'@all",
    "007": "'007",
    "May 5": "'May 5",
    'Анна; "да", нет': 'Анна; "да", нет',
    "山田 <b>太郎": "山田 <b>太郎",
}


def read(chat, name, language, separator):
    """With the columns' English names."""
    content = chat.file(name)
    assert content.startswith(codecs.BOM_UTF8)
    head, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator, strict=True)
    english = {
        said(language, f"column.{key}"): said("en", f"column.{key}")
        for key in ("name", "player", "chips", "source", "target", "note", "hand", "reason")
    }
    return [dict(zip((english.get(each, each) for each in head), row, strict=True)) for row in rows]


def said(language, key, **facts):
    return plain(wording(language)(key, **facts))


@pytest.mark.parametrize(("language", "separator"), [("ja", ","), ("ru", ";")])
def test_the_ledger_adds_up_to_the_standings_and_names_stay_text(server, language, separator):
    group, *players = gather(server, *AS_TEXT)
    gm = User(server, "Gil", group, language=language)
    gm.type("/lang en")
    begin([gm, *players], "championship")
    gm.confirm("/adjust 007 -250 =1+1")
    gm.type("/gmtable now")
    for player in players[:2]:
        player.type("/sit")
    actor = next_to_act(players[:2])
    actor.type("/fold", actor.private)
    gm.type("/export", gm.private)

    standings, ledger = (
        read(gm.private, name, language, separator) for name in ("standings.csv", "ledger.csv")
    )
    assert {row["Name"] for row in standings} == {"Gil", *AS_TEXT.values()}
    balances = Counter()
    for row in ledger:
        balances.update(
            {row["To"].lstrip("'"): int(row["Chips"]), row["From"].lstrip("'"): -int(row["Chips"])}
        )
    for row in standings:
        account = said(language, "books.player", name=row["Name"].lstrip("'"), number=row["Player number"])
        assert balances[account] == int(row["Chips"])
    assert [(row["Chips"], row["Note"]) for row in ledger if row["Note"]] == [("250", "'=1+1")]
    in_a_hand = {said(language, f"reason.{reason}") for reason in ("bet", "win")}
    assert {row["Hand"] for row in ledger if row["Reason"] in in_a_hand} == {"1"}
    assert not any(
        cell.startswith(("=", "+", "-", "@")) for row in standings + ledger for cell in row.values()
    )
    assert "Gil exported the standings and the ledger" in group.text
    assert not any(m["media"]["name"].startswith("record") for m in gm.private.messages if m["media"])
    gm.confirm("/cancelgame")
