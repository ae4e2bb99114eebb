"""Reading a file that someone hands in."""

import json
from io import BytesIO, TextIOWrapper
from typing import BinaryIO

MAX_FILE_MIB = 32


class TooLarge(OSError):
    def __init__(self) -> None:
        super().__init__(None, f"it is larger than {MAX_FILE_MIB} MiB")


class NotText(OSError):
    def __init__(self, error: UnicodeDecodeError) -> None:
        line = error.object.count(b"\n", 0, error.start) + 1
        super().__init__(None, f"line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8")


def read(file: BinaryIO) -> bytes:
    if len(content := file.read((MAX_FILE_MIB << 20) + 1)) > MAX_FILE_MIB << 20:
        raise TooLarge
    return content


def text(content: bytes) -> str:
    r"""UTF-8, or UTF-16 as PowerShell saves it, with any line ending.

    >>> text("Zoë\r\n".encode("utf-16")), text("Zoë\r".encode("utf-8-sig"))
    ('Zoë\n', 'Zoë\n')
    """
    try:
        return TextIOWrapper(BytesIO(content), json.detect_encoding(content)).read()
    except UnicodeDecodeError as error:
        raise NotText(error) from None
