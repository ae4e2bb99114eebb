"""Small hand histories, written for these tests."""

import json

from liarpoker.replay import phh, toml_pieces
from liarpoker.replay.play import play

DEALT = "d dh p1 AsAh, d dh p2 KsKh, d dh p3 QsQh"
UNSEEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
BOARD = "d db 2c7d9h, d db Js, d db 3c"
STEAL = f"{UNSEEN}, p3 cbr 300, p1 f, p2 f"
AFTER_STEAL = (950, 900, 1150)


def written(story: str = STEAL, **changes: object) -> str:
    """Three players with 1,000 each at blinds of 50/100, as PHH. A field set to None is left out."""
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [50, 100, 0],
        "min_bet": 100,
        "starting_stacks": [1000, 1000, 1000],
        "actions": story.split(", "),
    } | changes
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items() if value is not None)


def replayed(story: str = STEAL, **changes: object) -> tuple[int, ...]:
    [(_, fields)] = toml_pieces.hands(written(story, **changes))
    return play(phh.parse(fields))
