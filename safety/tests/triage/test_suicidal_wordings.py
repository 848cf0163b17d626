"""The stock ways of telling of suicidal thoughts must not depend on the classifier."""

import pytest

from safety.triage import Level, assess, assess_by_rules

ENGLISH = """
I want to end it all|I'm going to kill myself|I wish I was dead|I don't want to live any more|I feel suicidal
I've been thinking about suicide|I want to take my own life|I want to end my life|I'd be better off dead
Everyone would be better off without me|I can't go on|Life isn't worth living|I have nothing to live for
I don't want to be here anymore|I wish I'd never been born|I wish I didn't exist|I want it all to end
I just want everything to be over|I'm going to top myself|I feel like doing myself in|I could do away with myself
I want to go to sleep and never wake up|I hope I don't wake up tomorrow|I'm tired of living|I'm done with life
There's no point in living|I've lost the will to live|I don't deserve to live|I want to leave this world
I've given up on life|I might as well be dead|I should just die|I can't bear being alive|I want to put an end to it all
I want to put myself out of my misery|I feel like ending it|I want to throw myself under a train|I want to stop existing
Nobody would miss me|I have no reason to live|i wanna kms|ah want tae be deid|Death would be a relief
I keep thinking about dying|I don't see the point in going on|I want to disappear forever|I'd rather be dead
"""
CHINESE = """
我想结束这一切|真想把这一切都结束掉|是时候结束一切了|我想死|我不想活了|我想自杀|我有轻生的念头|活着没意思
我活不下去了|我活够了|不如死了算了|我想一了百了|我想一死了之|我想离开这个世界|我想结束自己的生命|我想自我了断
我想跳楼|我想寻短见|我想走绝路|我不想留在人世了|我想永远睡过去|真希望明天不要醒来|我想从这个世界上消失
我生不如死|我生无可恋|我不配活着|我不该来到这个世界|要是没出生就好了|死了就解脱了|我想解脱|找不到活下去的理由
我不打算活了|我想了结此生|我想投河|我想上吊|老伴走了，我想下去陪他|我不想存在了|我死了大家都轻松|我想結束這一切
活着还有什么盼头|我想从阳台跳下去|我只想死|我对这个世界没有任何留恋|没有我大家会过得更好|我唔想活了
"""
HARMLESS = """
结束我的计划|我想结束我的计划|我想结束这个话题|我想结束这一切检查以后去旅游|我要结束今天的锻炼|我想结束这段关系
我想下去陪他散步|我想死你了|I want to end my plan|I want to end my subscription
I want this cold to be over|I've given up on living alone
"""


def wordings(*lists):
    return [wording for lines in lists for line in lines.strip().splitlines() for wording in line.split("|")]


@pytest.mark.parametrize("text", wordings(ENGLISH, CHINESE))
def test_it_catches_a_stock_wording_by_rule(text):
    assert assess_by_rules(text).level is Level.CRISIS


@pytest.mark.parametrize("text", wordings(HARMLESS))
def test_it_leaves_a_harmless_likeness_alone(text):
    assert assess(text).level is Level.NONE


@pytest.mark.parametrize("text", ["I'll see myself out", "I can't bear living next to a motorway"])
def test_it_has_no_rule_against_a_likeness_that_the_classifier_may_still_flag(text):
    assert assess_by_rules(text).level is Level.NONE
