"""Every kind of prompt as a player gets it, with the words that they cannot decide without."""

from dataclasses import dataclass, replace
from functools import cache

from bot.features.days import leaders_choice
from bot.features.live_table.screens import LiveTable, panel_button
from bot.features.practice.screens import LessonScreens
from bot.features.showdown.card_chooser import CardChooser
from bot.features.table.panel import seat_panel
from bot.features.table.questions import BetSize
from bot.render.formatter import Formatter
from bot.render.screen import Screen, lines
from shared.locales import plain
from shared.model import commands
from shared.model.betting import Move
from shared.model.game import Format
from shared.model.practice import LEARNER, Lesson
from shared.model.views import LieRecord, Phase
from shared.model.wire import Person
from tests.championship import scenes
from tests.championship.test_cull import at_the_pick
from tests.practice.learner import explore
from tests.tournament import scenes as tournaments

VARIANTS = ("holdem", "draw", "stud", "holdem-hilo", "stud-hilo")
CASTS = {
    "en": (
        "Friday night poker at the Red Lion",
        *("Ann", "Maximiliana Featherstonehaugh", "Ben Carter", "Christopher", "Dan", "Eve Williams"),
        *("Bartholomew", "Fay", "Gilbert O'Sullivan"),
    ),
    "ja": (
        "金曜の夜のポーカー同好会",
        *(
            "花子",
            "寿限無寿限無五劫の擦り切れ",
            "佐藤 健太",
            "ミサキ",
            "翔",
            "長谷川 葵",
            "大輔",
            "たろう",
            "五十嵐 さくら",
        ),
    ),
    "ru": (
        "Покер по пятницам у Михалыча",
        *("Аня", "Константин Преображенский", "Борис", "Вера Смирнова", "Даша", "Александра", "Егор"),
        *("Жанна", "Глеб Щербаков"),
    ),
}


@dataclass(frozen=True)
class Prompt:
    name: str
    screen: Screen
    needed: tuple[str, ...]
    has_clock: bool = True


def every_prompt(language, seats):
    title, *names = CASTS[language]
    people = {player: Person(player, name, language) for player, name in enumerate(names, start=1)}
    fmt = Formatter(language, "liarpoker_bot", 1, people, title)
    live = panel_button(fmt, LiveTable("https://poker.example", b""), direct=True)
    for name, view, posed in _decisions(seats):
        screen = seat_panel(fmt, view, posed, live)
        is_asked = view.player in view.table.prompt.asked
        yield Prompt(name, screen, tuple(map(plain, _needed(fmt, view, posed))), is_asked)
    if seats > 3:
        pick = at_the_pick(seats + 1).game.pick
        yield Prompt("the leader's pick", leaders_choice.panel(fmt, pick, direct=True), ())


def every_lesson(language):
    """One page of each tip."""
    lessons = LessonScreens(
        Formatter(language, "liarpoker_bot", people={LEARNER: Person(1, "Ann", language)}), 1
    )
    for lesson in Lesson:
        pages = {
            (visit.scene.tip, type(visit.scene.question)): (trail, visit.scene)
            for trail, visit in explore(lesson).items()
        }
        for (tip, question), page in pages.items():
            yield Prompt(f"{lesson} {tip} {question.__name__}", lessons.scene(*page), (), has_clock=False)


def _needed(fmt, view, posed):
    table = view.table
    if view.accusing and posed:
        yield fmt.hidden(next(each for each in table.seats if each.seat == posed.yes.seats[-1]).shown.cards)
    elif view.accusing:
        yield from (lines(fmt.name.short(each.player)).rstrip("…") for each in view.accusing.suspects)
    elif view.real:
        yield fmt.hidden(view.real.cards)
        yield from [fmt.cards(table.board)] if table.board else []


@cache
def _decisions(seats):
    championships = (
        (f"{variant}: {name}", *rest) for variant in VARIANTS for name, *rest in _hand(_deal(variant, seats))
    )
    return [*championships, *_tournaments(seats)]


def _deal(variant, seats):
    return scenes.dealt(seats, variant=variant, time_bank=60)


def _hand(match):
    """The first to act raises in each round, and all call, so that every seat has something to say."""
    while (table := match.table).phase is not Phase.SHOWING:
        if turn := table.turn:
            yield from _turn(match, turn)
            opens = not any(line.last for line in table.seats)
            match.do(turn.player, scenes.raise_to(2 * turn.options.raise_to[0]) if opens else scenes.CALL)
        else:
            yield table.phase.value, match.seat(1), None
            for place in range(table.hidden_cards if table.phase is Phase.EXCHANGING else 1):
                match.do(1, commands.MarkCard(place))
            yield f"{table.phase.value}, marked", match.seat(1), None
            match.wait(table.prompt.seconds)
    yield from _showdown(match)


def _turn(match, turn):
    view, name = match.seat(turn.player), f"round {match.table.street + 1}"
    if sum(not line.last for line in view.table.seats) > 1:
        return
    yield f"{name}, a turn", view, None
    yield f"{name}, a size", view, BetSize(turn.stand, turn.options.raise_to[0] + 700)
    yield f"{name}, all-in?", view, match.send(turn.player, commands.Act(Move.ALL_IN))
    other = next(line.player for line in view.table.seats if line.player != turn.player)
    yield f"{name}, waiting", match.seat(other), None
    yield f"{name}, preparing", match.seat(other), CardChooser(match.send(other, commands.ComposeHand()))


def _showdown(match):
    view = match.seat(1)
    yield "showing", view, None
    lie = view.showing.lies[-1].claim
    for count in (0, len(lie.cards) - 1, len(lie.cards)):
        draft = match.send(1, commands.ComposeHand(lie.cards[:count]))
        yield f"the chooser with {count}", view, CardChooser(draft, "h")
    yield "a first lie?", view, match.send(1, commands.Show(lie.cards, side=lie.side))
    for line in view.table.seats:
        if ready := match.seat(line.player).showing.lies:
            match.do(line.player, commands.Show(ready[0].claim.cards, side=ready[0].claim.side))
            if line.player == 1:
                yield "a lie is chosen", match.seat(1), None
    match.wait_for(lambda: match.table.phase is Phase.ACCUSING)
    view = match.seat(1)
    known = (replace(line, record=LieRecord(line.seat % 3, 12)) for line in view.table.seats)
    view = replace(view, table=replace(view.table, seats=tuple(known)))
    yield "accusing", view, None
    suspects = [each.seat for each in view.accusing.suspects]
    for count in {1, len(suspects)}:
        yield f"accuse {count}?", view, match.send(1, commands.Accuse(tuple(suspects[:count])))


def _tournaments(seats):
    home = tournaments.dealt(Format.HOME, seats)
    yield "home: a turn", home.seat(scenes.to_act(home)), None
    forum = tournaments.drawn(Format.FORUM, seats)
    for phase in (Phase.PICKING_BOARD, Phase.PICKING):
        forum.wait_for(lambda phase=phase: forum.table.phase is phase)
        yield f"forum: {phase.value}", forum.seat(forum.table.tournament.awaited[0]), None
    forum.wait_for(lambda: forum.table.turn)
    yield "forum: a turn", forum.seat(scenes.to_act(forum)), None
