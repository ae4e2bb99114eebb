"""The buttons of a menu that belongs to one person."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from bot.presses import MenuPage, Pressable
from bot.render.formatter import Formatter
from bot.render.screen import Button, Keyboard, Screen, Style, in_rows, keyboard, lines, quote
from shared.model.units import PlayerId

_MOST_BUTTONS = 100


@dataclass(frozen=True, slots=True)
class Menu:
    fmt: Formatter
    asked: int
    """The Telegram id of the one who opened it. Nobody else can press its buttons."""
    direct: bool

    def button(
        self, key: str, press: Pressable | None, style: Style | None = None, **facts: object
    ) -> Button:
        return self.fmt.button(key, press, style, asked=self.asked, **facts)

    def labelled(self, label: str, press: Pressable, style: Style | None = None) -> Button:
        return self.fmt.labelled(Markup.escape(label), press, style, asked=self.asked)

    def rows(self, *rows: Iterable[Button | None], back: MenuPage | None = None) -> Keyboard:
        return keyboard(*rows, [self.button("menu_back", back) if back else None, self.button("close", None)])

    def players(
        self,
        key: str,
        choices: Iterable[tuple[PlayerId, Pressable]],
        *,
        unclear: bool = False,
        quoting: str = "",
    ) -> Screen:
        say = self.fmt.say
        buttons = [self.labelled(self.fmt.name(player), press) for player, press in choices]
        no = self.button("no", None) if len(buttons) < _MOST_BUTTONS else None
        text = lines(
            say("survey.unclear_name") if unclear else None,
            say(f"survey.{key}"),
            quote(quoting) if quoting else None,
        )
        return Screen(text, keyboard(*in_rows(buttons, 2), [no]))


def yes_or_no(fmt: Formatter, key: str, yes: Pressable, asked: int | None, /, **facts: object) -> Screen:
    """`key` names the question in `[confirm]`, where `KEY_yes` is its button."""
    agree = fmt.labelled(fmt.say(f"confirm.{key}_yes", **facts), yes, "danger", asked=asked)
    return Screen(fmt.say(f"confirm.{key}", **facts), keyboard([agree, fmt.button("no", None, asked=asked)]))
