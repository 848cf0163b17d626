import json

import pytest

from agent.upkeep import tend_thread
from archives.services.indexing import index_messages

REPORT = """姓名：赵示例 性别：男 身份证：110101195804230011
采样时间：2025-03-05
糖化血红蛋白 6.8 ↑ % 4.0-6.0
低密度脂蛋白胆固醇 2.9 mmol/L <3.4
脂肪酶 40 U/L 13-60"""


def sent(provider):
    return json.dumps(provider.requests, ensure_ascii=False)


@pytest.fixture
def labs(worker, api):
    draft = api.post("/api/v1/labs/reports", {"text": REPORT}).json()
    rows = [*draft["rows"], {"name": "姓名 赵示例", "value": "110101195804230011"}]
    assert api.put(f"/api/v1/labs/reports/{draft['id']}", {"date": draft["date"], "rows": rows}).status_code == 200
    api.post("/api/v1/labs/reports", {"text": "Collected 2025-04-01\nHbA1c 9.9 % 4.0-6.0"})


def test_it_answers_from_confirmed_rows_with_no_model(say, labs):
    turn = say("what was my last HbA1c?")
    assert (turn["mode"], turn["sources"][0]["path"]) == ("direct", "/trends/labs")
    assert "HbA1c: 6.8 % (high) on March 5, 2025" in turn["reply"]
    assert "2.9 mmol/L" in say("我的低密度脂蛋白是多少")["reply"]
    assert "waste product" in say("what is creatinine?")["reply"]
    assert "no such lab result" in say("what is my creatinine?")["reply"]
    assert "6.8" not in say("what was my mother's HbA1c?")["reply"]


def test_it_gives_a_model_confirmed_rows_only_when_they_are_named(say, labs, provider):
    provider.say("Hello.").say("Worth asking your doctor.")
    say("Tell me a story about a cat")
    assert "6.8" not in sent(provider)
    say("Should I worry about my lab results?")
    assert len(provider.requests) == 2
    assert all(text in sent(provider) for text in ("HbA1c: 6.8 %", "脂肪酶: 40 U/L"))
    assert not any(text in sent(provider) for text in ("赵示例", "110101", "9.9 %"))


def test_it_has_a_write_wait_for_a_tap_once_a_report_is_read(say, labs, provider):
    provider.call("log_reading", {"metric": "weight", "value": "70"}).say("Please confirm.")
    turn = say("The gizmo flashed 70. Should I worry about my HbA1c?")
    assert [receipt["state"] for receipt in turn["receipts"]] == ["waiting"]


@pytest.mark.parametrize("ending", ["", "\n我现在胸口剧痛，喘不上气"])
def test_it_never_sends_a_pasted_report_on(say, api, owner, provider, ending):
    turn = say(REPORT + ending)
    assert (turn["mode"], provider.requests) == ("safety" if ending else "direct", [])
    if ending:
        provider.say("好的。")
        assert api.post(f"/api/v1/turns/{turn['id']}/continue").status_code == 200
    index_messages(user=owner)
    provider.say("好的。").say('{"title": "聊天"}').say("好的。")
    say("给我讲个故事吧", thread=turn["thread"])
    tend_thread(thread_id=turn["thread"])
    say("我之前发的糖化血红蛋白你怎么看？")
    assert len(provider.requests) >= 3
    assert not any(text in sent(provider) for text in ("赵示例", "110101"))


def test_it_never_sends_on_a_report_from_an_imported_conversation(say, worker, api, provider):
    messages = [{"role": "user", "text": REPORT}, {"role": "assistant", "text": "收到了。"}]
    thread = api.post("/api/v1/threads/import", {"title": "旧的聊天", "messages": messages}).json()["id"]
    provider.say("好的。")
    say("给我讲个故事吧", thread=thread)
    assert "给我讲个故事吧" in sent(provider)
    assert "赵示例" not in sent(provider)
