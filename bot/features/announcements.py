"""Announcements."""

from typing import assert_never

from markupsafe import Markup

from bot.features.days.calendar import table_times
from bot.features.finale import screens as finale
from bot.features.settings import screens as settings
from bot.features.showdown import results
from bot.features.standings import screens as standings
from bot.features.tournament import news as tournament
from bot.render.formatter import Formatter
from bot.render.screen import Button, Screen, keyboard, lines, paragraphs, quote
from shared.model import notices
from shared.model.commands import GM_TABLE, Kick, OpenTable, Sit, ViewSeat
from shared.model.game import PauseReason
from shared.model.notices import Announcement, GeneralNews, GmAction, TournamentNews
from shared.model.units import PlayerId

_WORTH_A_SOUND = (
    notices.SignUpOpened,
    notices.LastCall,
    notices.GmTableOpened,
    notices.Invited,
    notices.MarkedAway,
    notices.GmSaid,
    notices.LobbyIdle,
    notices.StartMoved,
    notices.TableDropped,
    notices.TablesMoved,
    notices.PlayGoesOn,
    notices.Restored,
    notices.GameOver,
)
_OUT_OF_THE_BLUE = (
    notices.TableScheduled,
    notices.ClocksStopped,
    notices.DayAnnounced,
    notices.SignUpOpened,
    notices.LastCall,
    notices.DayClosed,
    notices.GmSaid,
    notices.ChipsAdjusted,
    notices.LobbyIdle,
    notices.StartMoved,
    notices.TableDropped,
    notices.TablesMoved,
    notices.PlayGoesOn,
    notices.Restored,
    notices.GameOver,
)
"""In private these name their group, since the reader may be in several games."""
_NAMED = {
    GmAction.CHANGED_FORMAT: "format",
    GmAction.PICKED_VARIANT: "variant",
    GmAction.PICKED_VARIANT_AT: "variant",
    GmAction.APPLIED_PRESET: "preset",
}
"""The deeds whose value has a name in this section of the locale."""


def announcement(fmt: Formatter, news: Announcement, reader: PlayerId | None) -> Screen:
    if isinstance(news, TournamentNews):
        return tournament.announcement(fmt, news, reader)
    text = lines(_text(fmt, news, reader), fmt.signature if isinstance(news, _OUT_OF_THE_BLUE) else None)
    return Screen(text, keyboard([_button(fmt, news)]), loud=_is_loud(news))


def _is_loud(news: Announcement) -> bool:
    match news:
        case notices.ClocksStopped():
            return news.reason is PauseReason.FAULT
        case notices.DayAnnounced():
            return bool(news.table_times)
        case notices.TableScheduled():
            return news.moved
    return isinstance(news, _WORTH_A_SOUND)


def _button(fmt: Formatter, news: Announcement) -> Button | None:
    match news:
        case notices.SignUpOpened(final=False):
            return fmt.button("sign_up", Sit(table=GM_TABLE), "success")
        case notices.GmTableOpened(compulsory=False) | notices.LastCall():
            return fmt.button("sit", Sit(table=GM_TABLE), "success")
        case notices.Invited() | notices.StoodUp():
            return fmt.button("sit", Sit(table=news.tag or GM_TABLE), "success")
        case notices.DayAnnounced() if news.table_times:
            return fmt.button("open_private", OpenTable())
        case notices.PlayerLeftGroup():
            return fmt.button("remove", Kick(news.player), name=fmt.name(news.player))
        case notices.MarkedAway():
            return fmt.button("back", ViewSeat(), "primary")
    return None


def _text(fmt: Formatter, news: GeneralNews, reader: PlayerId | None) -> Markup:
    say = fmt.say
    match news:
        case notices.HandOver():
            return results.hand_over(fmt, news, reader)
        case notices.GameOver():
            return paragraphs(finale.podium(fmt, news), standings.own_place(fmt, news.places, reader))
        case notices.HandVoided():
            return results.voided(fmt, news)
        case notices.Restored():
            return say("news.restored", time=fmt.time(news.to, news.timezone), commitment=news.commitment)
        case notices.LobbyIdle(closes_in=seconds):
            return say("news.lobby_idle", time=fmt.duration(seconds)) if seconds else say("news.lobby_closed")
        case notices.PlayerLeftGroup():
            return say("news.left_group", name=fmt.name(news.player))
        case notices.LastCall():
            call = say("news.last_call", time=fmt.duration(news.seconds), bonus=news.bonus)
            return lines(call, say(f"danger.you_{news.reason}"))
        case notices.ChipsAdjusted():
            return _adjustment(fmt, news)
        case notices.GmSaid():
            return lines(say("gm.said", gm=fmt.name(news.gm)), quote(news.text))
        case notices.Retired():
            return results.retirement(fmt, news.retirement)
        case notices.JackpotShown():
            where = fmt.hashtag(news.tag) if news.tag else say("table.hand", hand=news.hand)
            shown = say("news.jackpot_shown", where=where, time=fmt.duration(news.seconds))
            return lines(shown, *results.shown_hands(fmt, news.hands))
        case notices.AccusationVoid():
            return say("news.accusation_void", hand=news.hand)
        case notices.Invited():
            return _invitation(fmt, news)
        case notices.PrivateTableClosed():
            return _summary(fmt, news)
        case notices.DayAnnounced():
            return _day(fmt, news, reader)
        case notices.DayClosed():
            return standings.day_closed(fmt, news, reader)
        case notices.LeaderChose():
            if news.retirement is None:
                return say("news.pick_nobody", leader=fmt.name(news.leader))
            return lines(
                say("news.pick", leader=fmt.name(news.leader)), results.retirement(fmt, news.retirement)
            )
        case notices.StartMoved() | notices.TableScheduled() | notices.TableDropped() | notices.TablesMoved():
            return _new_time(fmt, news)
        case notices.SignUpOpened():
            return say(
                "news.final_soon" if news.final else "news.sign_up",
                time=fmt.time(news.at, news.timezone),
                bonus=news.bonus,
            )
        case notices.GmTableOpened():
            return _gm_table(fmt, news)
        case notices.BonusPaid():
            return say("news.bonus", bonus=news.bonus, chips=news.bankroll)
        case notices.MinBetChanged():
            return say("news.min_bet", min_bet=news.min_bet)
        case notices.MarkedAway():
            return say("news.away_seated" if news.keeps_seat else "news.away_standing")
        case notices.StoodUp():
            return say("news.stood_up", name=fmt.name(news.player))
        case notices.WordAdded():
            return say("news.word", name=fmt.name(news.player), word=news.word)
        case notices.GmActed():
            return _gm_act(fmt, news)
        case notices.ClocksStopped():
            return (
                fmt.pause(news.quiet) if news.quiet else say(f"news.{news.reason}", gms=fmt.names(news.gms))
            )
        case (
            notices.StartPutOff()
            | notices.GmTableOver()
            | notices.TableTimesKept()
            | notices.QuietHoursOver()
            | notices.PlayGoesOn()
        ):
            return say(f"news.{news.kind}")
    assert_never(news)


def _new_time(
    fmt: Formatter,
    news: notices.StartMoved | notices.TableScheduled | notices.TableDropped | notices.TablesMoved,
) -> Markup:
    say = fmt.say
    if isinstance(news, notices.TablesMoved):
        return say("news.tables_moved", times=table_times(fmt, news.times, news.variants, news.timezone))
    time = fmt.time(news.at, news.timezone)
    match news:
        case notices.StartMoved():
            key = "news.start_missed" if news.missed else "news.start_moved"
            return say(key, time=time, date=fmt.date(news.at, news.timezone))
        case notices.TableDropped():
            return say("news.table_dropped", time=time)
        case notices.TableScheduled():
            told = say("news.table_moved" if news.moved else "news.table_added", time=time)
            return lines(told, say("news.sign_ups_cleared") if news.cleared else None)


def _day(fmt: Formatter, day: notices.DayAnnounced, reader: PlayerId | None) -> Markup:
    say, leader = fmt.say, day.leader
    times = table_times(fmt, day.table_times, day.variants, day.timezone)
    return lines(
        say("news.day", day=day.day, min_bet=day.min_bet),
        say("news.day_tables", count=len(day.table_times), times=times) if times else None,
        say("news.day_final") if day.final and times else None,
        say("news.leader", name=fmt.name(leader.player), chips=leader.chips) if leader else None,
        say("news.day_cull") if day.cull else None,
        say("news.next_cull", day=day.next_cull) if day.next_cull and not day.cull else None,
        standings.dangers(fmt, day.in_danger, reader) or None,
    )


def _gm_table(fmt: Formatter, gm_table: notices.GmTableOpened) -> Markup:
    kind = "_final" if gm_table.seconds is None else "_compulsory" if gm_table.compulsory else ""
    opening = fmt.say(
        f"news.gm_table{kind}",
        bonus=gm_table.bonus,
        length=fmt.duration(gm_table.seconds or 0),
        level=fmt.duration(gm_table.final_level),
        variant=fmt.variant(gm_table.variant),
    )
    jackpots = fmt.jackpots(gm_table.jackpot, gm_table.bad_beat, private=False)
    return paragraphs(opening, fmt.say(f"about.{gm_table.variant}"), jackpots)


def _invitation(fmt: Formatter, invited: notices.Invited) -> Markup:
    facts = {"name": fmt.name(invited.by), "tag": fmt.hashtag(invited.tag)}
    text = fmt.say("news.invited", variant=fmt.variant(invited.variant), **facts)
    return lines(text, fmt.say(f"about.{invited.variant}"))


def _summary(fmt: Formatter, closed: notices.PrivateTableClosed) -> Markup:
    nets = (
        fmt.say(
            "news.net_won" if each.chips >= 0 else "news.net_lost",
            name=fmt.name(each.player),
            chips=abs(each.chips),
        )
        for each in closed.results
    )
    return lines(fmt.say("news.private_closed", tag=fmt.hashtag(closed.tag), count=closed.hands), *nets)


def _adjustment(fmt: Formatter, made: notices.ChipsAdjusted) -> Markup:
    key = (
        "gm.will_adjust" if made.bankroll is None else "gm.adjusted" if made.chips else "gm.adjustment_lapsed"
    )
    facts = {"gm": fmt.name(made.gm), "player": fmt.name(made.player), "chips": made.bankroll}
    return lines(fmt.say(key, change=fmt.signed(made.chips), **facts), quote(made.reason))


def _gm_act(fmt: Formatter, act: notices.GmActed) -> Markup:
    facts: dict[str, object] = {"value": act.value}
    if act.deed in _NAMED:
        facts = {"value": fmt.say(f"{_NAMED[act.deed]}.{act.value}"), "time": act.name}
    elif act.deed is GmAction.CHANGED_SETTING:
        facts = {
            "label": settings.label(fmt, act.name),
            "name": act.name,
            "value": settings.value(fmt, act.value),
        }
    elif act.deed is GmAction.GAVE_CLOCK:
        facts = {"value": fmt.duration(int(act.value))}
    elif act.deed is GmAction.ADDED_ROBOTS:
        facts = {"count": int(act.value)}
    player = "" if act.player is None else fmt.name(act.player)
    deed = fmt.say(f"gm.{act.deed}", gm=fmt.name(act.gm), player=player, **facts)
    return lines(deed, settings.listing(fmt, act.changes) or None)
