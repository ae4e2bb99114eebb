"""What `liarpoker doctor` reports."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    ok: bool
    text: str
    """One line: what was found and, if it is wrong, what to do."""
