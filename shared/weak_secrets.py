"""Telling a secret that somebody made up, or pasted wrongly, from a random one."""

import re
from itertools import pairwise

SHORTEST = 24
HOW_TO_MAKE_ONE = "use what `openssl rand -hex 32` prints"
_FEWEST_STEPS = 9
"""Different distances between neighbouring characters. A run such as `abcd` or `1212` has one or two."""
_NO_SECRET = re.compile(
    r"^\$[({]|^[`<]|openssl|change.?(me|this|it\b)|replace|example|password|secret|storage|qwerty",
    re.IGNORECASE,
)


def why_guessable(secret: str) -> str | None:
    """
    >>> why_guessable("$(openssl rand -hex 32)")
    'it is a command or a placeholder'
    >>> why_guessable("5947d7c33d783f94b3b4c1a96ebc8991") is None
    True
    """
    if _NO_SECRET.search(secret):
        return "it is a command or a placeholder"
    if len(secret) < SHORTEST:
        return f"it has fewer than {SHORTEST} characters" if secret else "it is empty"
    steps = {ord(after) - ord(before) for before, after in pairwise(secret)}
    repeats = any(
        secret[period:] == secret[:-period] for period in range(1, min(len(secret) // 2 + 1, SHORTEST))
    )
    return "it follows a pattern" if repeats or len(steps) < _FEWEST_STEPS else None
