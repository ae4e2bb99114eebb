"""All wording, a folder of TOML files to a language. A section may go on in another file.

A message is Telegram HTML with `{placeholders}`. One that depends on `count` is a table of CLDR plural
forms. Whatever fills a placeholder is escaped unless it is already `Markup`.
"""

import html
import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal
from markupsafe import Markup, escape

DEFAULT_LANGUAGE = "en"
NO_CLOCK = Markup("–")
"""As `time`, it takes the clock off the end of a line."""
_CLOCK = re.compile(r"\s*·?\s*⏱.*\{time\}$", re.MULTILINE)


class Wording:
    def __init__(self, language: str) -> None:
        self.locale = Locale.parse(language)
        self.messages = _read(language)

    def __call__(self, key: str, /, **facts: object) -> Markup:
        """
        >>> print(wording("en")("deed.raise", amount=12500), wording("en")("win", name="<A&B>", chips=5))
        raised to 12,500 🏆 &lt;A&amp;B&gt; wins <b>5</b>
        """
        message = self.entry(key)
        if isinstance(message, dict) and isinstance(count := facts.get("count"), int):
            message = message.get(self.locale.plural_form(count), message["other"])
        if facts.get("time") is NO_CLOCK:
            message = _CLOCK.sub("", message)
        return Markup(message.strip("\n")).format(
            **{name: self._filled(fact) for name, fact in facts.items()}
        )

    def entry(self, key: str) -> Any:
        found = self.messages
        for name in key.split("."):
            found = found[name]
        return found

    def listed(self, items: Iterable[str], *, either: bool = False) -> Markup:
        style = "or" if either else "standard"
        return Markup(format_list([escape(item) for item in items], style, self.locale))  # type: ignore[arg-type]

    def series(self, items: Iterable[str]) -> Markup:
        """With no "and" before the last."""
        return self("comma").join(items)

    def _filled(self, fact: object) -> object:
        return _number(fact, self.locale) if type(fact) is int else fact


@lru_cache(maxsize=4096)
def _number(number: int, locale: Locale) -> str:
    """Babel is slow, and every seat's panel has the same amounts."""
    return format_decimal(number, locale=locale)


@cache
def languages() -> frozenset[str]:
    return frozenset(each.name for each in files(__name__).iterdir() if each.is_dir() and each.name.isalpha())


def wording(language_tag: str) -> Wording:
    """For an IETF tag as Telegram gives it; English if there is no such translation."""
    language = language_tag.partition("-")[0].lower()
    return _loaded(language if language in languages() else DEFAULT_LANGUAGE)


def plain(text: Markup) -> str:
    """For buttons and pop-ups, which take no HTML."""
    return html.unescape(re.sub(r"<[^>]*>", "", text))


def _read(language: str) -> dict[str, Any]:
    messages: dict[str, Any] = {}
    for file in files(__name__).joinpath(language).iterdir():
        if file.name.endswith(".toml"):
            for name, entry in tomllib.loads(file.read_text("utf-8")).items():
                messages[name] = messages[name] | entry if name in messages else entry
    return messages


_loaded = cache(Wording)
