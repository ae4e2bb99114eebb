"""Every language says all that English does, in a form that the code can fill and Telegram can parse."""

import re
import tomllib
from collections import Counter
from importlib.resources import files
from string import Formatter

import pytest
from babel import Locale

from bot.routing.catalogue import COMMANDS
from shared import locales

LANGUAGES = sorted(locales.languages())
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
OF_ANY_LENGTH = {"language.typed"}
TAG = re.compile(r"<[^<>]*>")
CLOCK = re.compile(r"⏱.*\{time\}$", re.MULTILINE)
COMMAND = re.compile(r"(?<![A-Za-z0-9<}/])/([A-Za-z]\w*)")
"""As in Telegram, a letter of any script that follows becomes part of the command."""


def flattened(section, prefix=""):
    for name, entry in section.items():
        if isinstance(entry, dict) and not entry.keys() <= PLURAL_FORMS:
            yield from flattened(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry


def entries(language):
    for file in files(locales).joinpath(language).iterdir():
        if file.name.endswith(".toml"):
            yield from flattened(tomllib.loads(file.read_text("utf-8")))


def texts(message):
    return (
        [message] if isinstance(message, str) else message.values() if isinstance(message, dict) else message
    )


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def is_balanced(text):
    opened = []
    for tag in TAG.findall(text):
        if not tag.startswith("</"):
            opened.append(tag[1:-1].partition(" ")[0])
        elif not opened or opened.pop() != tag[2:-1]:
            return False
    return not opened and not re.search(r"[<>]", TAG.sub("", text))


def faults(english, translated, language):
    found = {(key, "missing") for key in english.keys() - translated.keys()}
    found |= {(key, "one too many") for key in translated.keys() - english.keys()}
    for key in english.keys() & translated.keys():
        found |= {(key, fault) for fault in faults_of(key, english[key], translated[key], language)}
    return found


def faults_of(key, original, message, language):
    """A message whose words are the same for any count needs no table of forms."""
    if isinstance(original, list) != isinstance(message, list):
        yield "shape"
        return
    if not message or not all(text.strip() for text in texts(message)):
        yield "empty"
    if isinstance(original, list) and len(message) != len(original) and key not in OF_ANY_LENGTH:
        yield "length"
    if isinstance(message, dict) and message.keys() != Locale.parse(language).plural_form.tags | {"other"}:
        yield "plural forms"
    needed = set().union(*map(placeholders, texts(original)))
    tags = [Counter(TAG.findall(text)) for text in texts(original)]
    for form, text in message.items() if isinstance(message, dict) else enumerate(texts(message)):
        may_spell = {"count"} if form in PLURAL_FORMS - {"other"} else set()
        if not needed - may_spell <= placeholders(text) <= needed:
            yield "placeholders"
        if Counter(TAG.findall(text)) not in tags:
            yield "other tags"
        if not is_balanced(text):
            yield "unbalanced tags"
        if not set(COMMAND.findall(text)) <= COMMANDS.keys():
            yield "unknown command"
        if CLOCK.search("\n".join(texts(original))) and not CLOCK.search(text):
            yield "clock"  # It counts in the app's language, so no sentence may go on after it.


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_matches_english(language):
    assert faults(dict(entries("en")), dict(entries(language)), language) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_file_hides_a_message_of_another(language):
    assert sorted(key for key, _ in entries(language)) == sorted(
        key for key, _ in flattened(locales.wording(language).messages)
    )


def test_each_way_to_name_a_language_can_be_typed_and_names_only_one():
    typed = [name for each in LANGUAGES for name in locales.wording(each).entry("language.typed")]
    assert sorted(typed) == sorted({name.casefold() for name in typed})
    assert set(LANGUAGES) <= set(typed)


def test_a_computer_player_has_one_name_for_every_reader():
    assert len({tuple(locales.wording(each).entry("robots")) for each in LANGUAGES}) == 1


CARDS = {"one": "a card", "other": "{count} cards"}
IN_RUSSIAN = {
    "one": "{count} карта",
    "few": "{count} карты",
    "many": "{count} карт",
    "other": "{count} карты",
}


def test_a_message_that_is_missing_or_one_too_many_is_found():
    assert faults({"a": "A"}, {"b": "B"}, "ja") == {("a", "missing"), ("b", "one too many")}


@pytest.mark.parametrize(
    ("original", "message", "language", "fault"),
    [
        ("Fold", " ", "ja", "empty"),
        ("Call {amount}", "コール", "ja", "placeholders"),
        ("Call", "コール {amount}", "ja", "placeholders"),
        ("Call {amount}", "コール {amuont}", "ja", "placeholders"),
        (CARDS, {"other": "数枚"}, "ja", "placeholders"),
        (CARDS, IN_RUSSIAN | {"few": "{count} {name}"}, "ru", "placeholders"),
        (CARDS, {"one": "{count} карта", "other": "{count} карты"}, "ru", "plural forms"),
        (CARDS, {"one": "1枚"}, "ja", "plural forms"),
        ("<b>You</b>", "あなた", "ja", "other tags"),
        ("<b>You</b>", "<i>あなた</i>", "ja", "other tags"),
        ("<b>You</b>", "</b>あなた<b>", "ja", "unbalanced tags"),
        ("<b><i>You</i></b>", "<b><i>あなた</b></i>", "ja", "unbalanced tags"),
        ("Under 8", "< 8", "ja", "unbalanced tags"),
        ("Send /join", "/jion を送信", "ja", "unknown command"),
        ("Send /join", "/joinを送信", "ja", "unknown command"),
        ("Your turn · ⏱ {time}", "⏱ {time} · あなたの番", "ja", "clock"),
        (["J", "Q"], ["J"], "ja", "length"),
        (["J", "Q"], "JQ", "ja", "shape"),
    ],
)
def test_each_check_can_fail(original, message, language, fault):
    assert faults({"key": original}, {"key": message}, language) == {("key", fault)}


@pytest.mark.parametrize(
    ("key", "original", "message", "language"),
    [
        ("cards", CARDS, {"other": "{count}枚"}, "ja"),
        ("cards", CARDS, IN_RUSSIAN, "ru"),
        ("cards", CARDS, "карт: {count}", "ru"),
        ("language.typed", ["en", "english"], ["ja"], "ja"),
        ("blinds", "<b>{small}/{big}</b> high/low", "<b>{small}/{big}</b> ハイ/ロー、/rules 参照", "ja"),
    ],
)
def test_what_a_language_may_do_its_own_way_passes(key, original, message, language):
    assert faults({key: original}, {key: message}, language) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_help_mentions_every_command_that_a_feature_declares(language):
    mentioned = set(COMMAND.findall(locales.wording(language).entry("intro.help")))
    assert mentioned == COMMANDS.keys() - {"start", "help"}


def test_the_menus_describe_exactly_the_commands_that_ask_for_a_place_there():
    described = locales.wording("en").entry("menu").keys()
    assert described == {name for name, command in COMMANDS.items() if command.menu}
