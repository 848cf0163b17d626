from datetime import timedelta

import pytest
from django.utils import timezone

from archives.models import Passage
from archives.tests.steps import bring_in, recalled, settle


def pending(api):
    return api.get("/api/v1/recall", {"q": "anything"}).json()["pending"]


def test_it_finds_chinese_words_with_no_embeddings(api):
    bring_in(api, "我最近晚上经常失眠")
    bring_in(api, "今天天气不错")
    assert recalled(api, "失眠", "memory") == recalled(api, "失眠", "message") == ["我最近晚上经常失眠"]


def test_it_finds_an_answer_by_its_question(api):
    bring_in(api, "Hello", "Which pharmacy do you use?", "The one by the station")
    bring_in(api, "Nice weather")
    assert "The one by the station" in recalled(api, "pharmacy")[:2]


def test_it_prefers_the_time_named_and_widens_an_empty_window(api):
    for days_ago, text in ((100, "The dentist was kind"), (9, "The dentist was late"), (1, "The dentist was away")):
        bring_in(api, text, days_ago=days_ago)
    assert recalled(api, "the dentist 100 days ago")[0] == "The dentist was kind"
    assert recalled(api, "the dentist 11 days ago")[0] == "The dentist was late"
    assert recalled(api, "我昨天说了什么") == ["The dentist was away"]


def test_it_finds_by_meaning_across_languages(api, real_embeddings):
    for text in ("孙子下个月要结婚了", "The boiler broke again", "我把老花镜落在公交车上了"):
        bring_in(api, text)
    assert pending(api) == 3
    settle()
    assert pending(api) == 0
    assert recalled(api, "Who is getting married?")[0] == "孙子下个月要结婚了"


def test_it_indexes_again_for_another_model(api, real_embeddings, settings, tmp_path):
    bring_in(api, "The boiler broke again")
    settle()
    (tmp_path / "another").symlink_to(settings.EMBEDDING_MODEL)
    settings.EMBEDDING_MODEL = str(tmp_path / "another")
    assert (pending(api), recalled(api, "boiler")) == (1, ["The boiler broke again"])
    settle()
    assert (pending(api), Passage.objects.get().embedded_by) == (0, "another")


def test_it_leaves_a_long_import_to_the_sweep(api):
    thread = bring_in(api, *(f"Line {number}" for number in range(300)))
    assert pending(api) == 300
    settle()
    assert (pending(api), recalled(api, "299", limit=1)) == (0, ["Line 299"])
    stored = api.get(f"/api/v1/threads/{thread['id']}/messages", {"limit": 300}).json()["results"]
    assert [message["id"] for message in stored] == thread["messages"]


@pytest.mark.parametrize(
    "message",
    [
        {"role": "system", "text": "x"},
        {"role": "user", "text": ""},
        {"role": "user", "text": "x", "at": "soon"},
        {"role": "user", "text": "x", "at": timezone.now() + timedelta(days=30)},
    ],
)
def test_it_stores_none_of_an_import_with_a_bad_message_and_names_it(api, message):
    response = api.post("/api/v1/threads/import", {"messages": [{"role": "user", "text": "fine"}, message]})
    assert (response.status_code, next(iter(response.json()["fields"]))[:11]) == (400, "messages.1.")
    assert api.get("/api/v1/threads").json()["results"] == []


@pytest.mark.parametrize("q", ["'; DROP TABLE x; --", "%", "a & | !", "😀", "the", "in 2999", "字" * 2000])
def test_it_takes_any_query_as_text(api, q):
    bring_in(api, "Hello there")
    assert api.get("/api/v1/recall", {"q": q}).json() == {"results": [], "pending": 0}
