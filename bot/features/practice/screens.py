"""A practice hand: a real table's own screens, with a coach's words and buttons that stay in the lesson."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.features.help.ranks import ranks
from bot.features.showdown import results
from bot.features.table.detail import FULLEST_FIRST, Detail
from bot.features.table.panel import draft
from bot.presses import MenuPage, unpack
from bot.render.formatter import Formatter
from bot.render.screen import Button, Keyboard, Screen, Style, fullest_that_fits, keyboard, lines, paragraphs
from shared.model.answers import Confirm, ConfirmDuelAccusation
from shared.model.notices import HandOver
from shared.model.practice import (
    BYSTANDER,
    LEARNER,
    RIVAL,
    LearnerChoice,
    Lesson,
    LessonProgress,
    LessonView,
    Tip,
    write_step,
)

PAGE = "practice"
RANKS, REAL_GAME = "?", "real"
"""What a path starts with, if not with a drill. The first is short because the way back follows it."""

_CLOCK = re.compile(r"( · )?⏱[^\n]*")
_TRY_AGAIN_FIRST = {
    Tip.FOLDED: "again",
    Tip.UNCONTESTED: "again",
    Tip.TOLD_THE_TRUTH: "try_lying",
    Tip.LIE_STOOD: "lie_bigger",
    Tip.CAUGHT: "lie_smaller",
    Tip.PASSED: "again",
    Tip.ACCUSED_THE_HONEST: "again",
    Tip.ACCUSED_BOTH: "again",
}
"""The endings that leave something to be learnt from the same hand, and the button that says so."""
_NEXT = {Lesson.POKER: Lesson.LYING, Lesson.LYING: Lesson.ACCUSING, Lesson.ACCUSING: REAL_GAME}


def invitation(fmt: Formatter) -> Screen:
    return Screen(fmt.say("practice.in_direct_chat"), keyboard([fmt.link("practice", "start=practice")]))


@dataclass(frozen=True, slots=True)
class LessonScreens:
    fmt: Formatter
    asked: int
    """The learner's Telegram id."""

    def menu(self) -> Screen:
        lessons = ([self._button(drill, [drill])] for drill in (Lesson.POKER, Lesson.LYING))
        return Screen(self.fmt.say("practice.menu"), keyboard(*lessons, [self._button("ranks", [RANKS])]))

    def ranks(self, back: Sequence[str]) -> Screen:
        text = self.fmt.say("practice.ranks", ranks=ranks(self.fmt))
        return Screen(text, keyboard([self._button("back", back)]))

    def real_game(self) -> Screen:
        buttons = keyboard([self.fmt.link("add_to_group", "startgroup=new")], [self._button("menu", [])])
        return Screen(self.fmt.say("practice.real_game"), buttons)

    def scene(self, trail: LessonProgress, scene: LessonView) -> Screen:
        return fullest_that_fits(self._draft(trail, scene, detail) for detail in FULLEST_FIRST)

    def _draft(self, trail: LessonProgress, scene: LessonView, detail: Detail) -> Screen:
        """The coach speaks after a result, but before a decision, which belongs by its buttons."""
        fmt, here, coach = self.fmt, (trail.drill, *trail.steps), _coaching(self.fmt, scene)
        title = fmt.say(f"practice.title.{trail.drill}")
        recap = _recap(fmt, scene) if trail.drill is Lesson.POKER and detail > Detail.BARE else None
        if scene.ending:
            heading = lines(title, recap if detail is Detail.FULL else None)
            text = paragraphs(heading, _result(fmt, scene.ending.result, detail), coach)
            return Screen(text, self._onward(trail, scene.tip), secret=True)
        question = None if isinstance(scene.question, Confirm | ConfirmDuelAccusation) else scene.question
        panel = draft(fmt, scene.seat, detail, question)
        if question:  # It has changed nothing, so its answer takes its place in the trail.
            buttons, recap = self._redirected(panel.keyboard, here[:-1]), None
        else:
            buttons = keyboard(*self._redirected(panel.keyboard, here), self._aids(trail))
        text = lines(title, coach, recap, Markup(_CLOCK.sub("", panel.text)))
        return Screen(text, buttons, secret=True)

    def _redirected(self, buttons: Keyboard, start: Sequence[str]) -> Keyboard:
        """A real table's buttons would send commands to a game. These add a step, or for a No, none."""

        def redirect(button: Button) -> Button | None:
            command = unpack(button.data).command if button.data else button
            if not isinstance(command, LearnerChoice | None):
                return None
            page = MenuPage(PAGE, (*start, write_step(command)) if command else tuple(start))
            return replace(button, data=self.fmt.labelled(Markup(), page, asked=self.asked).data)

        return keyboard(*(map(redirect, row) for row in buttons))

    def _onward(self, trail: LessonProgress, tip: Tip) -> Keyboard:
        retry, following = _TRY_AGAIN_FIRST.get(tip), _NEXT[trail.drill]
        again = self._button(retry or "again", [trail.drill], "primary" if retry else None)
        onward = self._button(f"after_{trail.drill}", [following], None if retry else "primary")
        first, second = (again, onward) if retry else (onward, again)
        return keyboard([first], [second], self._aids(trail))

    def _aids(self, trail: LessonProgress) -> list[Button]:
        return [self._button("ranks", [RANKS, trail.drill, *trail.steps]), self._button("menu", [])]

    def _button(self, key: str, path: Sequence[str], style: Style | None = None) -> Button:
        return self.fmt.button(f"practice_{key}", MenuPage(PAGE, tuple(path)), style, asked=self.asked)


def _result(fmt: Formatter, result: HandOver, detail: Detail) -> Markup:
    """The coach says what was won or lost, and why."""
    if detail is Detail.FULL:
        return results.hand_over(fmt, result, LEARNER)
    if detail is Detail.BRIEF:
        return results.ending(fmt, result, LEARNER)
    verdicts = [results.verdict(fmt, hand) for hand in result.shown if hand.accusers]
    return lines(*(verdicts or results.shown_hands(fmt, result.shown)), *results.wins(fmt, result))


def _recap(fmt: Formatter, scene: LessonView) -> Markup | None:
    """The seats show only the round in play, and here the one before went by in an instant."""
    moves = [
        fmt.say(
            "practice.own_move" if each.player == LEARNER else "practice.move",
            name=fmt.name(each.player),
            deed=fmt.say(f"deed.{each.deed.move}", amount=each.deed.total),
        )
        for each in scene.last_round
    ]
    return fmt.say("practice.recap", moves=fmt.say.listed(moves)) if moves else None


def _coaching(fmt: Formatter, scene: LessonView) -> Markup:
    """Every figure, card and hand comes from the scene."""
    seat, table = scene.seat, scene.seat.table
    facts: dict[str, object] = {
        "rival": fmt.name(RIVAL),
        "bystander": fmt.name(BYSTANDER),
        "ante": scene.ante,
        "big": table.min_bet,
        "cards": fmt.hidden(scene.pointed_at),
    }
    if seat.real:
        facts["hand"] = fmt.worth(seat.real)
    if table.turn:
        facts["to_call"] = table.turn.options.to_call
    if odds := next((line.odds for line in table.seats if line.player == RIVAL), None):
        facts["odds"] = fmt.chance(odds)
    if ending := scene.ending:
        facts |= {
            "chips": abs(ending.gain),
            "rivals_cards": fmt.hidden(ending.rival.cards),
            "rivals_hand": fmt.worth(ending.rival),
        }
    return Markup("<blockquote>{}</blockquote>").format(fmt.say(f"practice.tip.{scene.tip}", **facts))
