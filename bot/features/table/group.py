"""A table's live message in the group. It is enough to play with."""

from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from bot.features.onlookers import guesses
from bot.features.table import controls, public
from bot.features.table.answers import confirm_move
from bot.features.table.controls import Rows
from bot.features.table.questions import with_clock
from bot.features.tournament import table as tournament
from bot.presses import MenuPage, pack, unpack
from bot.render.formatter import Formatter
from bot.render.screen import Button, Screen, keyboard, lines, paragraphs
from shared.model.answers import ConfirmMove
from shared.model.cards import Side
from shared.model.commands import GM_TABLE, Accuse, Exchange, Kick, Leave, MarkCard, Show, Sit, ViewSeat
from shared.model.notices import Invited
from shared.model.units import PlayerId, is_robot
from shared.model.views import Phase, TableView
from shared.model.wire import ERASED, People

OWN_TABLE, TO_ACCUSE = "seat", "accuse"
"""The page that shows its presser's own panel, and the path of one that is opened to accuse."""


def group_panel(fmt: Formatter, table: TableView, asking: ConfirmMove | None = None) -> Screen:
    """`asking` is a question for the player to act, which takes the place of their buttons."""
    if asking and table.turn:
        question = confirm_move(fmt, asking, table.turn.player, None)
        text = paragraphs(public.overview(fmt, table), with_clock(fmt, question.text, table))
        asked = fmt.name.people[table.turn.player].telegram_id
        answers = ([_only_for(asked, button) for button in row] for row in question.keyboard)
        return Screen(text, keyboard(*answers, [fmt.button("cards", ViewSeat())]))
    shown = lines(*(public.shown_hand(fmt, line) for line in table.seats))
    text = paragraphs(
        public.overview(fmt, table), shown, lines(public.status(fmt, table), guesses.invitation(fmt, table))
    )
    sit = Sit(table=table.private.tag if table.private else GM_TABLE)
    seating = [] if table.compulsory else [fmt.button("sit", sit), fmt.button("leave", Leave())]
    own = tournament.in_the_group(fmt, table, table.tournament) if table.tournament else []
    hosting = controls.hosting(fmt, table, at_leisure=table.hand is None)
    return Screen(
        text,
        keyboard(
            *_choices(fmt, table),
            *guesses.buttons(fmt, table),
            *own,
            *hosting,
            [fmt.button("cards", ViewSeat()), *seating],
        ),
    )


def _only_for(user: int, button: Button) -> Button:
    """The next player may face the same bet, and this message can lag behind the turn."""
    return replace(button, data=pack(replace(unpack(button.data or ""), asked=user, on_a_panel=True)))


def call_out(
    fmt: Formatter, players: Iterable[PlayerId], people: People, *, is_late: bool, in_a_crowd: bool
) -> Markup:
    """For those who cannot be told in the direct chat that the table waits for them."""
    called = fmt.say(
        "table.call_out_late" if is_late else "table.call_out", names=_mentions(fmt, players, people)
    )
    return lines(called, fmt.say("overview.where" if in_a_crowd else "table.where"))


def out_of_reach(fmt: Formatter, player: PlayerId, people: People | None = None) -> Screen:
    """For someone who is now away, and cannot be told so. The group's copy has `people`, to mention them."""
    name = _mentions(fmt, [player], people) if people else fmt.name(player)
    back = fmt.button("back", ViewSeat(), "primary") if people else None
    remove = fmt.button("remove_leaver", Kick(player))
    return Screen(fmt.with_group(fmt.say("in_the_group.away", name=name)), keyboard([back], [remove]))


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
    hand, in_secret = table.hand, [fmt.button("choose_in_secret", MenuPage(OWN_TABLE))]
    places = [
        fmt.button("place", MarkCard(place, hand), number=place + 1) for place in range(table.hidden_cards)
    ]
    match table.phase:
        case Phase.EXCHANGING:
            return [places, [fmt.button("exchange_marked", Exchange(hand=hand))], in_secret]
        case Phase.TURNING_UP:
            return [places, in_secret]
        case Phase.SHOWING if table.high_low:
            return [[fmt.button(f"real_{side}", Show(hand=hand, side=side)) for side in Side], in_secret]
        case Phase.SHOWING:
            return [[fmt.button("show_real", Show(hand=hand))], in_secret]
    return [
        [fmt.button("pass", Accuse(hand=hand))],
        [fmt.button("accuse_in_secret", MenuPage(OWN_TABLE, (TO_ACCUSE,)))],
    ]
