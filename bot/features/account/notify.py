"""The menu of `/notify`, and which news a digest takes the place of."""

from dataclasses import replace

from bot.features.days.calendar import day_line
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, lines, paragraphs
from shared.model import notices
from shared.model.units import PlayerId
from shared.model.views import GameView
from shared.model.wire import Notify, Sounds

PAGE, DIGEST, RUNNING = "notify", "digest", "running"
_RUNNING_NEWS = notices.BonusPaid | notices.DuesMet | notices.SeatsDrawn


def choices(menu: Menu, chosen: Notify) -> Screen:
    say, news = menu.fmt.say, DIGEST if chosen.digest else RUNNING

    def button(choice: str, *, is_on: bool) -> Button:
        label = say("settings.chosen" if is_on else "settings.choice", value=say(f"notify.{choice}"))
        return menu.labelled(label, MenuPage(PAGE, (choice,)), "primary" if is_on else None)

    text = paragraphs(
        lines(say("notify.sounds"), say(f"notify.{chosen.sounds}_is")),
        lines(say("notify.news"), say(f"notify.{news}_is")),
    )
    sounds = ([button(each, is_on=each is chosen.sounds)] for each in Sounds)
    return Screen(text, menu.rows(*sounds, [button(each, is_on=each == news) for each in (RUNNING, DIGEST)]))


def digest(fmt: Formatter, close: Screen, game: GameView, day: int) -> Screen:
    """A day's close, with what the next one brings."""
    coming = next((each for each in game.calendar if each.number > day), None)
    if coming is None or game.status.is_over:
        return close
    plan = lines(fmt.say("notify.next_day"), day_line(fmt, coming, game.settings.timezone))
    return replace(close, text=paragraphs(close.text, plan))


def is_running_news(news: notices.Announcement) -> bool:
    """It asks nothing of its reader, and is no part of a day's close."""
    if isinstance(news, notices.LiesPublished):
        return news.hand is not None or not news.lies
    return isinstance(news, _RUNNING_NEWS)


def took_part(result: notices.HandOver, player: PlayerId) -> bool:
    """They were in it to the end, or its end moved their chips."""
    return player in {
        *(win.player for win in result.wins),
        *(each.player for each in result.retirements),
        *(each for hand in result.shown for each in (hand.player, *hand.accusers)),
        *result.mucked,
        *result.rebuys,
    }
