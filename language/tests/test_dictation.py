import pytest

from language.dictation import as_meant


@pytest.mark.parametrize(
    ("about", "written", "meant"),
    [
        ("readings", "高雅135,抵押85", "高压135,低压85"),
        ("readings", "血样96,学堂6.8,提问36.5度", "血氧96,血糖6.8,体温36.5度"),
        ("readings", "my blood pressure was 1 35 over 85 today", "my blood pressure was 135 over 85 today"),
        ("readings", "1:35 over 85.", "135 over 85."),
        ("reminders", "请题醒我美天晚上7.30吃要", "请提醒我每天晚上7:30吃药"),
        ("reminders", "提醒我早上量雪鸭，测学堂", "提醒我早上量血压，测血糖"),
    ],
)
def test_it_puts_right_what_was_misheard(about, written, meant):
    assert as_meant(written, about=about) == meant


@pytest.mark.parametrize(
    ("about", "typed"),
    [
        ("readings", "day 1 90 over 60"),
        ("readings", "march 2 95 over 60"),
        ("readings", "lost 1.25 over 14 days"),
        ("readings", "房子抵押85,剩下的借"),
        ("readings", "送了血样80,明天出结果"),
        ("readings", "体重65今儿早上量的"),
        ("readings", "走了8000不,是9000"),
        ("readings", "今天水了2个小时群"),
        ("readings", "这次提问36.5分"),
        ("readings", "喝了碗鸭血汤,12.5"),
        ("readings", "还得学呀,60,70都不晚"),
        ("reminders", "提醒我每天晚上尽量学唐诗"),
        ("reminders", "提醒我周六自测写雅思作文"),
        ("reminders", "卡维地洛早上6.25，提醒我"),
        ("reminders", "提醒我晚上0.20吃"),
        ("reminders", "提醒我给小美周三打电话"),
        ("reminders", "提醒我明天下午3点办，别忘了带身份证"),
        ("reminders", "华法林早上1.25，晚上2.50，提醒我"),
    ],
)
def test_it_leaves_alone_what_makes_sense_as_typed(about, typed):
    assert as_meant(typed, about=about) == typed
