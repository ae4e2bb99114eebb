"""Announcements."""

from typing import assert_never

from markupsafe import Markup

from bot.render import finale, results, settings, standings
from bot.render.calendar import table_times
from bot.render.screen import Button, Screen, keyboard, lines, paragraphs, quote
from bot.render.tournament import news as tournament
from bot.render.voice import Voice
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


def announcement(voice: Voice, news: Announcement, reader: PlayerId | None) -> Screen:
    if isinstance(news, TournamentNews):
        return tournament.announcement(voice, news, reader)
    text = lines(_text(voice, news, reader), voice.signature if isinstance(news, _OUT_OF_THE_BLUE) else None)
    return Screen(text, keyboard([_button(voice, news)]), loud=_is_loud(news))


def _is_loud(news: Announcement) -> bool:
    match news:
        case notices.ClocksStopped():
            return news.reason is PauseReason.FAULT
        case notices.DayAnnounced():
            return bool(news.table_times)
        case notices.TableScheduled():
            return news.moved
    return isinstance(news, _WORTH_A_SOUND)


def _button(voice: Voice, news: Announcement) -> Button | None:
    match news:
        case notices.SignUpOpened(final=False):
            return voice.button("sign_up", Sit(table=GM_TABLE), "success")
        case notices.GmTableOpened(compulsory=False) | notices.LastCall():
            return voice.button("sit", Sit(table=GM_TABLE), "success")
        case notices.Invited() | notices.StoodUp():
            return voice.button("sit", Sit(table=news.tag or GM_TABLE), "success")
        case notices.DayAnnounced() if news.table_times:
            return voice.button("open_private", OpenTable())
        case notices.PlayerLeftGroup():
            return voice.button("remove", Kick(news.player), name=voice.name(news.player))
        case notices.MarkedAway():
            return voice.button("back", ViewSeat(), "primary")
    return None


def _text(voice: Voice, news: GeneralNews, reader: PlayerId | None) -> Markup:
    say = voice.say
    match news:
        case notices.HandOver():
            return results.hand_over(voice, news, reader)
        case notices.GameOver():
            return paragraphs(finale.podium(voice, news), standings.own_place(voice, news.places, reader))
        case notices.HandVoided():
            return results.voided(voice, news)
        case notices.Restored():
            return say("news.restored", time=voice.time(news.to, news.timezone), commitment=news.commitment)
        case notices.LobbyIdle(closes_in=seconds):
            return (
                say("news.lobby_idle", time=voice.duration(seconds)) if seconds else say("news.lobby_closed")
            )
        case notices.PlayerLeftGroup():
            return say("news.left_group", name=voice.name(news.player))
        case notices.LastCall():
            call = say("news.last_call", time=voice.duration(news.seconds), bonus=news.bonus)
            return lines(call, say(f"danger.you_{news.reason}"))
        case notices.ChipsAdjusted():
            return _adjustment(voice, news)
        case notices.GmSaid():
            return lines(say("gm.said", gm=voice.name(news.gm)), quote(news.text))
        case notices.Retired():
            return results.retirement(voice, news.retirement)
        case notices.JackpotShown():
            where = voice.hashtag(news.tag) if news.tag else say("table.hand", hand=news.hand)
            shown = say("news.jackpot_shown", where=where, time=voice.duration(news.seconds))
            return lines(shown, *results.shown_hands(voice, news.hands))
        case notices.AccusationVoid():
            return say("news.accusation_void", hand=news.hand)
        case notices.Invited():
            return _invitation(voice, news)
        case notices.PrivateTableClosed():
            return _summary(voice, news)
        case notices.DayAnnounced():
            return _day(voice, news, reader)
        case notices.DayClosed():
            return standings.day_closed(voice, news, reader)
        case notices.LeaderChose():
            if news.retirement is None:
                return say("news.pick_nobody", leader=voice.name(news.leader))
            return lines(
                say("news.pick", leader=voice.name(news.leader)), results.retirement(voice, news.retirement)
            )
        case notices.StartMoved() | notices.TableScheduled() | notices.TableDropped() | notices.TablesMoved():
            return _new_time(voice, news)
        case notices.SignUpOpened():
            return say(
                "news.final_soon" if news.final else "news.sign_up",
                time=voice.time(news.at, news.timezone),
                bonus=news.bonus,
            )
        case notices.GmTableOpened():
            return _gm_table(voice, news)
        case notices.BonusPaid():
            return say("news.bonus", bonus=news.bonus, chips=news.bankroll)
        case notices.MinBetChanged():
            return say("news.min_bet", min_bet=news.min_bet)
        case notices.MarkedAway():
            return say("news.away_seated" if news.keeps_seat else "news.away_standing")
        case notices.StoodUp():
            return say("news.stood_up", name=voice.name(news.player))
        case notices.WordAdded():
            return say("news.word", name=voice.name(news.player), word=news.word)
        case notices.GmActed():
            return _gm_act(voice, news)
        case notices.ClocksStopped():
            return (
                voice.pause(news.quiet)
                if news.quiet
                else say(f"news.{news.reason}", gms=voice.names(news.gms))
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
    voice: Voice,
    news: notices.StartMoved | notices.TableScheduled | notices.TableDropped | notices.TablesMoved,
) -> Markup:
    say = voice.say
    if isinstance(news, notices.TablesMoved):
        return say("news.tables_moved", times=table_times(voice, news.times, news.variants, news.timezone))
    time = voice.time(news.at, news.timezone)
    match news:
        case notices.StartMoved():
            key = "news.start_missed" if news.missed else "news.start_moved"
            return say(key, time=time, date=voice.date(news.at, news.timezone))
        case notices.TableDropped():
            return say("news.table_dropped", time=time)
        case notices.TableScheduled():
            told = say("news.table_moved" if news.moved else "news.table_added", time=time)
            return lines(told, say("news.sign_ups_cleared") if news.cleared else None)


def _day(voice: Voice, day: notices.DayAnnounced, reader: PlayerId | None) -> Markup:
    say, leader = voice.say, day.leader
    times = table_times(voice, day.table_times, day.variants, day.timezone)
    return lines(
        say("news.day", day=day.day, min_bet=day.min_bet),
        say("news.day_tables", count=len(day.table_times), times=times) if times else None,
        say("news.day_final") if day.final and times else None,
        say("news.leader", name=voice.name(leader.player), chips=leader.chips) if leader else None,
        say("news.day_cull") if day.cull else None,
        say("news.next_cull", day=day.next_cull) if day.next_cull and not day.cull else None,
        standings.dangers(voice, day.in_danger, reader) or None,
    )


def _gm_table(voice: Voice, gm_table: notices.GmTableOpened) -> Markup:
    kind = "_final" if gm_table.seconds is None else "_compulsory" if gm_table.compulsory else ""
    opening = voice.say(
        f"news.gm_table{kind}",
        bonus=gm_table.bonus,
        length=voice.duration(gm_table.seconds or 0),
        level=voice.duration(gm_table.final_level),
        variant=voice.variant(gm_table.variant),
    )
    jackpots = voice.jackpots(gm_table.jackpot, gm_table.bad_beat, private=False)
    return paragraphs(opening, voice.say(f"about.{gm_table.variant}"), jackpots)


def _invitation(voice: Voice, invited: notices.Invited) -> Markup:
    facts = {"name": voice.name(invited.by), "tag": voice.hashtag(invited.tag)}
    text = voice.say("news.invited", variant=voice.variant(invited.variant), **facts)
    return lines(text, voice.say(f"about.{invited.variant}"))


def _summary(voice: Voice, closed: notices.PrivateTableClosed) -> Markup:
    nets = (
        voice.say(
            "news.net_won" if each.chips >= 0 else "news.net_lost",
            name=voice.name(each.player),
            chips=abs(each.chips),
        )
        for each in closed.results
    )
    return lines(voice.say("news.private_closed", tag=voice.hashtag(closed.tag), count=closed.hands), *nets)


def _adjustment(voice: Voice, made: notices.ChipsAdjusted) -> Markup:
    key = (
        "gm.will_adjust" if made.bankroll is None else "gm.adjusted" if made.chips else "gm.adjustment_lapsed"
    )
    facts = {"gm": voice.name(made.gm), "player": voice.name(made.player), "chips": made.bankroll}
    return lines(voice.say(key, change=voice.signed(made.chips), **facts), quote(made.reason))


def _gm_act(voice: Voice, act: notices.GmActed) -> Markup:
    facts: dict[str, object] = {"value": act.value}
    if act.deed in _NAMED:
        facts = {"value": voice.say(f"{_NAMED[act.deed]}.{act.value}"), "time": act.name}
    elif act.deed is GmAction.CHANGED_SETTING:
        facts = {
            "label": settings.label(voice, act.name),
            "name": act.name,
            "value": settings.value(voice, act.value),
        }
    elif act.deed is GmAction.GAVE_CLOCK:
        facts = {"value": voice.duration(int(act.value))}
    elif act.deed is GmAction.ADDED_ROBOTS:
        facts = {"count": int(act.value)}
    player = "" if act.player is None else voice.name(act.player)
    deed = voice.say(f"gm.{act.deed}", gm=voice.name(act.gm), player=player, **facts)
    return lines(deed, settings.listing(voice, act.changes) or None)
