"""How well and how quickly the library answers lay questions: `python -m benchmarks.library [--tuning]`.

It searches in this process, in the data folder that HEALTHMATE_DATA_DIR names, and loads the topics there first.
"""

import argparse
import hashlib
import json
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command

from benchmarks.running import CHECKOUT
from healthmate_site.embedded.servers import embedded_servers
from healthmate_site.management.schema import migrate_if_needed

_TOP = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--topics", type=Path, default=CHECKOUT.parent / "shared/data/knowledge/medlineplus_topics.jsonl"
    )
    parser.add_argument("--tuning", action="store_true", help="use the tuning questions, and list the misses")
    options = parser.parse_args()
    if "HEALTHMATE_DATA_DIR" not in os.environ:
        parser.error("Set HEALTHMATE_DATA_DIR to a scratch folder.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
    path = Path(__file__).parent / "cases" / ("library_tuning.jsonl" if options.tuning else "library.jsonl")
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    with embedded_servers():
        django.setup()
        migrate_if_needed()
        call_command("library", "load", str(options.topics))
        for language in ("en", "zh"):
            _report_library([case for case in cases if case["language"] == language], list_misses=options.tuning)
        _report_cached_search()


def _report_library(cases: list[dict[str, Any]], *, list_misses: bool) -> None:
    """Only a MedlinePlus topic counts as right, though a card may answer as well."""
    from knowledge.library.search import search_library

    search_library("头痛 headache", limit=_TOP)
    right, silent, times = list[bool](), list[bool](), []
    for case in cases:
        hits, spent = _timed(partial(search_library, case["question"], limit=_TOP))
        titles = [hit.topic.title for hit in hits if hit.topic.url]
        is_right = any(title in case["topics"] for title in titles) if case["topics"] else not hits
        (right if case["topics"] else silent).append(is_right)
        times += [spent] if case["topics"] else []
        if list_misses and not is_right:
            print(f"  {case['question']} {case['topics']}: {[(hit.topic.title, round(hit.score, 2)) for hit in hits]}")
    print(
        f"{cases[0]['language']}: right topic in the top {_TOP} for {sum(right)} of {len(right)}; "
        f"no source for {sum(silent)} of {len(silent)} off topic; {_summary(times)}"
    )


def _report_cached_search() -> None:
    from django.utils import timezone

    from knowledge.models import CachedSearch
    from knowledge.web.cache import search_web

    query, results = "flu season", [{"title": "Flu", "url": "https://example.org/", "snippet": "word " * 80}] * 5
    fields = {"query": query, "results": results, "fetched_at": timezone.now()}
    CachedSearch.objects.update_or_create(key=hashlib.sha256(query.encode()).hexdigest(), defaults=fields)
    print(f"A cached web search: {_summary([_timed(partial(search_web, query))[1] for _ in range(100)])}")


def _timed(work: Callable[[], Any]) -> tuple[Any, tuple[float, float]]:
    began, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, (1000 * (time.perf_counter() - began), 1000 * (time.process_time() - cpu))


def _summary(times: list[tuple[float, float]]) -> str:
    wall, cpu = zip(*times, strict=True)
    return (
        f"median {statistics.median(wall):.1f} ms, p95 {statistics.quantiles(wall, n=20)[-1]:.1f} ms "
        f"(median CPU outside Postgres {statistics.median(cpu):.1f} ms, load {os.getloadavg()[0]:.0f})"
    )


if __name__ == "__main__":
    main()
