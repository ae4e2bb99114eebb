"""A table's live message in the group. It is enough to play with: a press is seen by nobody else."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.features.table import controls, public
from bot.features.table.controls import Rows
from bot.features.tournament import table as tournament
from bot.render.formatter import Formatter
from bot.render.screen import Screen, keyboard, lines, paragraphs
from shared.model.cards import Side
from shared.model.commands import GM_TABLE, Accuse, Exchange, Leave, MarkCard, Show, Sit, ViewSeat
from shared.model.notices import Invited
from shared.model.units import PlayerId, is_robot
from shared.model.views import Phase, TableView
from shared.model.wire import ERASED, People


def group_panel(fmt: Formatter, table: TableView) -> Screen:
    shown = lines(*(public.shown_hand(fmt, line) for line in table.seats))
    text = paragraphs(public.overview(fmt, table), shown, public.status(fmt, table))
    sit = Sit(table=table.private.tag if table.private else GM_TABLE)
    seating = [] if table.compulsory else [fmt.button("sit", sit), fmt.button("leave", Leave())]
    own = tournament.in_the_group(fmt, table, table.tournament) if table.tournament else []
    hosting = controls.hosting(fmt, table, at_leisure=table.hand is None)
    return Screen(
        text, keyboard(*_choices(fmt, table), *own, *hosting, [fmt.button("cards", ViewSeat()), *seating])
    )


def call_out(fmt: Formatter, players: Iterable[PlayerId], people: People) -> Markup:
    """For those who cannot be told in the direct chat that the table waits for them."""
    return fmt.say("table.call_out", names=_mentions(fmt, players, people))


def invitation(fmt: Formatter, invited: Invited, guests: Iterable[PlayerId], people: People) -> Screen:
    """For guests who cannot be invited in the direct chat."""
    text = fmt.say(
        "news.invited_in_group",
        names=_mentions(fmt, guests, people),
        name=fmt.name(invited.by),
        variant=fmt.variant(invited.variant),
        tag=fmt.hashtag(invited.tag),
    )
    return Screen(text, keyboard([fmt.button("sit", Sit(table=invited.tag), "success")]), loud=True)


def _mentions(fmt: Formatter, players: Iterable[PlayerId], people: People) -> Markup:
    mention = Markup('<a href="tg://user?id={}">{}</a>')
    return fmt.say.listed(
        fmt.name(player)
        if people[player] == ERASED
        else mention.format(people[player].telegram_id, fmt.name(player))
        for player in players
    )


def _choices(fmt: Formatter, table: TableView) -> Rows:
    if table.paused or table.prompt is None or all(map(is_robot, table.prompt.asked)):
        return []
    if table.turn:
        return controls.betting(fmt, table, table.turn)
    if table.tournament:
        return []
    hand, in_direct_chat = table.hand, [fmt.link("choose_in_direct_chat")]
    places = [
        fmt.button("place", MarkCard(place, hand), number=place + 1) for place in range(table.hidden_cards)
    ]
    match table.phase:
        case Phase.EXCHANGING:
            return [places, [fmt.button("exchange_marked", Exchange(hand=hand))], in_direct_chat]
        case Phase.TURNING_UP:
            return [places, in_direct_chat]
        case Phase.SHOWING if table.high_low:
            return [[fmt.button(f"real_{side}", Show(hand=hand, side=side)) for side in Side], in_direct_chat]
        case Phase.SHOWING:
            return [[fmt.button("show_real", Show(hand=hand))], in_direct_chat]
    return [[fmt.button("pass", Accuse(hand=hand))], [fmt.link("accuse_in_direct_chat")]]
