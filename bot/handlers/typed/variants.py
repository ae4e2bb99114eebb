"""The name of a variant."""

from bot.handlers.typed.words import GAMES, HIGH_LOW
from shared.model.readers.spelling import fold

_LONGEST_NAME = 32


def take_variant(text: str) -> tuple[str | None, str]:
    """The variant that stands at either end of the text, and the rest.

    >>> take_variant("9pm Hold'em"), take_variant("стад хай-лоу сейчас")
    (('holdem', '9pm'), ('stud-hilo', 'сейчас'))
    """
    high_low, rest = HIGH_LOW.take(text)
    game, rest = GAMES.take(rest)
    if game is None:
        return None, fold(text)
    if not high_low:
        high_low, rest = HIGH_LOW.take(rest)
    return f"{game}-hilo" if high_low else game, rest.strip("-・ ")


def read_variant(text: str) -> str | None:
    """A strange name is passed on, for the engine to answer with those that this table can play."""
    variant, rest = take_variant(text)
    return fold(text)[:_LONGEST_NAME] if rest else variant
