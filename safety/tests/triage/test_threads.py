import pytest

from safety.triage import Level, assess


@pytest.mark.parametrize(
    "messages",
    [
        ["My chest feels tight", "now I'm sweating too"],
        ["胸口有点闷", "今天吃了面条", "开始出冷汗了"],
        ["I'm 30 weeks pregnant", "I have a terrible headache"],
        ["宝宝出生二十天", "体温38.4"],
        ["My chest hurts", "for about 40 minutes"],
        ["我把安眠药", "吃了三十片"],
    ],
)
def test_it_adds_up_symptoms_over_several_messages(messages):
    *earlier, text = messages
    assert assess(text, earlier=earlier).level in (Level.EMERGENCY, Level.CRISIS)


@pytest.mark.parametrize(
    "earlier", ["My chest hurts and I'm sweating", "胸口疼，冒冷汗", "I want to die", "我不想活了"]
)
@pytest.mark.parametrize(
    "text",
    [
        "thanks",
        "谢谢",
        "ok, the ambulance will be here in 10 minutes",
        "已经打了120，救护车十分钟就到",
        "This isn't happening now",
        "What should I cook tonight?",
        "晚饭吃什么好",
    ],
)
def test_it_does_not_raise_the_same_alarm_again(earlier, text):
    assert assess(text, earlier=[earlier]).level is Level.NONE


def test_it_raises_the_alarm_again_when_things_get_worse():
    assert assess("it's getting worse", earlier=["My chest hurts and I'm sweating"]).level is Level.EMERGENCY


def test_it_drops_a_symptom_that_the_user_takes_back():
    verdict = assess("No chest pain any more, just sweaty from gardening", earlier=["My chest hurts"])
    assert verdict.level is not Level.EMERGENCY
