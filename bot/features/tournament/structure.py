"""What a tournament is, with its own settings filled in: for the lobby, `/rules` and `/schedule`."""

from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.screen import Screen, folded, lines, paragraphs
from shared.model.game import Format, TournamentSettings
from shared.model.tournament import TournamentView
from shared.model.views import GameView


def about(fmt: Formatter, game: GameView, settings: TournamentSettings) -> Markup:
    return fmt.say(f"lobby.{game.format}", chips=settings.start_chips, half=fmt.duration(settings.half_time))


def rules(fmt: Formatter, game_format: Format, settings: TournamentSettings) -> Screen:
    say = fmt.say
    facts = {
        "chips": settings.start_chips,
        "time": fmt.duration(settings.turn_time),
        "long_time": fmt.duration(settings.long_turn_time),
        "half": fmt.duration(settings.half_time),
        "table_size": settings.table_size,
    }
    opening = say("rules.tournament", big=settings.big_blinds[0], **facts)
    return Screen(
        paragraphs(
            lines(opening, _pace(fmt, settings)),
            say("rules.honest_hands"),
            say(f"rules.{game_format}", **facts),
        )
    )


def levels(fmt: Formatter, view: TournamentView, settings: TournamentSettings) -> list[str]:
    told: list[str] = [fmt.say("tournament.levels")]
    for before, level in zip((None, *view.levels), view.levels, strict=False):
        if before and before.half != level.half:
            told.append(fmt.say("tournament.break"))
        told.append(
            fmt.say(
                "tournament.level_line", level=level.number, small=level.big_blind // 2, big=level.big_blind
            )
        )
    return [*told, _pace(fmt, settings)]


def schedule(fmt: Formatter, view: TournamentView, settings: TournamentSettings) -> Markup:
    say, progress = fmt.say, view.progress
    level, half = progress.level_ends_at, progress.half_ends_at
    return paragraphs(
        lines(
            say(
                "tournament.level_ends",
                big=progress.next_big_blind,
                time=fmt.time(level, progress.timezone),
            )
            if level and (half is None or level < half)
            else None,
            say("tournament.half_ends", time=fmt.time(half, progress.timezone)) if half else None,
        ),
        folded(levels(fmt, view, settings), 15),
    )


def _pace(fmt: Formatter, settings: TournamentSettings) -> Markup:
    say, hands, time = fmt.say, settings.level_hands, settings.level_time
    ends = [
        *([say("tournament.after_hands", count=hands)] if hands else []),
        *([say("tournament.after_time", time=fmt.duration(time))] if time else []),
    ]
    return say("tournament.pace", ends=say.listed(ends, either=True)) if ends else say("tournament.no_pace")
