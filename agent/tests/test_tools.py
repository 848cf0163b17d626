import json

import pytest

from accounts.models import AuditEntry
from agent.claims import claims_a_write
from agent.nodes import MAX_TOOL_ROUNDS
from agent.tests.clients import stream
from agent.tools.base import ToolError
from agent.tools.calculator import evaluate

ALLERGY = {"field": "allergies", "value": "penicillin"}


def profile(api):
    return api.get("/api/v1/profile").json()


def last_tool_result(provider):
    return provider.requests[-1]["messages"][-1]["content"]


def test_it_updates_the_profile_with_a_receipt_that_undoes(worker, api, provider):
    provider.call("update_profile", ALLERGY).say("I have saved that.")
    events = stream(api, "Penicillin does not agree with me")
    assert [event["type"] for event in events] == ["started", "activity", "receipt", "delta", "done"]
    assert events[1]["text"] == "Updating your profile"
    [receipt] = events[-1]["result"]["receipts"]
    assert receipt["text"] == "Allergies: added penicillin"

    api.patch("/api/v1/profile", {"allergies": ["penicillin", "pollen"]})
    for _attempt in range(2):
        assert api.post(f"/api/v1/receipts/{receipt['id']}/undo").json()["state"] == "undone"
    assert profile(api)["allergies"] == ["pollen"]


def test_it_removes_from_a_list_and_puts_it_back(say, api, provider):
    api.patch("/api/v1/profile", {"goals": ["Swim", "Walk"]})
    provider.call("update_profile", {"field": "goals", "value": "swim", "remove": True})
    [receipt] = say("I gave up on swimming")["receipts"]
    assert profile(api)["goals"] == ["Walk"]
    api.post(f"/api/v1/receipts/{receipt['id']}/undo")
    assert profile(api)["goals"] == ["Walk", "Swim"]


def test_it_undoes_a_value_only_while_nothing_newer_would_be_lost(say, api, provider):
    provider.call("update_profile", {"field": "birth_date", "value": "1950-03-28"})
    [receipt] = say("My birthday is 28 March 1950")["receipts"]
    api.patch("/api/v1/profile", {"birth_date": "1951-03-28"})
    assert api.post(f"/api/v1/receipts/{receipt['id']}/undo").status_code == 409
    api.patch("/api/v1/profile", {"birth_date": "1950-03-28"})
    assert api.post(f"/api/v1/receipts/{receipt['id']}/undo").status_code == 200
    assert profile(api)["birth_date"] is None


def test_it_repeats_no_write_on_retry_even_after_undo(worker, api, provider):
    provider.call("update_profile", ALLERGY).fail(401).call("update_profile", ALLERGY)
    failed = api.post("/api/v1/chat", {"message": "Penicillin does not agree with me"}).json()["result"]
    api.post(f"/api/v1/receipts/{failed['receipts'][0]['id']}/undo")
    retried = api.post(f"/api/v1/turns/{failed['id']}/retry").json()
    assert [receipt["state"] for receipt in retried["receipts"]] == ["undone"]
    assert profile(api)["allergies"] == []


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("update_profile", {"field": "birth_date", "value": "2999-01-01"}),
        ("update_profile", {"field": "allergies", "value": "a\x00"}),
        ("update_profile", ALLERGY | {"person": "someone else"}),
        ("update_profile", '{"field": '),
        ("drop_tables", {}),
    ],
)
def test_it_is_honest_about_a_failed_tool(say, provider, name, arguments):
    provider.call(name, arguments).say("I've saved that for you. Anything else?")
    turn = say("Please keep this in mind")
    assert last_tool_result(provider).startswith("Failed")
    assert turn["reply"] == "Anything else?\n\nOne step did not work, and nothing from this message was saved."
    assert turn["receipts"] == []


def test_it_never_shows_a_claim_that_has_no_receipt(say, provider):
    provider.say("好的。我已经帮您记录下来了。")
    assert say("我最近喜欢散步")["reply"] == "好的。\n\n这条消息里的内容我没有保存。"


@pytest.mark.parametrize(
    ("sentence", "is_a_claim"),
    [
        ("I've added that to your profile.", True),
        ("Your weight has been recorded.", True),
        ("Got it, saved!", True),
        ("Goal: swim twice a week saved.", True),
        ("That is time saved.", False),
        ("已为您保存。", True),
        ("好的，记下了。", True),
        ("Shall I save that?", False),
        ("I have not saved it.", False),
        ("I logged that yesterday.", False),
        ("You recorded three walks.", False),
        ("需要我帮您记录吗？", False),
        ("建议您每天记录血压。", False),
    ],
)
def test_it_tells_claims_from_offers(sentence, is_a_claim):
    assert claims_a_write(sentence) is is_a_claim


def test_it_caps_tool_rounds(say, provider):
    for _round in range(MAX_TOOL_ROUNDS):
        provider.call("calculate", {"expression": "6*7"})
    provider.say("It is 42.")
    assert say("Do the sums for me")["reply"] == "It is 42."
    assert last_tool_result(provider) == "42"
    assert ["tools" in request for request in provider.requests] == [True] * MAX_TOOL_ROUNDS + [False]


def test_it_audits_each_call_without_its_arguments(say, owner, provider):
    provider.call("update_profile", ALLERGY).call("penicillin", {})
    turn = say("Penicillin does not agree with me")
    entries = AuditEntry.objects.filter(action__startswith="tool.", actor=owner).order_by("at")
    assert [(entry.action, entry.details) for entry in entries] == [
        ("tool.update_profile", {"turn": turn["id"], "ok": True}),
        ("tool.unknown", {"turn": turn["id"], "ok": False}),
    ]


def test_it_says_when_the_model_cannot_use_tools(say, provider):
    provider.fail(400, {"error": {"message": "fake does not support tools"}}).say("Good to know.")
    assert "nothing from this message was saved" in say("I like long walks")["reply"]


def test_it_keeps_tool_schemas_short(say, provider):
    say("Hello")
    assert len(json.dumps(provider.requests[0]["tools"])) < 4000


@pytest.mark.parametrize(
    ("expression", "result"),
    [("72/1.7^2", 24.91), ("（３＋４）×２", 14), ("80 * 15%", 12), ("round(sqrt(2), 1)", 1.4), ("70 ÷ 1.75²", 22.86)],
)
def test_it_calculates(expression, result):
    assert evaluate(expression) == pytest.approx(result, abs=0.01)


@pytest.mark.parametrize(
    "expression", ["1/0", "9**9**9", "__import__('os')", "'a'*9", "abs.real", "(1,2)", "", "1e308*10", "round(1, 1.5)"]
)
def test_it_refuses_what_is_not_arithmetic(expression):
    with pytest.raises(ToolError):
        evaluate(expression)
