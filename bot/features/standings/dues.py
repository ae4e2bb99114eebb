"""What a day asks of each player, and what its close takes from those who fell short."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.screen import folded, lines
from shared.model.units import PlayerId
from shared.model.views import Bill, Dues

_IN_SIGHT = 5


def price(fmt: Formatter, dues: Dues) -> Markup:
    return fmt.say("dues.price", count=dues.hands, price=dues.price)


def owed(fmt: Formatter, bills: Sequence[Bill], reader: PlayerId | None) -> Markup:
    """By the reader, if the day closed now."""
    return _own(fmt, bills, reader, "dues.owed", "dues.bonus_owed")


def paid(fmt: Formatter, bills: Sequence[Bill], reader: PlayerId | None) -> Markup:
    """The group sees everyone's bill, and a player their own."""
    if reader is not None:
        return _own(fmt, bills, reader, "dues.you_paid", "dues.your_bonus_back")
    told = [
        fmt.say(
            "dues.both" if bill.dues and bill.bonus else "dues.missed" if bill.dues else "dues.bonus_back",
            name=fmt.name(bill.player),
            chips=bill.dues,
            count=bill.missed,
        )
        for bill in bills
    ]
    return lines(fmt.say("dues.title"), folded(told, _IN_SIGHT, each=20)) if told else Markup()


def _own(fmt: Formatter, bills: Sequence[Bill], reader: PlayerId | None, dues: str, bonus: str) -> Markup:
    if (bill := next((each for each in bills if each.player == reader), None)) is None:
        return Markup()
    return lines(
        fmt.say(dues, count=bill.missed, chips=bill.dues) if bill.dues else None,
        fmt.say(bonus, chips=bill.bonus) if bill.bonus else None,
    )
