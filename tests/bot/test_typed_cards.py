import pytest

from bot.parsing.cards import read_cards
from bot.render.formatter import Formatter
from shared import locales
from shared.model.cards import DECK

SPELLINGS = {
    "As Kd": [
        *("As Kd", "askd", "AS,KD", " a s　k d ", "Ａｓ　Ｋｄ", "A♠️K♦️", "♠A♦K", "A♠ ♦K", "Тп Кб", "А♠ К♦"),
        *("ace of spades and king of diamonds", "スペードのAとダイヤのK", "туз пик и король бубен"),
    ],
    "Th": ["10h", "Th", "T♥", "10❤️", "♡10", "１０ｈ", "10ч"],
    "Ah": ["Т♥", "т♥", "Тч", "Тh"],
    "Ac Kc Qs Jh": ["тт кк дп вч", "ТтКкДпВч"],
}


@pytest.mark.parametrize(
    ("text", "cards"), [(text, cards) for cards, ways in SPELLINGS.items() for text in ways]
)
def test_cards_are_read(text, cards):
    assert read_cards(text) == tuple(cards.split())


@pytest.mark.parametrize("text", ["", "A", "AK", "AKs", "1s", "11h", "♠", "sA", "As x", "A♠♠", "As" * 21])
def test_what_is_not_wholly_cards_is_refused(text):
    with pytest.raises(ValueError, match="no cards"):
        read_cards(text)


@pytest.mark.parametrize("language", sorted(locales.languages()))
def test_every_card_can_be_typed_as_the_bot_writes_it(language):
    fmt = Formatter(language, "bot")
    assert tuple(card for each in DECK for card in read_cards(fmt.cards((each,)))) == DECK
