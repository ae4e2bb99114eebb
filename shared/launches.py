"""What lets a person in at the live table: Telegram's launch data, and the bot's pass for an onlooker."""

import hmac
from collections.abc import Mapping
from urllib.parse import urlencode

from shared.model.units import DAY, GameId, Time

GOOD_FOR = DAY
"""Both are. Launch data never expires by itself."""


def launch_key(token: str) -> bytes:
    """What Telegram signs a launch with. It cannot be turned back into the token."""
    return hmac.digest(b"WebAppData", token.encode(), "sha256")


def signature(key: bytes, fields: Mapping[str, str]) -> str:
    lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()) if name != "hash")
    return hmac.digest(key, lines.encode(), "sha256").hex()


def signed(key: bytes, fields: Mapping[str, str]) -> str:
    """As Telegram makes it."""
    return urlencode({**fields, "hash": signature(key, fields)})


def onlookers_pass(key: bytes, game: GameId, user: int, now: Time) -> str:
    """For someone whom the bot has just seen in the game's group. It is of no use to anyone else."""
    return _pass(key, game, user, int(now + GOOD_FOR))


def admits(key: bytes, given: str, game: GameId, user: int, now: Time) -> bool:
    """
    >>> ours = onlookers_pass(b"key", 7, 1001, now=0)
    >>> admits(b"key", ours, 7, 1001, now=60), admits(b"key", ours, 7, 1002, now=60)
    (True, False)
    """
    until = given.partition("_")[0]
    if not (given.isascii() and until.isdecimal() and len(until) < 12):
        return False
    return now < int(until) and hmac.compare_digest(given, _pass(key, game, user, int(until)))


def _pass(key: bytes, game: GameId, user: int, until: int) -> str:
    """What is signed has no `=`, so it can never be taken for launch data."""
    return f"{until}_{hmac.digest(key, f'onlooker {game} {user} {until}'.encode(), 'sha256')[:16].hex()}"
