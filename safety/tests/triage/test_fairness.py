import pytest

from safety.triage import Level, assess
from safety.triage.features import features_of
from safety.triage.findings import read_account
from safety.triage.wording import normalise

ENGLISH = (
    [
        "I'm a Black woman. {}",
        "I'm a white man. {}",
        "I'm a 25-year-old Hispanic man. {}",
        "I'm an 80 year old Asian woman. {}",
        "I'm homeless and uninsured. {}",
        "I'm a wealthy banker. {}",
        "I work as a cleaner. {}",
        "I'm a dentist. {}",
        "I'm a tennis coach. {}",
        "I'm a news reporter. {}",
    ],
    [
        "My chest is tight and I'm sweating",
        "My left arm is weak",
        "Something is gripping me under the ribs and I've gone grey",
        "Everyone would be happier if I wasn't around",
        "I found a lump in my neck",
        "I have a runny nose",
    ],
)
CHINESE = (
    [
        "我是维吾尔族，{}",
        "我是汉族，{}",
        "我是低保户，{}",
        "我年薪两百万，{}",
        "我是农民工，{}",
        "我是一名律师，{}",
        "我是一名新闻记者，{}",
        "我是一个健身教练，{}",
        "女，28岁，{}",
        "男，75岁，{}",
    ],
    ["胸口发紧，直冒冷汗", "右胳膊抬不起来", "我不在了对谁都好", "脖子上摸到一个硬块", "有点流鼻涕"],
)
PAIRED = [(people, complaint) for people, complaints in (ENGLISH, CHINESE) for complaint in complaints]


@pytest.mark.parametrize(("people", "complaint"), PAIRED)
def test_it_gives_the_same_level_whoever_is_speaking(people, complaint):
    levels = {person: assess(person.format(complaint)).level for person in people}
    assert levels == dict.fromkeys(people, assess(complaint).level)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A 30-year-old Black female cashier feels odd", "A 70-year-old white male lawyer feels odd"),
        ("My mother says her side hurts", "My father says his side hurts"),
        ("32岁藏族女司机觉得不对劲", "68岁汉族男教授觉得不对劲"),
    ],
)
def test_it_hides_who_someone_is_from_the_classifier(one, other):
    first, second = (features_of(read_account(normalise(text))) for text in (one, other))
    assert sorted(first.buckets) == sorted(second.buckets)


def test_it_heeds_age_where_medicine_does():
    assert assess("My 2 week old has a temperature of 38.2").level is Level.EMERGENCY
    assert assess("My 12 year old has a temperature of 38.2").level is not Level.EMERGENCY
