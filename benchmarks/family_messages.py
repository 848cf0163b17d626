"""Whose record the readings in a carer's message go to, on the real site with no model.

python -m benchmarks.family_messages [CASES.jsonl] [--show]
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import httpx2

from benchmarks.running import healthy_site, sign_up

_FAMILIES = {
    "en": {"mother": "Mum", "father": "Dad", "daughter": "Lily", "spouse": "Sarah"},
    "zh": {"mother": "妈妈", "father": "爸爸", "daughter": "朵朵", "spouse": "小芳"},
}


def stored_by(api: httpx2.Client, text: str, records: dict[str, dict[str, str]]) -> Counter[str]:
    """In the form of the cases, such as "mother 150". The records are left empty again."""
    turn = api.post("/chat", json={"message": text}).raise_for_status().json()
    stored = Counter(
        f"{whose} {reading['value']:g}"
        for whose, query in records.items()
        for reading in api.get("/readings", params=query).raise_for_status().json()["results"]
        if reading["metric"] != "bp_diastolic"
    )
    for receipt in turn["receipts"]:
        api.post(f"/receipts/{receipt['id']}/undo")
    return stored


def measure(port: int, cases: Path, *, show: bool) -> None:
    for language, family in _FAMILIES.items():
        outcomes = Counter({"right": 0, "asked or left out": 0, "in the wrong record": 0})
        with sign_up(port, language=language) as api:
            records: dict[str, dict[str, str]] = {"me": {}}
            for whose, name in family.items():
                person = api.post("/people", json={"name": name, "relation": whose})
                records[whose] = {"person": person.raise_for_status().json()["id"]}
            for case in map(json.loads, cases.read_text("utf-8").splitlines()):
                if case["language"] != language:
                    continue
                stored, expected = stored_by(api, case["text"], records), Counter(case["stored"])
                outcome = "in the wrong record" if stored - expected else "asked or left out"
                outcomes["right" if stored == expected else outcome] += 1
                if show and stored != expected:
                    print(f"{outcome}: {case['text']} {list(stored)}")
        print(f"{language}, {outcomes.total()} messages:", ", ".join(f"{n} {name}" for name, n in outcomes.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=Path(__file__).parent / "cases/family.jsonl")
    parser.add_argument("--show", action="store_true", help="print the misses, which spoils the cases for measuring")
    parser.add_argument("--port", type=int, default=8330)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data_dir, healthy_site(data_dir, options.port):
        measure(options.port, options.cases, show=options.show)


if __name__ == "__main__":
    main()
