import hashlib
import io
import shutil
import subprocess
import zipfile
from contextlib import suppress

import pytest

from engine_service.rules.dice import Dice
from engine_service.rules.tournament import decks
from shared import sealed
from shared.sealed import CannotUnseal, Damaged, Oversized, WrongPassword, seal, unseal

DICE = Dice("seed")
PASSWORD = decks.password(DICE)
TEXT = decks.listing({number: decks.shuffle(DICE, number) for number in range(1, 21)})
ARCHIVE = seal("decks.txt", TEXT, PASSWORD)


def test_f2_the_password_opens_the_archive():
    assert unseal(ARCHIVE, PASSWORD) == TEXT


@pytest.mark.parametrize("guess", ["", PASSWORD.upper(), "пароль"])
def test_f2_no_other_password_does(guess, monkeypatch):
    # ZIP checks a password against only 16 bits, so a random salt would fail this test now and then.
    monkeypatch.setattr("pyzipper.zipfile_aes.Random.new", lambda: io.BytesIO(bytes(16)))
    with pytest.raises(WrongPassword):
        unseal(seal("decks.txt", TEXT, PASSWORD), guess)


def test_nothing_is_sealed_without_a_password():
    with pytest.raises(ValueError, match="needs a password"):
        seal("decks.txt", TEXT, "")


@pytest.mark.parametrize(
    "archive",
    [b"", TEXT.encode(), ARCHIVE[:-30], ARCHIVE[:500] + bytes(8) + ARCHIVE[508:]],
    ids=["empty", "not an archive", "cut short", "changed"],
)
def test_a_damaged_file_is_called_so(archive):
    with pytest.raises(Damaged):
        unseal(archive, PASSWORD)


def test_a_change_to_any_byte_gives_the_same_text_or_a_refusal():
    small = seal("a", "As Kd", PASSWORD)
    for index, byte in enumerate(small):
        with suppress(CannotUnseal):
            assert unseal(small[:index] + bytes([byte ^ 0xFF]) + small[index + 1 :], PASSWORD) == "As Kd"


@pytest.mark.parametrize(("names", "error"), [("a", "not sealed"), ("ab", "one file, not 2")])
def test_an_ordinary_archive_does_not_pass_for_a_sealed_one(names, error):
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name in names:
            zipped.writestr(name, TEXT)
    with pytest.raises(Damaged, match=error):
        unseal(plain.getvalue(), PASSWORD)


def test_an_oversized_text_is_neither_sealed_nor_unpacked(monkeypatch):
    monkeypatch.setattr(sealed, "_MAX_TEXT_BYTES", len(TEXT) - 1)
    with pytest.raises(Oversized):
        unseal(ARCHIVE, PASSWORD)
    with pytest.raises(ValueError, match="larger than"):
        seal("decks.txt", TEXT, PASSWORD)


@pytest.mark.external
def test_f2_7_zip_opens_the_archive_with_the_password_and_not_without(tmp_path):
    if not (seven_zip := shutil.which("7zz") or shutil.which("7z")):
        pytest.skip("7-Zip is not installed")
    path = tmp_path / "decks.zip"
    path.write_bytes(ARCHIVE)

    def run(*arguments):
        return subprocess.run([seven_zip, *arguments, path], input=b"\n", capture_output=True, timeout=30)

    assert b"AES-256" in run("l", "-slt").stdout
    opened = run("e", "-so", f"-p{PASSWORD}")
    assert (opened.returncode, opened.stdout.decode()) == (0, TEXT)
    assert hashlib.sha256(opened.stdout).hexdigest() == decks.fingerprint(TEXT)
    for refused in (run("e", "-so"), run("e", "-so", "-pguess")):
        assert refused.returncode != 0
        assert b"Deck" not in refused.stdout
