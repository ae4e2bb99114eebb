"""Timezones as people name them."""

import re
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from shared.model.readers.spelling import Vocabulary, fold

_COMMON = {
    "UTC": "協定世界時",
    "Europe/London": "ロンドン, Лондон",
    "Europe/Berlin": "ベルリン, Берлин",
    "Europe/Kyiv": "キーウ, キエフ, Киев",
    "Europe/Moscow": "MSK, モスクワ, Москва, МСК",
    "Asia/Dubai": "ドバイ, Дубай",
    "Asia/Yekaterinburg": "エカテリンブルク, Екатеринбург",
    "Asia/Kolkata": "コルカタ, Калькутта",
    "Asia/Novosibirsk": "ノボシビルスク, Новосибирск",
    "Asia/Singapore": "シンガポール, Сингапур",
    "Asia/Tokyo": "JST, 東京, 日本, 日本時間, Токио",
    "Australia/Sydney": "シドニー, Сидней",
    "America/Sao_Paulo": "サンパウロ, Сан-Паулу",
    "America/New_York": "ニューヨーク, Нью-Йорк",
    "America/Chicago": "シカゴ, Чикаго",
    "America/Los_Angeles": "ロサンゼルス, Лос-Анджелес",
}
COMMON = tuple(_COMMON)
_OTHER_NAMES = Vocabulary(_COMMON)
_OPPOSITE = {"+": "-", "-": "+"}
"""The tz database signs its fixed offsets the other way round."""


def read(text: str) -> str:
    """
    >>> [read(text) for text in ("europe/berlin", "new york", "utc+3")]
    ['Europe/Berlin', 'America/New_York', 'Etc/GMT-3']
    """
    text = fold(_OTHER_NAMES.get(text) or text)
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
    close = get_close_matches(fold(text)[:40], _by_name(), n=2, cutoff=0.8)
    return tuple(dict.fromkeys(write(_by_name()[name]) for name in close))


@cache
def _by_name() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime"})
    cities = {
        name.rpartition("/")[2].lower(): name for name in reversed(names) if not name.startswith("Etc/")
    }
    return cities | {name.lower(): name for name in names}
