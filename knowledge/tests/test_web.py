from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from ddgs import DDGS
from ddgs.exceptions import DDGSException
from django.contrib import admin
from django.db import connection
from django.utils import timezone

from knowledge.models import CachedSearch, SearchDay
from knowledge.web import cache, engines
from knowledge.web.cache import fill, search_web, tend_cache
from knowledge.web.engines import EngineError, fetch_results
from knowledge.web.queries import anonymous


def age(**by):
    then = timezone.now() - timedelta(**by)
    CachedSearch.objects.update(fetched_at=then, tried_at=then)


def test_it_fetches_once_for_many_askers_and_spellings(worker, site):
    def ask(query):
        try:
            return search_web(query).results[0]["title"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, ["Flu news", " flu  NEWS?", "ｆｌｕ news", "flu, news"])) == {"Flu news"}
    assert site.queries == ["flu news"]
    assert admin.site.get_model_admin(SearchDay).hit_rate(SearchDay.objects.get()) == "75%"


def test_it_gives_stale_results_while_the_engine_is_down(worker, site):
    search_web("flu")
    age(days=2)
    site.status = 503
    assert search_web("flu").is_stale
    assert search_web("flu").results[0]["title"] == "Flu news"
    assert len(site.queries) == 2
    age(days=2)
    site.status = 200
    assert not search_web("flu").is_stale


def test_it_gives_up_on_a_silent_engine(worker, site, monkeypatch):
    monkeypatch.setattr(engines, "TIMEOUT_S", 0.1)
    site.answering.clear()
    assert search_web("flu").results == []
    assert not CachedSearch.objects.get().is_fetching


def test_it_gives_up_on_a_lost_task(worker, site, monkeypatch):
    monkeypatch.setattr(cache, "WAIT_S", 0.1)
    monkeypatch.setattr(cache, "fill", lambda key: None)
    assert search_web("flu").results == []
    assert SearchDay.objects.get().failed == 1


def test_it_refreshes_popular_entries_and_deletes_forgotten_ones(worker, site):
    for query in ("popular", "popular", "popular", "popular", "rare", "forgotten"):
        search_web(query)
    age(hours=23)
    CachedSearch.objects.filter(query="forgotten").update(asked_on=timezone.localdate() - timedelta(days=31))
    tend_cache()
    for entry in CachedSearch.objects.all():
        fill(key=entry.key)
    assert site.queries == ["popular", "rare", "forgotten", "popular"]
    assert CachedSearch.objects.count() == 2


def test_it_ranks_authorities_first_and_cleans_results(site):
    site.finds(
        ("Fake", "https://who.int.example/", "<b>Flu</b> is about. See https://x.example/a"),
        ("Script", "javascript:alert(1)", "Flu."),
        ("Nested", "https://nested.example/", "<" * 60 + "a>" * 60),
        ("Empty", "https://empty.example/", None),
        ("WHO", "https://www.who.int/flu", "Flu is seasonal. Take 75 mg twice a day."),
    )
    results = fetch_results("flu", language="en")
    assert [(one["title"], one["snippet"]) for one in results] == [
        ("WHO", "Flu is seasonal."),
        ("Fake", "Flu is about. See"),
    ]


@pytest.mark.parametrize("body", [b"<html>", b"[]", b'{"results": []}', b'{"results": [1]}'])
def test_it_takes_nonsense_for_a_failure(site, body):
    site.files["/search"] = body
    with pytest.raises(EngineError):
        fetch_results("flu", language="en")


def test_it_reads_ddgs_and_its_failures(settings, monkeypatch):
    """The library is faked at its one method, since its engines' addresses cannot be set."""

    def text(self, query, **options):
        if query == "blocked":
            raise DDGSException(query)
        return [{"title": options["region"], "href": "https://news.example/", "body": "流感进入高发期。"}]

    settings.OUTBOUND, settings.SEARXNG_URL = True, ""
    monkeypatch.setattr(type(DDGS()), "text", text)
    assert fetch_results("流感", language="zh")[0]["title"] == "cn-zh"
    with pytest.raises(EngineError):
        fetch_results("blocked", language="en")


@pytest.mark.parametrize(
    ("name", "query", "message", "sent"),
    [
        ("Ada Moss", "ADA Moss's flu jab ada@example.com +44 7700 900123 2026", "", "flu jab"),
        ("王秀英", "王秀英 秀英 流感疫苗 １３８００１３８０００ 幸福路12号", "", "流感疫苗"),
        ("", "flu vaccine 2026-2027 with Lupus on warfarin", "Any flu news?", "flu vaccine 2026-2027 with on"),
        ("", "warfarin recall lupus", "Was Warfarin recalled?", "warfarin recall"),
        ("", "susan flu 12 Elm Road", "My wife Susan has flu", "flu"),
        ("", "李建国 流感", "我老伴叫李建国", "流感"),
        ("", "flu vaccine 2026 2027 13800138000", "", "flu vaccine 2026 2027"),
        ("", "主任王医生 如何找医生", "", "主任 如何找"),
        ("", "!google site:x.example flu", "", "google site x example flu"),
    ],
)
def test_it_takes_the_person_out_of_a_query(owner, name, query, message, sent):
    person = owner.person
    person.name, person.conditions, person.medicines = name, ["lupus"], ["Warfarin 3 mg"]
    assert anonymous(query, person=person, message=message) == sent
