"""Lie or true? The buttons for a guess, and what is told of the guesses and their scores."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.screen import Button, in_rows, lines
from shared.model.answers import Guessed
from shared.model.commands import GuessLiar
from shared.model.guessing import Detective, GuessCount
from shared.model.views import Phase, TableView

_MOST_NAMED = 3


def is_open(fmt: Formatter, table: TableView) -> bool:
    """A lesson is in no game."""
    return table.phase is Phase.ACCUSING and not (table.private or table.paused or fmt.game is None)


def invitation(fmt: Formatter, table: TableView) -> Markup | None:
    return fmt.say("guess.invitation") if is_open(fmt, table) else None


def buttons(fmt: Formatter, table: TableView) -> list[list[Button]]:
    if not is_open(fmt, table) or table.hand is None:
        return []
    suspects = [
        fmt.button("guess_lie", GuessLiar(table.id, table.hand, line.seat), name=fmt.name.short(line.player))
        for line in table.seats
        if line.shown
    ]
    return in_rows([*suspects, fmt.button("guess_true", GuessLiar(table.id, table.hand))], 3)


def taken(fmt: Formatter, guess: Guessed) -> Markup:
    say, score = fmt.say, guess.score
    return lines(
        say("guess.all_true") if guess.suspect is None else say("guess.a_lie", name=fmt.name(guess.suspect)),
        say(f"guess.scored_{guess.lies_out}"),
        say("guess.so_far", count=score.points, right=score.right, guesses=score.guesses)
        if score.guesses
        else None,
    )


def counted(fmt: Formatter, guesses: Sequence[GuessCount]) -> Markup | None:
    told = [
        fmt.say("guess.count_true", count=each.count)
        if each.suspect is None
        else fmt.say("guess.count_lie", name=fmt.name(each.suspect), count=each.count)
        for each in guesses
    ]
    return fmt.say("guess.counts", counts=fmt.say.series(told)) if told else None


def best(fmt: Formatter, detectives: Sequence[Detective], title: str) -> Markup | None:
    told = [
        fmt.say(
            "guess.detective",
            name=fmt.name(each.player),
            count=each.points,
            right=each.score.right,
            guesses=each.score.guesses,
        )
        for each in detectives[:_MOST_NAMED]
    ]
    return lines(fmt.say(f"guess.{title}"), *told) if told else None
