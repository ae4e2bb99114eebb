"""The settings menu: its topics, each setting, the presets, and the time of the start."""

import re
from collections.abc import Sequence
from itertools import takewhile

from markupsafe import Markup

from bot.features.days import calendar
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu, yes_or_no
from bot.render.phone import label_fits
from bot.render.screen import Button, Screen, in_rows, lines, paragraphs
from shared.model.answers import ScalingOffered
from shared.model.commands import Begin
from shared.model.game import LiesOut, Skill
from shared.model.readers.dates import WEEKDAYS
from shared.model.setup import SettingLine, SettingsView, SettingTexts, SettingTopic, ValueKind
from shared.model.units import HOUR, MINUTE
from shared.model.views import GameView

HOME = MenuPage("settings")
START_DAYS = ("today", "tomorrow", *WEEKDAYS)
_HEADLINES = (
    "game_time",
    "timezone",
    "gm_table_times",
    "gm_table_length",
    "last_day",
    "half_time",
    "level_time",
    "level_hands",
    "start_chips",
    "turn_time",
)
_SECONDS = {"s": 1, "min": MINUTE, "h": HOUR}


def home(menu: Menu, view: SettingsView, *, is_gm: bool) -> Screen:
    """Names the main settings, and any other that is not at its default."""
    fmt, say = menu.fmt, menu.fmt.say
    shown = {
        each.name: each.value for each in view.lines if each.name in _HEADLINES or each.value != each.default
    }
    topics = [menu.labelled(say(f"topic.{topic}"), MenuPage("topic", (topic,))) for topic in _topics(view)]
    buttons = menu.rows(
        # A group takes only 20 messages and edits a minute, which a few changes use up.
        [fmt.link_to("settings_in_direct_chat", "settings") if is_gm and not menu.direct else None],
        *in_rows(topics, 2),
        [
            menu.button("presets", MenuPage("presets")) if is_gm else None,
            menu.button("calendar", MenuPage("calendar")),
        ],
        [menu.button("start_time", MenuPage("start")) if is_gm and view.in_lobby else None],
        [menu.button("desk", MenuPage("desk")) if is_gm else None],
    )
    hint = say("settings.hint") if is_gm else say("settings.only_gm", names=fmt.names(view.gms[:5]))
    return Screen(paragraphs(lines(say("settings.title"), listing(fmt, shown)), hint, fmt.signature), buttons)


def topic(menu: Menu, view: SettingsView, chosen: SettingTopic) -> Screen:
    fmt, say = menu.fmt, menu.fmt.say
    within = [each for each in view.lines if each.topic is chosen]
    told = (
        say(
            "settings.explained",
            label=label(fmt, each.name),
            value=value(fmt, each.value),
            what=_what(fmt, each),
        )
        for each in within
    )
    buttons = [menu.labelled(label(fmt, each.name), MenuPage("setting", (each.name,))) for each in within]
    title = say("settings.topic", topic=say(f"topic.{chosen}"))
    return Screen(paragraphs(title, *told), menu.rows(*in_rows(buttons, 2), back=HOME))


def setting(menu: Menu, line: SettingLine, *, is_gm: bool) -> Screen:
    fmt, say = menu.fmt, menu.fmt.say
    offered = line.choices if is_gm else ()
    buttons = [
        menu.labelled(
            say(
                "settings.chosen" if each == line.value else "settings.choice",
                value=_short(fmt, line, each),
            ),
            MenuPage("set", (line.name, *each.split(","))),
            "primary" if each == line.value else None,
        )
        for each in offered
    ]
    if offered and line.default not in offered:  # It can be a list that is too long for a button.
        buttons.append(menu.button("default", MenuPage("reset", (line.name,))))
    facts = say(
        "settings.facts",
        value=value(fmt, line.value),
        default=value(fmt, line.default),
        accepts=line.accepts,
    )
    text = paragraphs(
        lines(say("settings.topic", topic=label(fmt, line.name)), _what(fmt, line)),
        lines(facts, say("settings.mb_is") if line.measure is ValueKind.AMOUNT else None),
        say("settings.typed", name=line.name, value=line.value) if line.choices else say("settings.fixed"),
    )
    return Screen(text, menu.rows(*_by_width(buttons), back=MenuPage("topic", (line.topic,))))


def presets(menu: Menu, view: SettingsView) -> Screen:
    say = menu.fmt.say
    told = (
        say("settings.preset", name=say(f"preset.{name}"), what=say(f"preset.{name}_is"))
        for name in view.presets
    )
    buttons = [menu.labelled(say(f"preset.{name}"), MenuPage("presets", (name,))) for name in view.presets]
    return Screen(paragraphs(say("settings.presets"), *told), menu.rows(*in_rows(buttons, 2), back=HOME))


def preset(menu: Menu, name: str, changes: SettingTexts) -> Screen:
    say = menu.fmt.say
    title = say("settings.preset", name=say(f"preset.{name}"), what=say(f"preset.{name}_is"))
    told = (
        lines(say("settings.would_set"), listing(menu.fmt, changes)) if changes else say("settings.in_force")
    )
    yes = menu.button("apply", MenuPage("apply", (name,)), "success") if changes else None
    return Screen(paragraphs(title, told), menu.rows([yes], back=MenuPage("presets")))


def days_to_come(menu: Menu, game: GameView) -> Screen:
    return Screen(calendar.in_full(menu.fmt, game), menu.rows(back=HOME))


def start_date(menu: Menu, game: GameView) -> Screen:
    fmt, say = menu.fmt, menu.fmt.say
    dates = [menu.labelled(say(f"start_day.{date}"), MenuPage("start", (date,))) for date in START_DAYS]
    at = game.next_day_at
    text = lines(
        say("settings.start_day"),
        say("lobby.starts_at", time=fmt.time(at, game.settings.timezone)) if at else None,
    )
    unset = menu.button("no_start", Begin("off")) if at else None
    return Screen(text, menu.rows(dates[:2], dates[2:6], dates[6:], [unset], back=HOME))


def start_hour(menu: Menu, game: GameView, date: str) -> Screen:
    say = menu.fmt.say
    hours = [menu.labelled(f"{hour:02}:00", Begin(f"{date} {hour}:00")) for hour in range(8, 24)]
    text = say("settings.start_hour", day=say(f"start_day.{date}"), timezone=game.setting_texts["timezone"])
    return Screen(text, menu.rows(*in_rows(hours, 4), back=MenuPage("start")))


def offer_scaling(fmt: Formatter, offer: ScalingOffered, asked: int) -> Screen:
    return yes_or_no(
        fmt, "scale", offer.yes, asked, chips=offer.yes.start_chips, changes=listing(fmt, offer.changes)
    )


def listing(fmt: Formatter, texts: SettingTexts) -> Markup:
    return lines(
        *(
            fmt.say("settings.line", label=label(fmt, name), value=value(fmt, text))
            for name, text in texts.items()
        )
    )


def label(fmt: Formatter, name: str) -> Markup:
    return fmt.say(f"setting.{name}.label")


def value(fmt: Formatter, text: str) -> Markup:
    """A setting's typed form, as it is read."""
    if text in ("on", "off", "none", *LiesOut, *Skill):
        return fmt.say(f"settings.{text}")
    if text.isdigit():
        return fmt.say("settings.choice", value=int(text))
    if found := re.fullmatch(r"(\d+)(s|min|h)", text):
        return fmt.duration(int(found[1]) * _SECONDS[found[2]])
    if text.endswith("MB"):
        return fmt.say("settings.min_bets", size=text.removesuffix("MB"))
    return Markup.escape(text)


def _by_width(buttons: Sequence[Button]) -> list[list[Button]]:
    """A phone fits four short labels in a row, or two long ones. The order stays."""
    short = list(takewhile(lambda button: label_fits(button.label, 4), buttons))
    narrow = len(short) if len(short) == len(buttons) else len(short) // 4 * 4
    return in_rows(buttons[:narrow], 4) + in_rows(buttons[narrow:], 2)


def _short(fmt: Formatter, line: SettingLine, text: str) -> str:
    if text.endswith("MB"):
        return fmt.say("settings.min_bets_short", size=text.removesuffix("MB"))
    return text.rpartition("/")[2].replace("_", " ") if line.name == "timezone" else value(fmt, text)


def _what(fmt: Formatter, line: SettingLine) -> Markup:
    return fmt.say(f"setting.{line.name}.what")


def _topics(view: SettingsView) -> list[SettingTopic]:
    return list(dict.fromkeys(line.topic for line in view.lines))
