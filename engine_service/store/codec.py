"""The one way in which state, events, notices and names become stored bytes: versioned and encrypted."""

import hashlib
import hmac
import os
from collections.abc import Sequence
from functools import reduce
from typing import TypeVar

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from typing_extensions import TypeForm

from shared.type_adapters import adapter

_T = TypeVar("_T")

FORMAT_VERSION = 3
_OLDEST_FORMAT = 2
_HEADER = bytes([FORMAT_VERSION])
_NONCE_SIZE = 12


class Unreadable(Exception):
    """The bytes were encrypted with another key, by a newer release, or were damaged."""


class Codec:
    """A blob is the format version, a nonce, and JSON under AES-256-GCM.

    A field with an `alias` in its metadata is stored under that name.
    """

    def __init__(self, storage_key: str, earlier_naming_keys: Sequence[bytes] = ()) -> None:
        self._cipher = AESGCM(hmac.digest(storage_key.encode(), b"seal", hashlib.sha256))
        self.naming_keys = (*earlier_naming_keys, hmac.digest(storage_key.encode(), b"name", hashlib.sha256))

    def encrypt(self, shape: TypeForm[_T], value: _T) -> bytes:
        return self.encrypt_bytes(adapter(shape).dump_json(value, by_alias=True))

    def decrypt(self, shape: TypeForm[_T], blob: bytes) -> _T:
        return adapter(shape).validate_json(self.decrypt_bytes(blob))

    def encrypt_bytes(self, plain: bytes) -> bytes:
        nonce = os.urandom(_NONCE_SIZE)
        return _HEADER + nonce + self._cipher.encrypt(nonce, plain, _HEADER)

    def taken_over(self, old: "Codec", blob: bytes) -> bytes:
        """Another key's blob under this one, in the format that it had."""
        header, nonce = blob[:1], os.urandom(_NONCE_SIZE)
        return header + nonce + self._cipher.encrypt(nonce, old.decrypt_bytes(blob), header)

    def decrypt_bytes(self, blob: bytes) -> bytes:
        header, nonce, encrypted = blob[:1], blob[1 : 1 + _NONCE_SIZE], blob[1 + _NONCE_SIZE :]
        if not (header and _OLDEST_FORMAT <= format_of(blob) <= FORMAT_VERSION):
            raise Unreadable(
                f"stored format {header.hex()} is not one of {_OLDEST_FORMAT} to {FORMAT_VERSION}"
            )
        try:
            return self._cipher.decrypt(nonce, encrypted, header)
        except (InvalidTag, ValueError):
            raise Unreadable("the storage key does not open this data") from None

    def alias(self, text: str) -> str:
        """A stable name for some text, which does not give the text away.

        A change of key cannot get the text back, so it makes each alias from the one before.
        """
        return reduce(_alias, self.naming_keys, text)

    def renamed(self, alias: str) -> str:
        """What an alias under the last key is under this one."""
        return _alias(alias, self.naming_keys[-1])


def format_of(blob: bytes) -> int:
    return blob[0]


def _alias(text: str, key: bytes) -> str:
    return hmac.digest(key, text.encode(), hashlib.sha256).hex()[:32]
