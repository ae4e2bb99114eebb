"""`liarpoker verify`: checks a finished game's record against its commitment."""

import sys
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine_service.rules.dice import sha256
from engine_service.rules.record import restores
from engine_service.rules.tournament.decks import BadListing, fingerprint, read_listing
from engine_service.rules.verification import mismatches
from liarpoker import files, record_file
from liarpoker.plurals import counted
from shared.model.record import Record, RecordedLine, RecordedList
from shared.sealed import CannotUnseal, Damaged, Oversized, WrongPassword, unseal

EXIT_MISMATCH, EXIT_UNREADABLE = 1, 2
_ZIP = b"PK"


class Unreadable(Exception):
    def __init__(self, problem: str | None, file: Path | None = None) -> None:
        super().__init__(problem)
        self.file = file


def run(
    file: Path, commitment: str | None, password: str | None = None, archives: Sequence[Path] = ()
) -> int:
    """`file` is a game's record, or one of a forum tournament's archives of decks."""
    try:
        content = _read(file)
        if content.startswith(_ZIP):
            return _check_archive(content, password, commitment)
        return _check_record(record_file.parse(content), commitment, password, archives)
    except Unreadable as problem:
        print(f"{problem.file or file}: {problem}", file=sys.stderr)
        return EXIT_UNREADABLE
    except files.NotText as problem:
        print(f"{file}: {problem.strerror}", file=sys.stderr)
        return EXIT_UNREADABLE
    except (record_file.NotARecord, Oversized) as problem:
        print(f"{file}: {problem}", file=sys.stderr)
        return EXIT_UNREADABLE
    except (CannotUnseal, BadListing) as problem:
        return _mismatch(f"the sealed decks: {problem}")


def _check_record(
    record: Record, commitment: str | None, password: str | None, archives: Sequence[Path]
) -> int:
    if commitment is not None and commitment.strip().lower() != record.commitment:
        return _mismatch(f"the commitment: the record has {record.commitment}, not {commitment}")
    lists = {entry.sha256: entry for entry in record.log if isinstance(entry, RecordedList)}
    if (password or archives) and not lists:
        raise Unreadable("this game has no sealed decks, so --password and --archive check nothing")
    key = (password or record.password or "").strip()
    if first := next(mismatches(record, lambda sealed: unseal(_decoded(sealed), key)), None):
        return _mismatch(first)
    held: dict[Path, RecordedList] = {}
    for archive in archives:
        try:
            found = fingerprint(_opened(_read(archive), key, record.later_passwords))
        except Oversized as problem:
            raise Unreadable(str(problem), archive) from None
        except CannotUnseal as problem:
            return _mismatch(f"{archive}: {problem}")
        if found not in lists:
            return _mismatch(f"{archive}: its list has the SHA-256 {found}, which is not in the record")
        held[archive] = lists[found]
    print(_verdict(record))
    for stir in restores(record.log):
        print(f"The game was restored from a backup. Compare with the hash told then: {sha256(stir.line)}")
    for each in lists.values():
        print(f"Decks {each.first} to {each.last} open with the password, and have the SHA-256 {each.sha256}")
    for archive, each in held.items():
        print(f"{archive} holds decks {each.first} to {each.last}, as the record has them.")
    if commitment is None:
        print(f"Compare the commitment with the one in the game's lobby: {record.commitment}")
    return 0


def _opened(archive: bytes, password: str, later_passwords: Sequence[str]) -> str:
    """One that was posted after a restore has a password of its own."""
    for later in later_passwords:
        with suppress(WrongPassword, Damaged):  # One wrong password in 65,536 looks like damage.
            return unseal(archive, later)
    return unseal(archive, password)


def _verdict(record: Record) -> str:
    lines = counted(sum(isinstance(entry, RecordedLine) for entry in record.log), "public line")
    cards = f"OK: every card of {counted(record.hands, 'hand')} follows from the seed and {lines}."
    if not record.lots:
        return f"{cards} The record lists no lots, so no seat, button or tie was checked."
    return f"{cards} So {'does' if len(record.lots) == 1 else 'do'} its {counted(len(record.lots), 'lot')}."


def _check_archive(content: bytes, password: str | None, posted: str | None) -> int:
    if not password:
        raise Unreadable("an archive needs --password, which is published when the game ends")
    text = unseal(content, password.strip())
    decks, found = read_listing(text), fingerprint(text)
    if posted is not None and posted.strip().lower() != found:
        return _mismatch(f"the list of decks: its SHA-256 is {found}, not {posted}")
    print(
        f"OK: decks {min(decks)} to {max(decks)} each hold the 52 cards once. The list's SHA-256 is {found}"
    )
    print("To check the cards that were dealt, verify the game's record, with --archive for this file.")
    return 0


def _mismatch(place: str) -> int:
    print(f"MISMATCH at {place}")
    return EXIT_MISMATCH


def _decoded(sealed: RecordedList) -> bytes:
    try:
        return b64decode(sealed.archive)
    except ValueError:
        raise Damaged("the record's copy of the archive is not Base64") from None


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return files.read(opened)
    except OSError as error:
        raise Unreadable(error.strerror, file) from None
