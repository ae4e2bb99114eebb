"""A table as someone watches it in private, and what a player is offered who has retired."""

from collections.abc import Sequence

from bot.features.onlookers import guesses
from bot.features.table import public
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Button, Screen, in_rows, keyboard, lines, paragraphs
from shared.model import notices
from shared.model.commands import NEWS_ONLY, Watch
from shared.model.notices import Announcement, Retirement
from shared.model.views import TableView

COMMAND = "watch"
_MOST_TO_TURN_TO = 6
_OF_THE_DAY = (
    notices.DayClosed | notices.LeaderChose | notices.HalfOver | notices.LevelBegan | notices.GameOver
)
_OF_A_TABLE = notices.GmTableOpened | notices.BlitzTimeUp | notices.SecondChance | notices.LiesPublished


def panel(fmt: Formatter, table: TableView, every: Sequence[TableView]) -> Screen:
    shown = lines(*(public.shown_hand(fmt, line) for line in table.seats))
    status = lines(public.status(fmt, table), guesses.invitation(fmt, table))
    others = [
        fmt.button("watch_table", Watch(each.id), table=public.name(fmt, each))
        for each in every
        if each.id != table.id
    ]
    rows = keyboard(*guesses.buttons(fmt, table), *in_rows(others[:_MOST_TO_TURN_TO], 3), _less(fmt))
    return Screen(paragraphs(public.overview(fmt, table), shown, status), rows)


def ways_to_watch(fmt: Formatter, live_table: Button | None) -> Screen:
    """For the group."""
    return Screen(fmt.say("watch.how"), keyboard([fmt.link_to("direct_chat", COMMAND)], [live_table]))


def following(fmt: Formatter, *, news_only: bool) -> Screen:
    if news_only:
        return Screen(fmt.say("done.following_news"), keyboard([fmt.button("watch", Watch()), _stop(fmt)]))
    return Screen(fmt.say("done.watching"), keyboard(_less(fmt)))


def offer(fmt: Formatter, retired: Retirement, players: int, *, has_lies: bool) -> Screen:
    text = lines(
        fmt.say("news.own_place", place=retired.place, players=players),
        fmt.say("watch.offer"),
        fmt.say("watch.offer_to_guess") if has_lies else None,
    )
    buttons = [fmt.button("watch", Watch(), "primary"), fmt.button("only_news", Watch(NEWS_ONLY))]
    return Screen(fmt.with_group(text), keyboard(buttons))


def retirements_in(news: Announcement) -> tuple[Retirement, ...]:
    match news:
        case notices.HandOver() | notices.DayClosed() | notices.DuelOver():
            return news.retirements
        case notices.Retired() | notices.LeaderChose() if news.retirement:
            return (news.retirement,)
    return ()


def is_for_followers(news: Announcement, *, news_only: bool) -> bool:
    if isinstance(news, notices.DayAnnounced):
        return bool(news.table_times)
    if isinstance(news, notices.LiesPublished) and news.hand is None:
        return True
    return isinstance(news, _OF_THE_DAY) or (isinstance(news, _OF_A_TABLE) and not news_only)


def _less(fmt: Formatter) -> list[Button]:
    return [fmt.button("only_news", Watch(NEWS_ONLY)), _stop(fmt)]


def _stop(fmt: Formatter) -> Button:
    return fmt.button("stop_watching", MenuPage(COMMAND))
