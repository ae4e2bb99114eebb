"""A table's live message in the group. It is enough to play with: a press is seen by nobody else."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.render import controls
from bot.render import table as public
from bot.render.controls import Rows
from bot.render.screen import Screen, keyboard, lines, paragraphs
from bot.render.tournament import table as tournament
from bot.render.voice import Voice
from shared.model.cards import Side
from shared.model.commands import GM_TABLE, Accuse, Exchange, Leave, MarkCard, Show, Sit, ViewSeat
from shared.model.notices import Invited
from shared.model.units import PlayerId, is_robot
from shared.model.views import Phase, TableView
from shared.model.wire import ERASED, People


def group_panel(voice: Voice, table: TableView) -> Screen:
    shown = lines(*(public.shown_hand(voice, line) for line in table.seats))
    text = paragraphs(public.overview(voice, table), shown, public.status(voice, table))
    sit = Sit(table=table.private.tag if table.private else GM_TABLE)
    seating = [] if table.compulsory else [voice.button("sit", sit), voice.button("leave", Leave())]
    own = tournament.in_the_group(voice, table, table.tournament) if table.tournament else []
    hosting = controls.hosting(voice, table, at_leisure=table.hand is None)
    return Screen(
        text, keyboard(*_choices(voice, table), *own, *hosting, [voice.button("cards", ViewSeat()), *seating])
    )


def call_out(voice: Voice, players: Iterable[PlayerId], people: People) -> Markup:
    """For those who cannot be told in private that the table waits for them."""
    return voice.say("table.call_out", names=_mentions(voice, players, people))


def invitation(voice: Voice, invited: Invited, guests: Iterable[PlayerId], people: People) -> Screen:
    """For guests who cannot be invited in private."""
    text = voice.say(
        "news.invited_in_group",
        names=_mentions(voice, guests, people),
        name=voice.name(invited.by),
        variant=voice.variant(invited.variant),
        tag=voice.hashtag(invited.tag),
    )
    return Screen(text, keyboard([voice.button("sit", Sit(table=invited.tag), "success")]), loud=True)


def _mentions(voice: Voice, players: Iterable[PlayerId], people: People) -> Markup:
    mention = Markup('<a href="tg://user?id={}">{}</a>')
    return voice.say.listed(
        voice.name(player)
        if people[player] == ERASED
        else mention.format(people[player].telegram_id, voice.name(player))
        for player in players
    )


def _choices(voice: Voice, table: TableView) -> Rows:
    if table.paused or table.prompt is None or all(map(is_robot, table.prompt.asked)):
        return []
    if table.turn:
        return controls.betting(voice, table, table.turn)
    if table.tournament:
        return []
    hand, in_private = table.hand, [voice.link("choose_in_private")]
    places = [
        voice.button("place", MarkCard(place, hand), number=place + 1) for place in range(table.hidden_cards)
    ]
    match table.phase:
        case Phase.EXCHANGING:
            return [places, [voice.button("exchange_marked", Exchange(hand=hand))], in_private]
        case Phase.TURNING_UP:
            return [places, in_private]
        case Phase.SHOWING if table.high_low:
            return [[voice.button(f"real_{side}", Show(hand=hand, side=side)) for side in Side], in_private]
        case Phase.SHOWING:
            return [[voice.button("show_real", Show(hand=hand))], in_private]
    return [[voice.button("pass", Accuse(hand=hand))], [voice.link("accuse_in_private")]]
