"""Announcements of a championship's days and GM tables."""

from typing import TypeAlias

from markupsafe import Markup

from bot.features.days.calendar import table_times
from bot.features.showdown import results
from bot.features.standings import dues
from bot.features.standings import screens as standings
from bot.features.table.news import sit_button
from bot.render.formatter import Formatter
from bot.render.screen import Screen, keyboard, lines, paragraphs
from shared.model import notices
from shared.model.commands import GM_TABLE, OpenTable, Sit
from shared.model.units import PlayerId

News: TypeAlias = (
    notices.DayAnnounced
    | notices.DayClosed
    | notices.LeaderChose
    | notices.MinBetChanged
    | notices.TableScheduled
    | notices.TableDropped
    | notices.TablesMoved
    | notices.TableTimesKept
    | notices.OpenTableKept
    | notices.FinalSet
    | notices.TableTimeUp
    | notices.BlitzTimeUp
    | notices.SecondChance
    | notices.OutOfChips
    | notices.SignUpOpened
    | notices.LastCall
    | notices.GmTableOpened
    | notices.GmTableOver
    | notices.BonusPaid
    | notices.LeftEarly
    | notices.BonusTakenBack
    | notices.DuesMet
)


def announcement(fmt: Formatter, news: News, reader: PlayerId | None) -> Screen:
    """A change of time is a reader's own news when it comes to them directly."""
    say, direct = fmt.say, reader is not None
    match news:
        case notices.DayAnnounced():
            buttons = keyboard([fmt.button("open_private", OpenTable())]) if news.table_times else ()
            return Screen(fmt.with_group(_day(fmt, news, reader)), buttons, loud=bool(news.table_times))
        case notices.DayClosed():
            hit = {each.player for each in news.retirements} | {bill.player for bill in news.bills}
            return Screen(fmt.with_group(standings.day_closed(fmt, news, reader)), loud=reader in hit)
        case notices.LeaderChose():
            return Screen(fmt.with_group(_leaders_choice(fmt, news)), loud=direct)
        case notices.MinBetChanged():
            return Screen(say("news.min_bet", min_bet=news.min_bet))
        case notices.TableScheduled():
            return Screen(fmt.with_group(_scheduled(fmt, news)), loud=news.cleared or (direct and news.moved))
        case notices.TableDropped():
            text = say("news.table_dropped", time=fmt.time(news.at, news.timezone))
            return Screen(fmt.with_group(text), loud=direct)
        case notices.TablesMoved():
            text = say("news.tables_moved", times=table_times(fmt, news.times, news.variants, news.timezone))
            return Screen(fmt.with_group(text), loud=direct)
        case notices.SignUpOpened():
            return _sign_up(fmt, news, reader)
        case notices.LastCall():
            call = say("news.last_call", time=fmt.duration(news.seconds), bonus=news.bonus)
            text = lines(call, standings.own_danger(fmt, news))
            return Screen(fmt.with_group(text), sit_button(fmt), loud=True)
        case notices.GmTableOpened():
            return Screen(
                _gm_table(fmt, news), () if news.compulsory else sit_button(fmt), loud=not news.compulsory
            )
        case notices.BonusPaid():
            key = "news.bonus_to_keep" if news.hands else "news.bonus"
            return Screen(say(key, bonus=news.bonus, chips=news.bankroll, count=news.hands))
        case notices.BonusTakenBack():
            return Screen(say("dues.your_bonus_back", chips=news.bonus), loud=True)
        case notices.LeftEarly(may_return=True):
            text = say("dues.left_early", chips=news.bill.chips, count=max(news.hands, news.bill.missed))
            return Screen(text, sit_button(fmt), loud=True)
        case notices.LeftEarly():
            return Screen(say("dues.left_for_good", chips=news.bill.chips), loud=True)
        case notices.DuesMet():
            return Screen(say("dues.met", count=news.hands), loud=True)
        case notices.OutOfChips():
            return Screen(
                say("news.out_of_chips_for_now" if news.bonus_to_come else "news.out_of_chips"), loud=True
            )
        case notices.SecondChance():
            return Screen(say("news.second_chance", name=fmt.name(news.player), chips=news.chips))
        case notices.FinalSet():
            return Screen(say("news.final_set", day=news.day))
        case (
            notices.TableTimesKept()
            | notices.OpenTableKept()
            | notices.TableTimeUp()
            | notices.BlitzTimeUp()
            | notices.GmTableOver()
        ):
            return Screen(say(f"news.{news.kind}"))


def _leaders_choice(fmt: Formatter, chose: notices.LeaderChose) -> Markup:
    leader = fmt.name(chose.leader)
    if chose.retirement is None:
        return fmt.say("news.pick_lapsed" if chose.lapsed else "news.pick_nobody", leader=leader)
    return lines(fmt.say("news.pick", leader=leader), results.retirement(fmt, chose.retirement))


def _scheduled(fmt: Formatter, table: notices.TableScheduled) -> Markup:
    told = fmt.say(
        "news.table_moved" if table.moved else "news.table_added", time=fmt.time(table.at, table.timezone)
    )
    return lines(told, fmt.say("news.sign_ups_cleared") if table.cleared else None)


def _sign_up(fmt: Formatter, opened: notices.SignUpOpened, reader: PlayerId | None) -> Screen:
    key = "news.final_soon" if opened.final else "news.sign_up"
    zone = (reader and fmt.name.people[reader].timezone) or opened.timezone
    call = fmt.say(key, time=fmt.time(opened.at, zone), bonus=opened.bonus)
    text = lines(call, dues.owed(fmt, opened.bills, reader) or None)
    button = None if opened.final else fmt.button("sign_up", Sit(table=GM_TABLE), "success")
    return Screen(fmt.with_group(text), keyboard([button]), loud=reader is not None or not opened.optional)


def _day(fmt: Formatter, day: notices.DayAnnounced, reader: PlayerId | None) -> Markup:
    say, leader = fmt.say, day.leader
    times = table_times(fmt, day.table_times, day.variants, day.timezone)
    return lines(
        say("news.day", day=day.day, min_bet=day.min_bet),
        say("news.day_tables", count=len(day.table_times), times=times) if times else None,
        dues.price(fmt, day.dues) if day.dues else None,
        say("news.day_duels") if day.dues and day.duels else None,
        say("news.day_final_duels") if day.final and day.duels else None,
        say("news.day_final") if day.final and times and not day.duels else None,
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
