"""How well and how quickly `GET /recall` finds what was said: `python -m benchmarks.recall [accuracy] [speed]`."""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.running import CHECKOUT, healthy_site, sign_up
from language.script import HAN

_TOP = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["accuracy", "speed"])
    parser.add_argument("--locomo", type=Path, default=CHECKOUT.parent / "shared/data/benchmarks/locomo.json")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--port", type=int, default=8170)
    options = parser.parse_args()
    conversations = json.loads(options.locomo.read_text())
    with tempfile.TemporaryDirectory() as folder, healthy_site(folder, options.port):
        if "accuracy" in options.parts:
            for number, conversation in enumerate(conversations, start=1):
                with sign_up(options.port) as api:
                    shares = list(_evidence_found(api, conversation))
                print(f"LoCoMo {number}: recall at 10 is {statistics.fmean(shares):.3f} ({len(shares)} questions)")
            with sign_up(options.port, language="zh") as api:
                _report_own_cases(api)
        for size in options.sizes if "speed" in options.parts else ():
            with sign_up(options.port) as api:
                _report_speed(api, conversations, size)


def _evidence_found(api: httpx2.Client, conversation: dict[str, Any]) -> Iterator[float]:
    """Memories and archives take up places among the ten, and never count as evidence."""
    ids: dict[str, str] = {}
    for thread in conversation["threads"]:
        ids |= dict(zip((message["id"] for message in thread), _import(api, thread), strict=True))
    _wait_for_index(api)
    for question in conversation["questions"]:
        found = _recall(api, question["text"])
        yield statistics.fmean(ids.get(evidence, "") in found for evidence in question["evidence"])


def _report_own_cases(api: httpx2.Client) -> None:
    """Each message is hidden among everyday health talk in both languages."""
    cases = _lines(CHECKOUT / "benchmarks/cases/recall.jsonl")
    examples = CHECKOUT / "safety/training/examples"
    others = [
        row["text"]
        for name in ("zh/everyday", "en/everyday", "en/mild_symptoms")
        for row in _lines(examples / f"{name}.jsonl")
    ]
    texts = [*others, *(case["said"] for case in cases)]
    random.Random(0).shuffle(texts)
    ids: dict[str, str] = {}
    for start in range(0, len(texts), 5):
        at = (datetime.now(UTC) - timedelta(days=2 + start // 5)).isoformat()
        thread = [{"role": "user", "text": text, "at": at} for text in texts[start : start + 5]]
        ids |= dict(zip(texts[start : start + 5], _import(api, thread), strict=True))
    _wait_for_index(api)
    groups = {
        "Chinese": [(case["same_language"], case["said"]) for case in cases if HAN.search(case["said"])],
        "English": [(case["same_language"], case["said"]) for case in cases if not HAN.search(case["said"])],
        "Across languages": [(case["other_language"], case["said"]) for case in cases],
    }
    for name, pairs in groups.items():
        results = [(ids[said], _recall(api, question)) for question, said in pairs]
        counts = [sum(wanted in found[:top] for wanted, found in results) for top in (3, _TOP)]
        print(
            f"{name}: {counts[0]} of {len(pairs)} in the first 3, {counts[1]} in the first 10 ({len(texts)} messages)"
        )


def _report_speed(api: httpx2.Client, conversations: list[dict[str, Any]], size: int) -> None:
    threads = cycle(thread for conversation in conversations for thread in conversation["threads"])
    messages = list(islice((message for thread in threads for message in thread), size))
    started = time.monotonic()
    for start in range(0, size, 500):
        _import(api, messages[start : start + 500])
    _wait_for_index(api)
    indexed_s, times_ms = time.monotonic() - started, []
    for question in conversations[0]["questions"][:100]:
        started = time.monotonic()
        _recall(api, question["text"])
        times_ms.append((time.monotonic() - started) * 1000)
    median, slow = statistics.median(times_ms), statistics.quantiles(times_ms, n=20)[-1]
    print(f"{size} messages: indexed in {indexed_s:.0f} s; recall takes {median:.0f} ms, and {slow:.0f} ms at p95")


def _import(api: httpx2.Client, messages: Sequence[dict[str, Any]]) -> list[str]:
    return list(api.post("/threads/import", json={"messages": messages}).raise_for_status().json()["messages"])


def _recall(api: httpx2.Client, question: str) -> list[str]:
    answer = api.get("/recall", params={"q": question, "limit": _TOP}).raise_for_status().json()
    return [hit["id"] for hit in answer["results"]]


def _wait_for_index(api: httpx2.Client) -> None:
    while api.get("/recall", params={"q": "today"}).raise_for_status().json()["pending"]:
        time.sleep(1)


def _lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


if __name__ == "__main__":
    main()
