"""Counts in the command line's English."""


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "hand"), counted(0, "hand")
    ('1 hand', '0 hands')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"
