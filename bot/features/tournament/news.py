"""A tournament's announcements."""

from base64 import b64decode
from collections.abc import Mapping
from typing import assert_never

from markupsafe import Markup

from bot.features.standings.screens import listed, own_place
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Attachment, Button, Screen, folded, keyboard, lines, paragraphs
from shared.model import commands, notices
from shared.model.notices import TournamentNews
from shared.model.units import Chips, PlayerId

_OWN_NEWS = (notices.HalfOver, notices.PlayersRotated)
"""In a direct chat these tell its reader where to be. For the rest of their news, their next turn rings."""


def announcement(fmt: Formatter, news: TournamentNews, reader: PlayerId | None) -> Screen:
    return Screen(
        _text(fmt, news, reader), keyboard(*_buttons(fmt, news, reader)), loud=_is_loud(news, reader)
    )


def _is_loud(news: TournamentNews, reader: PlayerId | None) -> bool:
    """Whatever asks somebody to act is loud in the group too, which may be all that they read."""
    match news:
        case notices.SeatsDrawn():
            return bool(news.half)
        case notices.EveryoneAway():
            return bool(news.ends_in)
        case notices.HalfOver(play_over=True) | notices.SideGameOver() | notices.TooFewAtTable():
            return True
    return reader is not None and isinstance(news, _OWN_NEWS)


def archive(sealed: notices.DecksSealed, archives: Mapping[int, str]) -> Attachment:
    return Attachment(f"decks-{sealed.first}-{sealed.last}.zip", b64decode(archives[sealed.first]))


def after_play(fmt: Formatter) -> list[list[Button]]:
    race = fmt.button("race", commands.StartRace(), "primary")
    return [[fmt.button("reorder", MenuPage("overall"))], [race, fmt.button("no_race", commands.SkipRace())]]


def _buttons(fmt: Formatter, news: TournamentNews, reader: PlayerId | None) -> list[list[Button]]:
    match news:
        case notices.HalfOver(play_over=True) if reader is None or reader in news.gms:
            return after_play(fmt)
        case notices.SeatsDrawn() if reader is not None:  # Only a GM gets it in private.
            begin = fmt.button("begin_half", commands.Begin(), "primary")
            return [[fmt.button("side_game", commands.RotatePlayers())], [begin]]
        case notices.SideGameOver() | notices.TooFewAtTable():
            return [[fmt.button("side_game", commands.RotatePlayers())]]
        case notices.EveryoneAway() if news.ends_in:
            return [[fmt.button("back", commands.Sit(), "primary")]]
        case notices.OutOfTurn():
            return [[fmt.button("waive", commands.WaivePenalty(news.player))]]
    return []


def _text(fmt: Formatter, news: TournamentNews, reader: PlayerId | None) -> Markup:
    say = fmt.say
    match news:
        case notices.LevelBegan():
            return say(
                "tournament.level_began", level=news.level, small=news.big_blind // 2, big=news.big_blind
            )
        case notices.SeatsDrawn():
            next_step = say("tournament.begin_next") if news.half else None
            return fmt.with_group(paragraphs(_draw(fmt, news), next_step))
        case notices.HalfTimeUp():
            return say("tournament.half_time_up", half=news.half)
        case notices.GmNeverCame():
            return fmt.with_group(
                say("tournament.no_gm_for_race" if news.play_was_over else "tournament.no_gm_for_play")
            )
        case notices.HalfOver():
            title = (
                say("tournament.play_over") if news.play_over else say("tournament.half_over", half=news.half)
            )
            next_step = say("tournament.overall_next") if news.play_over else _rebuys(fmt, news)
            return paragraphs(
                lines(title, listed(fmt, news.standings)),
                own_place(fmt, news.standings, reader),
                next_step,
            )
        case notices.Rebought():
            return say("tournament.rebought", chips=news.chips)
        case notices.PlayersRotated():
            return lines(
                say(
                    "tournament.rotated_later" if news.after_hand else "tournament.rotated",
                    gm=fmt.name(news.gm),
                ),
                say("tournament.going", names=fmt.names(news.out)) if news.out else None,
                say("tournament.coming", names=fmt.names(news.back)) if news.back else None,
            )
        case notices.SideGameOver():
            return say("tournament.side_game_over", name=fmt.name(news.player))
        case notices.TooFewAtTable():
            return fmt.with_group(say("tournament.too_few_in"))
        case notices.OutOfTurn():
            move = say(f"out_of_turn.{news.move}", amount=news.amount)
            return say("tournament.out_of_turn", name=fmt.name(news.player), move=move)
        case notices.Penalised():
            return say("tournament.penalised", hand=news.hand)
        case notices.EveryoneAway(ends_in=seconds):
            warning = say("tournament.deserted", time=fmt.duration(seconds)) if seconds else None
            return lines(warning or say("tournament.abandoned"), fmt.signature)
        case notices.RaceBegan():
            return lines(
                say("race.began", gm=fmt.name(news.gm)),
                *(race_chips(fmt, *each) for each in news.chips.items()),
            )
        case notices.RaceHandPlayed():
            return _race_hand(fmt, news)
        case notices.DecksSealed():
            return say("tournament.sealed", first=news.first, last=news.last, sha256=news.sha256)
        case notices.PlayerMoved():
            key = "tournament.moved" if reader is None else "tournament.you_moved"
            return say(key, name=fmt.name(news.player), table=news.table, seat=news.seat)
    assert_never(news)


def race_chips(fmt: Formatter, player: PlayerId, chips: Chips) -> Markup:
    return fmt.say("race.chips", name=fmt.name(player), chips=chips)


def _rebuys(fmt: Formatter, half: notices.HalfOver) -> Markup | None:
    """Their new chips come only with the next hand, so at the break they would seem to be out."""
    broke = [each.player for each in half.standings if not (each.chips or each.retired)]
    return fmt.say("result.rebuys", names=fmt.names(broke), count=len(broke)) if broke else None


def _draw(fmt: Formatter, draw: notices.SeatsDrawn) -> Markup:
    say = fmt.say

    def seated(seats: Mapping[int, PlayerId]) -> list[Markup]:
        return [say("tournament.seated", seat=seat, name=fmt.name(player)) for seat, player in seats.items()]

    title = say(
        "tournament.drawn_final"
        if draw.final
        else "tournament.drawn_half"
        if draw.half
        else "tournament.drawn",
        half=draw.half,
    )
    if len(draw.tables) == 1:
        return lines(title, *(line for seats in draw.tables.values() for line in seated(seats)))
    tables = [
        say("tournament.table_of", table=table, names=say.series(seated(seats)))
        for table, seats in draw.tables.items()
    ]
    return lines(title, folded(tables, 2, each=5))


def _race_hand(fmt: Formatter, hand: notices.RaceHandPlayed) -> Markup:
    say = fmt.say
    held = (say("race.cards", name=fmt.name(p), cards=fmt.hidden(cards)) for p, cards in hand.cards.items())
    out = [player for player in hand.cards if player not in hand.chips]
    result = lines(
        say("race.board", cards=fmt.cards(hand.board)),
        *(
            say("race.wins", name=fmt.name(p), hand=fmt.hand(hand.names[p]), count=chips)
            for p, chips in hand.won.items()
        ),
        say("race.out", names=fmt.names(out)) if out else None,
        say("race.left", chips=say.series(race_chips(fmt, *each) for each in hand.chips.items())),
    )
    return paragraphs(lines(say("race.hand", number=hand.number), *held), result)
