"""A player's own panel: the table, their cards, and whatever they are being asked."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.render import table as public
from bot.render.screen import Button, Screen, keyboard, lines, paragraphs
from bot.render.voice import Voice
from shared.model.commands import Accuse, Leave, Look, Show
from shared.model.views import Accusing, Claim, Phase, SeatView, Showing

_Ask = tuple[Markup, list[list[Button]]]


def private_panel(voice: Voice, view: SeatView) -> Screen:
    table = view.table
    cards = voice.say("seat.cards", claim=voice.claim(view.real)) if view.real else None
    ask, buttons = _ask(voice, view)
    if view.line.away:
        ask, buttons = (
            lines(ask, voice.say("seat.away")),
            [*buttons, [voice.button("back", Look(), "primary")]],
        )
    elif not table.compulsory and not buttons:
        buttons = [[voice.button("leave", Leave())]]
    overview = lines(public.overview(voice, table, reader=view.player), cards)
    return Screen(
        paragraphs(overview, lines(*_shown_hands(voice, view)), ask), keyboard(*buttons), secret=True
    )


def cards_pop_up(voice: Voice, view: SeatView) -> Markup:
    if view.real is None:
        return voice.say("seat.not_dealt" if view.line.chips else "seat.no_chips")
    return voice.say(
        "seat.pop_up",
        cards=voice.hidden(view.real.cards),
        hand=voice.hand(view.real.name),
        board=voice.cards(view.table.board) or "–",
        pot=view.table.pot,
        chips=view.line.chips,
    )


def choice(voice: Voice, claim: Claim, *, lie: bool) -> Markup:
    return (
        voice.say("seat.will_show_lie", claim=voice.claim(claim)) if lie else voice.say("seat.will_show_real")
    )


def answer(voice: Voice, accused: tuple[int, ...]) -> Markup:
    return voice.say("seat.accused", names=voice.names(accused)) if accused else voice.say("seat.passed")


def _ask(voice: Voice, view: SeatView) -> _Ask:
    table = view.table
    if table.paused or table.prompt is None:
        return public.status(voice, table), []
    time = voice.duration(table.prompt.seconds)
    if (turn := table.turn) and turn.player == view.player:
        key = "seat.turn_price" if turn.options.to_call else "seat.turn_free"
        return voice.say(key, amount=turn.options.to_call, time=time), public.betting_buttons(
            voice, table, turn
        )
    if view.showing and table.phase is Phase.SHOWING:
        return _showing(voice, view, view.showing, time)
    if view.accusing:
        return _accusing(voice, view, view.accusing, time)
    return lines(_prepared(voice, view), public.status(voice, table)), []


def _prepared(voice: Voice, view: SeatView) -> Markup | None:
    if view.real is None or view.showing is None or (chosen := view.showing.chosen) is None:
        return None
    return choice(voice, chosen, lie=sorted(chosen.cards) != sorted(view.real.cards))


def _showing(voice: Voice, view: SeatView, showing: Showing, time: Markup) -> _Ask:
    table = view.table
    if table.prompt and view.player not in table.prompt.asked and not showing.lies:
        return voice.say("seat.must_show"), []
    buttons = [[voice.button("show_real", Show(hand=table.hand), "success")]]
    for lie in showing.lies:
        facts = {"cards": voice.hidden(lie.cards), "hand": voice.hand(lie.name)}
        buttons.append([voice.labelled(voice.say("button.lie", **facts), Show(lie.cards, table.hand))])
    if prepared := _prepared(voice, view):
        return lines(prepared, voice.say("seat.can_change")), buttons
    return voice.say("seat.showing", time=time, cost=voice.cost("caught", showing.if_caught)), buttons


def _accusing(voice: Voice, view: SeatView, accusing: Accusing, time: Markup) -> _Ask:
    if accusing.accused is not None:
        return answer(voice, accusing.accused), []
    hand = view.table.hand
    buttons = [
        [voice.button("accuse", Accuse((suspect.seat,), hand), name=voice.name(suspect.player))]
        for suspect in accusing.suspects
    ]
    text = voice.say("seat.accusing", time=time, cost=voice.cost("wrong", accusing.if_wrong))
    return text, [[voice.button("pass", Accuse(hand=hand), "success")], *buttons]


def _shown_hands(voice: Voice, view: SeatView) -> Iterator[Markup]:
    for line in view.table.seats:
        if line.shown and line.player == view.player:
            yield voice.say("table.you_show", claim=voice.claim(line.shown))
        elif line.shown:
            yield voice.say("table.shown", name=voice.name(line.player), claim=voice.claim(line.shown))
            if view.accusing and line.odds is not None:
                yield voice.say("seat.odds", odds=voice.percent(line.odds))
