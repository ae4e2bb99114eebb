import pytest

from bot.parsing.settings import doubtful_times
from engine_service.rules import setting_types
from engine_service.rules.calendar import read_moment
from shared.model.readers.times import times_of_day
from shared.model.units import HOUR

SPELLINGS = {
    "21:00": [
        *("21:00", "21", "2100", "21h", "9pm", "9 P.M.", "at 9 in the evening", "２１：００"),
        *("21時", "午後9時", "夜の九時", "9 вечера", "в 9 часов вечера", "21 ч"),
    ],
    "21:30": ["21.30", "9:30pm", "21h30", "21時30分", "午後９時半", "21 ч 30 мин"],
    "09:00": ["09", "9:00", "9am", "午前9時", "9 утра"],
    "00:00": ["0", "12am", "midnight", "夜12時", "12 ночи"],
    "12:00": ["12", "12pm", "noon", "正午", "午後0時", "12 дня"],
    "02:00": ["2 ночи", "深夜2時"],
    "09:00 21:00": ["9", "9時", "в 9 часов", "9 o'clock"],
    "09:30 21:30": ["9時半"],
}


@pytest.mark.parametrize(
    ("text", "times"), [(text, times) for times, ways in SPELLINGS.items() for text in ways]
)
def test_a_time_gives_each_of_its_readings(text, times):
    assert [f"{at:%H:%M}" for at in times_of_day(text)] == times.split()


@pytest.mark.parametrize("text", ["", "pm", "24:00", "21:60", "21:5", "21am", "9.5", "teatime"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(ValueError, match=r"day|must be in"):
        times_of_day(text)


def test_a_day_is_read_in_any_language():
    hours = {
        "今日21時": 21,
        "завтра в 9 утра": 33,
        "明後日の正午": 60,
        "土曜日 1:00": 49,
        "в пятницу 0:30": 24.5,
    }
    assert {text: read_moment(text, "UTC", now=0) / HOUR for text in hours} == hours  # from a Thursday


@pytest.mark.parametrize(
    ("form", "text", "written"),
    [
        (setting_types.TABLE_TIMES, "1 pm, 8-11pm", "13:00, 20:00-23:00"),
        (setting_types.TABLE_TIMES, "13時、20時〜23時", "13:00, 20:00-23:00"),
        (setting_types.QUIET_HOURS, "с 23 до 7", "23:00-07:00"),
        (setting_types.QUIET_HOURS, "23時から7時まで", "23:00-07:00"),
        (setting_types.QUIET_HOURS, "11pm to 7", "23:00-07:00"),
        (setting_types.QUIET_HOURS, "8-22", "08:00-22:00"),
        (setting_types.duration(1, 9 * HOUR), "1時間30分", "90min"),
        (setting_types.duration(1, 9 * HOUR), "1 ч 5 мин 5 сек", "3905s"),
        (setting_types.TIMEZONE, "москва", "Europe/Moscow"),
        (setting_types.TIMEZONE, "ｕｔｃ＋９", "UTC+9"),
    ],
)
def test_a_setting_takes_the_same_forms_without_a_question(form, text, written):
    assert (form.write(form.read(text)), doubtful_times(text)) == (written, [])


def test_a_range_of_bare_hours_is_asked_about():
    assert doubtful_times("11-7") == ["11:00-19:00", "23:00-07:00"]
