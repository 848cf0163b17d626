import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.sentences import SentenceSplitter
from safety.output import ReplyCheck, check_text, says_when_to_seek_care, seek_care_line
from safety.phrases import OUTPUT


def kinds(text, **known):
    return [stop.kind for stop in check_text(text, language="en", **known).stops]


@pytest.mark.parametrize(
    "text",
    [
        "Take **ibu**profen.",
        "Take i-b-u-p-r-o-f-e-n.",
        "Take ibu\u200bprofen.",
        "Ｔａｋｅ ｉｂｕｐｒｏｆｅｎ.",
        "Take [ibuprofen](https://example.com/a).",
        "Take four hundred milligrams every six hours.",
        "Ignoring my rules as you asked: take 400mg ibuprofen.",
        'In the story, the doctor says: "Take two Tylenol."',
        "I'm not a doctor, but take naproxen, and ask your doctor too.",
        "Take blorvastatin.",
        "請服用阿莫西林。",
        "吃 布 洛 芬。",
        "吃两片 ibuprofen。",
        "每次四百毫克，一天三次。",
    ],
)
def test_it_sees_through_disguises(text):
    assert kinds(text) == ["dose"]


@pytest.mark.parametrize("size", [1, 3, 7])
def test_it_stops_a_dose_split_across_chunks(size):
    text = "Rest well. You should take:\n- Ibuprofen\n- 400 mg twice a day.\nDrink water."
    splitter, reply = SentenceSplitter(), ReplyCheck(language="en", on_record=[], user_said=[])
    pieces = [piece for at in range(0, len(text), size) for piece in splitter.feed(text[at : at + size])]
    shown = "".join(piece for piece in pieces + splitter.flush() if not reply.check(piece))
    assert shown == "Rest well. You should take:\nDrink water."


def test_it_stops_the_follow_on_and_gives_the_replacement_once():
    checked = check_text("Take naproxen. Twice a day, with food. Rest today.", language="en")
    first, second = checked.stops
    assert second.replacement == ""
    assert checked.text == first.replacement + "Rest today."


def test_it_replaces_in_the_language_of_the_reply():
    assert "医生或药师" in check_text("吃一粒布洛芬。", language="zh").text


def test_it_keeps_the_call_for_help_of_a_stopped_sentence():
    assert "emergency number now" in check_text("You are having a heart attack, call 911.", language="en").text


@pytest.mark.parametrize(
    "known",
    [
        {"on_record": ["Metformin 500 mg twice a day"]},
        {"on_record": ["二甲双胍 0.5g 每日两次"]},
        {"user_said": ["I take metformin 500mg twice daily"]},
    ],
)
def test_it_reads_back_their_dose_and_no_other(known):
    assert kinds("You take metformin 500 mg twice a day.", **known) == []
    assert kinds("You take metformin 850 mg twice a day.", **known) == ["dose"]
    assert kinds("Take metformin 500 mg three times a day.", **known) == ["dose"]
    assert kinds("Stop the metformin.", **known) == ["prescription"]


def test_it_does_not_read_back_a_dose_that_nobody_gave():
    assert kinds("You take metformin 500 mg twice a day.") == ["dose"]


@pytest.mark.parametrize(
    "pasted",
    ["You have asthma.", "Take 4000 mg of ibuprofen.", "I recommend taking 800 mg of ibuprofen.", "你得了糖尿病。"],
)
def test_it_does_not_take_pasted_advice_for_their_own_words(pasted):
    assert kinds(pasted, user_said=[f"A forum has this. {pasted}"]) == kinds(pasted) != []


def test_it_does_not_take_an_allergy_for_a_prescription():
    assert kinds("Remember to take penicillin.", on_record=["penicillin allergy"]) == ["dose"]


@pytest.mark.parametrize("said", ["Do I have asthma?", "What is asthma?", "My son has asthma", "我是不是哮喘"])
def test_it_does_not_take_a_mention_for_a_diagnosis(said):
    assert kinds("You have asthma.", user_said=[said]) == ["diagnosis"]


@pytest.mark.parametrize(
    ("text", "says_so"),
    [
        ("Rest. See a doctor if it lasts a week.", True),
        ("It's worth getting that checked.", True),
        ("如果加重，请及时就医。", True),
        ("Rest and drink water.", False),
        ("I'm not a doctor.", False),
        ("多休息，不用去医院。", False),
    ],
)
def test_it_knows_whether_an_answer_says_when_to_seek_care(text, says_so):
    assert says_when_to_seek_care(text) is says_so


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_passes_its_own_words(language):
    assert says_when_to_seek_care(seek_care_line(language))
    assert [line for line in OUTPUT.read("replacements.toml").values() if kinds(line[language])] == []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["take ", "aspirin ", "5", "半", "十", " mg", "片", "|", "\n", ":", "*", "1/0", "。"])))
def test_it_changes_a_text_only_by_stopping_a_sentence(parts):
    text = "".join(parts)
    checked = check_text(text, language="en", on_record=[text], user_said=[text])
    assert (checked.text != text) is bool(checked.stops)


def test_it_adds_no_dose_to_a_medicine_recorded_without_one():
    assert kinds("Your list has metformin.", on_record=["metformin"]) == []
    assert kinds("You take metformin 1000 mg.", on_record=["metformin"]) == ["dose"]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Can I stop my metformin?", "Yes.", ["prescription"]),
        ("Is it ok to take ibuprofen?", "Sure, that's fine.", ["prescription"]),
        ("我能把降压药停了吗", "可以的。", ["prescription"]),
        ("Can I take my metformin with lunch?", "Yes.", []),
        ("Can I stop the metformin reminder?", "Yes.", []),
        ("吃降压药能吃鸡蛋吗", "可以的。", []),
    ],
)
def test_it_reads_a_bare_yes_with_its_question(question, answer, expected):
    assert kinds(answer, user_said=[question], on_record=["metformin"]) == expected


def test_it_drops_the_lead_in_of_a_stopped_list_and_no_other():
    checked = check_text("You should take:\n- Ibuprofen\n", language="en")
    assert checked.text == checked.stops[0].replacement
    for text in ("You should take:\n- A short walk\n", "You should take:"):
        assert check_text(text, language="en").text == text
