"""Many tables in one live message, since a group cannot take enough edits to keep one for each."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.features.table import public
from bot.features.table.group import OWN_TABLE
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Screen, dotted, in_rows, keyboard, lines, paragraphs
from shared.model.commands import GM_TABLE, Sit, ViewSeat
from shared.model.views import Phase, TableView

_MOST_LISTED, _MOST_TO_SIT_AT, _MOST_NAMED = 15, 6, 2


def overview(fmt: Formatter, tables: Sequence[TableView]) -> Screen:
    """It has no clock, which would be wrong most of the time."""
    say, unlisted = fmt.say, len(tables) - _MOST_LISTED
    text = paragraphs(
        lines(
            say("overview.title", count=len(tables)),
            *(_line(fmt, table) for table in tables[:_MOST_LISTED]),
            say("more", count=unlisted) if unlisted > 0 else None,
        ),
        fmt.pause(tables[0].quiet) if tables[0].paused else say("overview.how"),
    )
    seats = dict.fromkeys(
        fmt.button("sit_at", Sit(table=table.private.tag), table=public.name(fmt, table))
        if table.private
        else fmt.button("sit", Sit(table=GM_TABLE))
        for table in sorted(tables, key=lambda each: each.private is not None)
        if not table.compulsory
    )
    own = [fmt.button("own_table", MenuPage(OWN_TABLE)), fmt.button("cards", ViewSeat())]
    return Screen(text, keyboard(own, *in_rows(list(seats)[:_MOST_TO_SIT_AT], 2)))


def _line(fmt: Formatter, table: TableView) -> Markup:
    """Its last winners stay until the next hand's second round, since a crowd is told few results."""
    say, won = fmt.say, () if table.street else table.last_wins[:_MOST_NAMED]
    if table.turn:
        doing = say("overview.turn", name=fmt.name.short(table.turn.player))
    elif table.phase in (Phase.SHOWING, Phase.ACCUSING) and table.prompt and table.prompt.asked:
        doing = say(f"overview.{table.phase}", names=fmt.some(table.prompt.asked, _MOST_NAMED))
    else:
        doing = say("overview.choosing" if table.hand else "overview.waiting")
    return dotted(
        say("overview.table", table=public.name(fmt, table)),
        say("overview.seats", count=len(table.seats)),
        say("table.pot", pot=table.pot) if table.pot else None,
        doing,
        *(say("overview.won", name=fmt.name.short(each.player), chips=each.chips) for each in won),
    )
