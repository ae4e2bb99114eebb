"""Whole chats of seeded games, kept as files so that a change of wording shows in a diff."""

import os
from pathlib import Path


def assert_as_before(name, chats):
    """Set REWRITE_PLAYTHROUGHS=1 to accept a change."""
    path = Path(__file__).parents[1] / "live" / "playthroughs" / f"{name}.txt"
    played = "\n".join(f"=== {title}\n{text.strip()}\n" for title, text in chats.items())
    if os.environ.get("REWRITE_PLAYTHROUGHS"):
        path.write_text(played, encoding="utf-8")
    assert played == path.read_text(encoding="utf-8")
