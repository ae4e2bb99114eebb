"""A text file in a ZIP archive under AES-256 (F2). The engine seals it, and `liarpoker verify` opens it.

7-Zip and bsdtar open such an archive; Windows Explorer and Info-ZIP's `unzip` do not. ZIP's older cipher,
which they know, can be broken from a few bytes of known text, and would give the decks away during the game.
"""

import io
import struct
import zlib

import pyzipper

MAX_TEXT_MIB = 1
_MAX_TEXT_BYTES = _MAX_ARCHIVE_BYTES = MAX_TEXT_MIB << 20

# What pyzipper lets through from a file whose structure is broken.
_MALFORMED = (pyzipper.BadZipFile, zlib.error, struct.error, EOFError, ValueError, LookupError, RuntimeError)


class CannotUnseal(Exception):
    """The message says why, to whoever is checking the game."""


class WrongPassword(CannotUnseal):
    pass


class Damaged(CannotUnseal):
    """The file was cut short or changed, or never was a sealed archive."""


class Oversized(CannotUnseal):
    """The archive or its text is larger than any that `seal` takes, so it is not unpacked."""


def seal(name: str, text: str, password: str) -> bytes:
    """The name is readable without the password. The bytes differ each time, since the salt is random.

    >>> unseal(seal("decks.txt", "As Kd", "secret"), "secret")
    'As Kd'
    """
    content = text.encode()
    if not password:
        raise ValueError("an archive needs a password")
    if len(content) > _MAX_TEXT_BYTES:
        raise ValueError(f"the text is larger than {MAX_TEXT_MIB} MiB")
    archive = io.BytesIO()
    with pyzipper.AESZipFile(archive, "w", compression=pyzipper.ZIP_DEFLATED) as zipped:
        zipped.setencryption(pyzipper.WZ_AES, nbits=256)
        zipped.setpassword(password.encode())
        zipped.writestr(name, content)
    return archive.getvalue()


def unseal(archive: bytes, password: str) -> str:
    if len(archive) > _MAX_ARCHIVE_BYTES:
        raise Oversized(f"the archive is larger than {MAX_TEXT_MIB} MiB")
    try:
        with pyzipper.AESZipFile(io.BytesIO(archive)) as zipped:
            return _read(zipped, password).decode()
    except _MALFORMED as error:
        raise Damaged(f"the archive is damaged, or is not a ZIP of text: {error}") from error


def _read(zipped: pyzipper.AESZipFile, password: str) -> bytes:
    if len(members := zipped.infolist()) != 1:
        raise Damaged(f"a sealed archive holds one file, not {len(members)}")
    [member] = members
    # Of the methods of compression, pyzipper unpacks only deflate a bounded piece at a time.
    if not (member.is_encrypted and member.wz_aes_strength and member.compress_type == pyzipper.ZIP_DEFLATED):
        raise Damaged("the file in the archive is not sealed with AES and deflate")
    if member.file_size > _MAX_TEXT_BYTES:
        raise Oversized(f"the file in the archive is larger than {MAX_TEXT_MIB} MiB")
    try:
        file = zipped.open(member, pwd=password.encode(errors="replace"))
    except NotImplementedError:  # a kind of RuntimeError, but it is about the archive
        raise
    except RuntimeError as error:
        raise WrongPassword("the password does not open the archive") from error
    with file:
        return bytes(file.read(_MAX_TEXT_BYTES + 1))
