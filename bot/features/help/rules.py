"""The rules in a minute, with a game's own settings filled in."""

from markupsafe import Markup

from bot.features.tournament import structure
from bot.render.formatter import Formatter
from bot.render.screen import Screen, folded, keyboard, lines, paragraphs
from shared.model.game import NEW_CHAMPIONSHIP, ChampionshipSettings, Format, TimeSpan, TournamentSettings
from shared.model.units import Chips
from shared.model.views import GameView


def rules(fmt: Formatter, game: GameView | None) -> Screen:
    """Without a game, they are a championship's defaults."""
    say, settings = fmt.say, game.settings if game else NEW_CHAMPIONSHIP
    if isinstance(settings, TournamentSettings):
        return structure.rules(fmt, game.format if game else Format.HOME, settings)
    min_bet = game.min_bet if game and game.day else settings.min_bets[0]
    variants = folded([say(f"about.{variant}") for variant in say.entry("variant")])
    text = paragraphs(
        lines(
            say(
                "rules.poker",
                min_bet=min_bet,
                ante=settings.ante.chips(min_bet),
                time=fmt.duration(settings.turn_time),
            ),
            variants,
        ),
        say("rules.solo") if game and game.solo else None,
        say("rules.hands"),
        lines(
            say("rules.lie"),
            say(f"rules.lies_out_{settings.lies_out}"),
            None if settings.all_in_lies else say("rules.no_all_in_lies"),
        ),
        _accusations(fmt, settings, min_bet),
        say("rules.guessing"),
        _days(fmt, settings, min_bet, blitz=game is not None and game.format is Format.BLITZ),
    )
    return Screen(text, keyboard([fmt.link("practise", "start=practice")]))


def _accusations(fmt: Formatter, settings: ChampionshipSettings, min_bet: Chips) -> Markup:
    say, win, bad_beat = fmt.say, settings.jackpot.chips(min_bet), settings.bad_beat.chips(min_bet)
    return lines(
        say(
            "rules.accusation",
            liar_keeps=str(settings.liar_keeps),
            bounty=settings.bounty.chips(min_bet),
            false_accuser_keeps=str(settings.false_accuser_keeps),
            accused_share=str(settings.accused_share),
            ruin_line=settings.ruin_line.chips(min_bet),
        ),
        say("rules.jackpots", win=win, bad_beat=bad_beat, count=settings.jackpots_per_day)
        if (win or bad_beat) and settings.jackpots_per_day
        else None,
    )


def _days(fmt: Formatter, settings: ChampionshipSettings, min_bet: Chips, *, blitz: bool) -> Markup:
    say = fmt.say
    daily_duels = settings.daily_duels and settings.duel_hands and not blitz
    culls = settings.cull_every < settings.last_day
    hands, price = settings.daily_hands, settings.dues.chips(min_bet)
    return lines(
        say(
            "rules.blitz" if blitz else "rules.days",
            chips=settings.start_chips,
            times=say.series(map(_span, settings.gm_table_times)),
            length=fmt.duration(settings.gm_table_length),
            bonus=settings.bonus.chips(min_bet),
        ),
        say("rules.game_time", time=fmt.duration(settings.game_time))
        if blitz and settings.game_time
        else None,
        say("rules.bonus", count=hands) if hands and settings.bonus.size else None,
        say("rules.dues", count=hands, price=price) if hands and price else None,
        say("rules.cull", count=settings.cull_every, large_field=settings.large_field) if culls else None,
        say("rules.cull_absent") if culls and settings.cull_absent and not blitz else None,
        say(
            "rules.final_duels"
            if daily_duels
            else "rules.final_in_time"
            if blitz and settings.game_time
            else "rules.final",
            day=settings.last_day,
            level=fmt.duration(settings.final_level),
        ),
        say("rules.duels", count=settings.duel_hands, time=fmt.duration(settings.duel_time))
        if settings.duel_hands and not blitz
        else None,
        say("rules.daily_duels") if daily_duels else None,
    )


def _span(span: TimeSpan) -> str:
    return "–".join(dict.fromkeys(f"{each:%H:%M}" for each in (span.start, span.end)))
