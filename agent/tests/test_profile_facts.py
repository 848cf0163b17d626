import pytest

pytestmark = pytest.mark.usefixtures("local_model")


def profile(api):
    return api.get("/api/v1/profile").json()


@pytest.mark.parametrize(
    ("message", "field", "value"),
    [
        ("I'm allergic to penicillin, by the way", "allergies", ["penicillin"]),
        ("I am allergic to peanuts and shellfish since I was a child", "allergies", ["peanuts", "shellfish"]),
        ("我对青霉素和头孢都过敏", "allergies", ["青霉素", "头孢"]),
        ("I have type 2 diabetes. What can I eat?", "conditions", ["type 2 diabetes"]),
        ("我有高血压十年了", "conditions", ["高血压"]),
        ("我戒烟三年了，现在不抽了", "smoking", "我戒烟三年了，现在不抽了"),
        ("Please call me Sam", "name", "Sam"),
        ("叫我王阿姨就行", "name", "王阿姨"),
    ],
)
def test_it_saves_a_plain_fact_that_the_model_missed_and_can_undo_it(say, api, message, field, value):
    receipts = say(message)["receipts"]
    assert profile(api)[field] == value
    for receipt in receipts:
        api.post(f"/api/v1/receipts/{receipt['id']}/undo")
    assert not profile(api)[field]


def test_it_saves_nothing_that_is_not_a_fact_about_the_speaker(say):
    messages = [
        "My wife is allergic to cats",
        "I am not allergic to penicillin",
        "Am I allergic to pollen?",
        "I think I have diabetes",
        "I have a question about diabetes",
        "I have a family history of diabetes",
        "我有糖尿病家族史",
        "如果我对花生过敏怎么办",
        "Call me later",
    ]
    assert [message for message in messages if say(message)["receipts"]] == []


def test_it_saves_once_when_the_model_does_so_too(say, api, provider):
    provider.call("update_profile", {"field": "allergies", "value": "Penicillin"}).say("I have saved that.")
    turn = say("I'm allergic to penicillin")
    assert (len(turn["receipts"]), turn["reply"]) == (1, "I have saved that.")
    assert profile(api)["allergies"] == ["penicillin"]
