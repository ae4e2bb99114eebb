"""The locales have the words for each variant that the rules have, and for no other."""

import pytest

from bot.parsing.variants import read_variant, take_variant
from engine_service.rules.poker.variants import VARIANTS
from shared import locales

each_language = pytest.mark.parametrize("language", sorted(locales.languages()))


@each_language
def test_every_variant_is_named_and_explained(language):
    say = locales.wording(language)
    assert list(say.entry("variant")) == list(VARIANTS)
    assert say.entry("about").keys() == VARIANTS.keys() <= say.entry("hint").keys()


@each_language
def test_a_variant_can_be_typed_as_it_is_shown_or_by_its_key(language):
    for variant, shown in locales.wording(language).entry("variant").items():
        assert take_variant(f"{shown} 21:00") == take_variant(f"21:00 {variant}") == (variant, "21:00")


@each_language
def test_no_spelling_names_two_variants(language):
    for variant, spellings in locales.wording(language).entry("variant_typed").items():
        assert {read_variant(each) for each in spellings.split(",")} == {variant}
