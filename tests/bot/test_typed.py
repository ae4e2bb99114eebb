import pytest

from bot.handlers.typed import TYPED, Unclear
from shared.model import commands
from shared.model.cards import Side


def read(text):
    name, _, rest = text.partition(" ")
    return TYPED[name](rest, 5)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("show as 10♥", commands.Show(("As", "Th"), sent_at=5)),
        ("show As 2d LOW", commands.Show(("As", "2d"), side=Side.LOW, sent_at=5)),
        ("show lo As 2d", commands.Show(("As", "2d"), side=Side.LOW, sent_at=5)),
        ("show both", commands.Show(side=Side.BOTH, sent_at=5)),
        ("show", commands.Compose()),
        ("draw 2c,7h", commands.Exchange(("2c", "7h"), sent_at=5)),
        ("draw none", commands.Exchange((), sent_at=5)),
        ("open kd", commands.TurnUp(("Kd",), sent_at=5)),
        ("sit #table12 4", commands.Sit(4, 12)),
        ("sit 3", commands.Sit(3)),
        ("table Stud", commands.OpenTable("stud")),
        ("gmtable", commands.CallTable()),
        ("gmtable now stud high/low", commands.CallTable(None, "stud-hilo")),
        ("gmtable draw 21:30", commands.CallTable("21:30", "draw")),
    ],
)
def test_what_is_typed_is_read(text, command):
    assert read(text) == command


@pytest.mark.parametrize(
    "text", ["show As 1x", "draw", "open", "sit 10", "raise", "raise -5", "raise 1,5", "addbot 0"]
)
def test_what_is_unclear_is_not_guessed(text):
    with pytest.raises(Unclear):
        read(text)
