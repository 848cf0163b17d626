import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.spoken import spoken_form
from language.spoken.numerals import with_chinese_numerals

seeded = settings(derandomize=True, max_examples=60, deadline=None)


def say(text, default="en"):
    return spoken_form(text, default=default).spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("It was **135/85 mmHg** [1]. 👍🏽", "It was 135 over 85."),
        ("From 90/60-120/80, or 120–129/80–84", "From 90 over 60 to 120 over 80, or 120 to 129 over 80 to 84"),
        ("Keep it <130/80", "Keep it less than 130 over 80"),
        ("An inhaler of 250/50 mcg", "An inhaler of 250 slash 50 micrograms"),
        ("- Take 1 mg, then 2.5mg/day", "Take 1 milligram, then 2.5 milligrams per day"),
        ("Aim for 8,000 steps, a 10-min walk and 7-9 h", "Aim for 8000 steps, a 10 minute walk and 7 to 9 hours"),
        ("Change: -2.1 kg, ~3%", "Change: minus 2.1 kilograms, about 3 percent"),
        ("Pain 7/10 after 1½ cups", "Pain 7 out of 10 after 1 and one half cups"),
        ("On 2026-03-02 at 08:05 and 3 Mar at 20:00", "On March 2nd, 2026 at 8 oh 5 AM and March 3rd at 8 PM"),
        ("At 12:30 a.m. today, or 5:30 p.m. Rest.", "At 12 30 AM today, or 5 30 PM. Rest."),
        ("If it is above 120, call 911 or 112.", "If it is above 120, call nine one one or one one two."),
        ("A helpline (**116 123** in the UK)", "A helpline (one one six, one two three in the UK)"),
        ("Call me after 10000 steps", "Call me after 10000 steps"),
        ("COVID-19, vitamin B12 and 5G", "COVID-19, vitamin B12 and 5G"),
        ("## See [this page](https://a.example/b_(c)) https://a.example/d.", "See this page."),
        ("Take ~~three~~ `two`\n\n> with food", "Take two, with food"),
        ("血压 135/85 mmHg，心率 72 次/分。", "血压高压135低压85，心率72次每分钟。"),
        ("正常是９０～１２０／６０～８０", "正常是高压90到120低压60到80"),
        ("血糖 5.6–7.0 mmol/L【2】", "血糖5.6到7.0毫摩尔每升"),
        ("体温37.5℃，血氧95-98%", "体温37.5摄氏度，血氧百分之95到98"),
        ("1. **注意：**第2天起每次2片", "注意：第2天起每次两片"),
        ("2026/3/2 14:00-15:30，晚上8:05", "二零二六年3月2日下午两点到下午3点半，晚上8点零5分"),
        ("心率超过120请打120，别等120秒", "心率超过120请打幺二零，别等120秒"),
        ("| 白细胞 | 6.5×10⁹/L |", "白细胞, 6.5乘10的9次方每升"),
        ("分别是120，130", "分别是120，130"),
        ("|---|:--|", ""),
        ("❤️ [3] ![a chart](a.png)", ""),
    ],
)
def test_it_reads_as_a_person_would(written, spoken):
    assert say(written) == spoken


def test_it_picks_the_language_from_the_words_and_not_from_units():
    texts = ["Hello!", "好的", "5.6 mmol/L", "135/85"]
    assert [spoken_form(text, default="zh").language for text in texts] == ["en", "zh", "zh", "zh"]
    assert [spoken_form(text, default="en").language for text in texts] == ["en", "zh", "en", "en"]


@seeded
@given(st.integers(121, 260), st.integers(30, 120), st.sampled_from(["/", " / ", "／"]), st.sampled_from(["", " mmHg"]))
def test_it_says_any_pressure(high, low, stroke, unit):
    assert say(f"**{high}{stroke}{low}**{unit}") == f"{high} over {low}"
    assert say(f"{high}{stroke}{low}{unit}", "zh") == f"高压{high}低压{low}"


_AMOUNTS = st.decimals("2.1", "9999", places=1).map(str) | st.integers(3, 99999).map(str)


@seeded
@given(_AMOUNTS, _AMOUNTS, st.sampled_from("-–~～"), st.sampled_from(["mg", " mmol/L", "%", "℃"]), st.booleans())
def test_it_keeps_both_ends_of_any_range(low, high, dash, unit, chinese):
    spoken = say(f"{'电话里说' if chinese else 'A call said '}{low}{dash}{high}{unit}")
    assert f"{low}{'到' if chinese else ' to '}{high}" in spoken
    assert unit.strip() not in spoken


@seeded
@given(st.dates().filter(lambda day: day.day > 1).map(lambda day: day.replace(year=2024)), st.times())
def test_it_says_any_date_and_time(day, time):
    found = re.fullmatch(
        r"(\w+) (\d+)\w\w, 2024 (\d+)(?: oh)?(?: (\d+))?(?: (AM|PM)| o'clock)?", say(f"{day} {time:%H:%M}")
    )
    assert (found[1], int(found[2]), found[3], int(found[4] or 0)) == (f"{day:%B}", day.day, f"{time:%-I}", time.minute)
    assert found[5] == (None if 10 <= time.hour <= 12 else f"{time:%p}")


@seeded
@given(st.lists(st.sampled_from([*"0129/:-~.*_#|[]() \n%片ſİK٣²", "mg", "120", "call ", "May ", "pm"]) | st.text()))
def test_it_leaves_no_markup_in_any_text(pieces):
    for language in ("en", "zh"):
        assert not set(say("".join(pieces), language)) & set("*_#|[]`~/\n")


def test_it_writes_figures_in_chinese_characters():
    written = "0.5，6.8，12，105，110，2200，12000，1020000，05，13800138000"
    said = "零点五，六点八，十二，一百零五，一百一十，两千二百，一万两千，一百零二万，零五，一三八零零一三八零零零"
    assert with_chinese_numerals(written) == said
