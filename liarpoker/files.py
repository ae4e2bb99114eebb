"""Reading a file that someone hands in."""

import json
from io import BytesIO, TextIOWrapper
from typing import BinaryIO

MAX_FILE_MIB = 32


class TooLarge(OSError):
    def __init__(self) -> None:
        super().__init__(None, f"it is larger than {MAX_FILE_MIB} MiB")


def read(file: BinaryIO) -> bytes:
    if len(content := file.read((MAX_FILE_MIB << 20) + 1)) > MAX_FILE_MIB << 20:
        raise TooLarge
    return content


def text(content: bytes) -> str:
    r"""UTF-8 or UTF-16, with any line ending. Bytes that are neither become U+FFFD.

    >>> text("Zoë\r\n".encode("utf-16")), text(b"Zo\xeb\r")
    ('Zoë\n', 'Zo�\n')
    """
    return TextIOWrapper(BytesIO(content), json.detect_encoding(content), errors="replace").read()
