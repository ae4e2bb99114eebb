"""Timezones as people name them."""

import re
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

COMMON = (
    "UTC",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Kyiv",
    "Europe/Moscow",
    "Asia/Dubai",
    "Asia/Yekaterinburg",
    "Asia/Kolkata",
    "Asia/Novosibirsk",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
    "America/Sao_Paulo",
    "America/New_York",
    "America/Chicago",
    "America/Los_Angeles",
)
_OPPOSITE = {"+": "-", "-": "+"}
"""The tz database signs its fixed offsets the other way round."""


def read(text: str) -> str:
    """
    >>> [read(text) for text in ("europe/berlin", "new york", "utc+3")]
    ['Europe/Berlin', 'America/New_York', 'Etc/GMT-3']
    """
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-])0?(\d{1,2})(?::00)?", text):
        text = f"etc/gmt{_OPPOSITE[offset[1]]}{offset[2]}"
    if (name := _by_name().get(text.replace(" ", "_"))) is None:
        raise ValueError(text)
    return name


def write(name: str) -> str:
    offset = re.fullmatch(r"Etc/GMT([+-])(\d+)", name)
    return f"UTC{_OPPOSITE[offset[1]]}{offset[2]}" if offset else name


def like(text: str) -> tuple[str, ...]:
    """
    >>> like("Europe/Berln")[0]
    'Europe/Berlin'
    """
    close = get_close_matches(text.lower()[:40], _by_name(), n=2, cutoff=0.8)
    return tuple(dict.fromkeys(write(_by_name()[name]) for name in close))


@cache
def _by_name() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime"})
    cities = {
        name.rpartition("/")[2].lower(): name for name in reversed(names) if not name.startswith("Etc/")
    }
    return cities | {name.lower(): name for name in names}
