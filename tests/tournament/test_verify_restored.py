"""`liarpoker verify` on a forum tournament that came out of a backup."""

from base64 import b64encode
from dataclasses import replace

from engine_service.rules import game as rules
from liarpoker import verify
from shared.model.commands import CancelGame
from shared.model.game import Format
from shared.model.notices import DecksSealed, Restored
from shared.model.record import Record, RecordedList
from shared.sealed import seal
from shared.type_adapters import adapter
from tests.championship.test_restoring import next_deals, playing
from tests.simulation import archive
from tests.simulation.driver import GM


def test_verify_names_the_restore_counts_the_lots_and_opens_archives_from_before_and_after(tmp_path, capsys):
    match = playing(Format.FORUM)
    match.restore("fresh")
    next_deals(match)
    posted = [tmp_path / "before.zip", tmp_path / "after.zip"]
    for file, sealed in zip(posted, match.news(DecksSealed), strict=True):
        file.write_bytes(seal("decks.txt", *rules.sealed_list(match.state, sealed.first)))
    match.do(GM, CancelGame())
    record = archive.published(match)

    def sealed_again(entry):
        return replace(entry, archive=b64encode(seal("decks.txt", entry.archive, record.password)).decode())

    log = tuple(sealed_again(each) if isinstance(each, RecordedList) else each for each in record.log)
    (tmp_path / "record.json").write_bytes(adapter(Record).dump_json(replace(record, log=log)))

    assert verify.run(tmp_path / "record.json", None, archives=posted) == 0
    said = capsys.readouterr().out
    assert f"its {len(record.lots)} lot" in said
    assert match.news(Restored)[0].commitment in said
    assert "after.zip holds decks 201 to 400" in said
