"""The name of a variant, in any language."""

from collections import defaultdict

from bot.parsing.words import HIGH_LOW
from shared import locales
from shared.model.readers.spelling import Vocabulary, fold

_LONGEST_NAME = 32


def _names() -> Vocabulary[str]:
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for language in locales.languages():
        for variant, typed in locales.wording(language).entry("variant_typed").items():
            spellings[variant].append(typed)
    return Vocabulary({variant: ",".join(typed) for variant, typed in spellings.items()})


_NAMES = _names()


def take_variant(text: str) -> tuple[str | None, str]:
    """The variant that stands at either end of the text, and the rest.

    >>> take_variant("9pm Hold'em"), take_variant("стад хай-лоу сейчас")
    (('holdem', '9pm'), ('stud-hilo', 'сейчас'))
    """
    high_low, rest = HIGH_LOW.take(text)
    variant, rest = _NAMES.take(rest)
    if variant is None:
        return None, fold(text)
    if not high_low:
        high_low, rest = HIGH_LOW.take(rest)
    return f"{variant}-hilo" if high_low else variant, rest.strip("-・ ")


def read_variant(text: str) -> str | None:
    """A strange name is passed on, for the engine to answer with those that this table can play."""
    variant, rest = take_variant(text)
    return fold(text)[:_LONGEST_NAME] if rest else variant
