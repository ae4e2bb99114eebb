import pytest

from bot.parsing import words
from bot.parsing.amounts import read_adjustment, read_chips
from engine_service.rules import setting_types
from shared.model.readers.numbers import Ambiguous

SPELLINGS = {
    1000: [
        "1000",
        "1,000",
        "1 000",
        "1\u202f000",
        "1'000",
        "1k",
        "1 K",
        "１０００",
        "１，０００",
        "千",
        "1 тыс.",
    ],
    1500: [
        "1.5k",
        "1,5к",
        "１．５ｋ",
        "1,500",
        "千五百",
        "to 1500",
        "до 1500",
        "1500 chips",
        "1500まで",
        "1500枚",
    ],
    10_000: ["1万", "一万", "10k"],
    15_000: ["1万5千", "1万5000", "1.5万", "１万　５千"],
    1_200_000: ["1.200.000", "1,200,000", "1.2m", "1,2 млн", "120万"],
    20_000_000: ["2千万"],
    75: ["3bb", "3 BB", "３ｂｂ", "3бб", "3mb", "to 3bb"],
    62: ["2.5bb", "2,5 бб"],
}


@pytest.mark.parametrize(
    ("text", "chips"), [(text, chips) for chips, ways in SPELLINGS.items() for text in ways]
)
def test_an_amount_is_read(text, chips):
    assert read_chips(text, min_bet=25) == chips


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1.000", [1, 1000]),
        ("1.500", [1500]),
        ("1,500k", [1500, 1_500_000]),
        ("1.500к", [1500, 1_500_000]),
        ("1万5", [10_005, 15_000]),
        ("1,500bb", [37, 37_500]),
    ],
)
def test_an_amount_in_doubt_gives_its_readings(text, readings):
    with pytest.raises(Ambiguous) as doubt:
        read_chips(text, min_bet=25)
    assert doubt.value.readings == readings


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-5",
        "1,5",
        "10,00",
        "1,000.000",
        "1.2345k",
        "k",
        "k5",
        "1k5",
        "bb",
        "bb/2",
        "5千1万万",
        "на 500",
        "9" * 16,
    ],
)
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(ValueError, match="no whole number"):
        read_chips(text, min_bet=25)


def test_a_share_of_the_pot_is_told_from_a_number():
    typed = {"POT": "pot", "банк": "pot", "half pot": "half", "½ポット": "half", "1/2": "half", "12": None}
    assert {text: words.SIZES.get(text) for text in typed} == typed


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("+1.5k won 3 rounds", {1500: "won 3 rounds"}),
        ("500 quiz", {500: "quiz"}),
        ("−1 500, опоздала", {-1500: "опоздала"}),
        ("- 1 500", {-1500: ""}),
        ("+10 000 quiz", {10_000: "quiz"}),
        ("+1 500 quiz", {1: "500 quiz", 1500: "quiz"}),
        ("+500 100 points", {500: "100 points"}),
        ("+500 к празднику", {500: "к празднику"}),
        ("+5 к празднику", {5: "к празднику", 5000: "празднику"}),
        ("+5 тыс. за победу", {5000: "за победу"}),
        ("+1 million for luck", {1_000_000: "for luck"}),
        ("+2 big blinds: misdeal", {200: "misdeal"}),
        ("+500 to celebrate", {500: "to celebrate"}),
        ("+1,500 a, b", {1500: "a, b"}),
        ("+1.000 quiz", {1: "quiz", 1000: "quiz"}),
        ("＋１万５千　クイズ", {15_000: "クイズ"}),
        ("＋５００、クイズ", {500: "クイズ"}),
    ],
)
def test_an_adjustment_is_parted_into_amount_and_reason(text, readings):
    assert read_adjustment(text, min_bet=100, in_play=30_000) == readings


@pytest.mark.parametrize(
    ("form", "text", "written"),
    [
        (setting_types.AMOUNT, "1,5к", "1500"),
        (setting_types.AMOUNT, "0,5 бб", "1/2MB"),
        (setting_types.SHARE, "２５％", "1/4"),
        (setting_types.RISING_BETS, "500、1k、1万", "500, 1000, 10000"),
        (setting_types.RISING_BETS, "1,500 2,5k 10 000", "1500, 2500, 10000"),
        (setting_types.RISING_BETS, "100,120,150", "100, 120, 150"),
        (setting_types.SWITCH, "オフ", "off"),
        (setting_types.optional(setting_types.whole(1, 9)), "нет", "none"),
    ],
)
def test_a_setting_takes_the_same_forms(form, text, written):
    assert form.write(form.read(text)) == written


@pytest.mark.parametrize(
    ("form", "text"),
    [
        (setting_types.AMOUNT, "1.000"),
        (setting_types.AMOUNT, "1,000mb"),
        (setting_types.RISING_BETS, "12,500"),
    ],
)
def test_a_setting_does_not_guess_an_amount(form, text):
    with pytest.raises(ValueError):  # noqa: PT011
        form.read(text)
