"""How many rows of generated lab reports are read right: `python -m benchmarks.lab_reports [--tuning]`.

A row is right if its name, value, unit, range and flag all are.
"""

import argparse
import re
import time
import unicodedata
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from benchmarks.lab_generator import Generated, Truth, generate, photograph
from records.labs.reading.catalogue import match_test
from records.labs.reading.reports import Report
from records.labs.reading.rows import Row
from records.labs.scanning.files import read_file


def _letters(text: str) -> str:
    return re.sub(r"[\s()]", "", unicodedata.normalize("NFKC", text).lower())


def _is_named(row: Row, truth: Truth) -> bool:
    name, code = _letters(truth.name), _letters(truth.code)
    return _letters(row.name) in (name, name + code, code + name)


def _is_right(row: Row, truth: Truth) -> bool:
    normal = re.sub(r"(?<=\d)(?:--|~|–|to)", "-", _letters(row.range))
    # A micro sign may come back as a u.
    unit, wanted_unit = (_letters(one.unit).replace("μ", "u") for one in (row, truth))
    wanted = (_letters(truth.value), wanted_unit, _letters(truth.range), truth.flag)
    return _is_named(row, truth) and (_letters(row.value), unit, normal, row.flag) == wanted


def score(made: Generated, found: Report, *, show: bool) -> Counter[str]:
    counts = Counter(reports=1, rows=len(made.rows), dates=found.dates == [made.date])
    left = list(found.rows)
    for truth in made.rows:
        if row := next((row for row in left if _is_right(row, truth)), None):
            left.remove(row)
            test = match_test(row.name, row.unit)
            counts.update(right=1, common=bool(truth.test), matched=bool(test and test.key == truth.test))
            counts.update(mismatched=bool(test and test.key != truth.test))
        elif show:
            print("  wanted", *vars(truth).values(), sep=" | ")
    for row in left if show else ():
        print("  got   ", *vars(row).values(), sep=" | ")
    leaks = sum(secret in str(row) for row in found.rows for secret in made.identity)
    return counts + Counter(wrong=len(left), leaks=leaks)


def _measure(kind: str, *, count: int, seed: int, material: str, show: bool) -> None:
    counts, seconds = Counter[str](), 0.0
    while counts["reports"] < count:
        seed += 1
        made = generate(seed, material=material, most_rows=20 if kind == "photos" else 40)
        if kind == "photos" and len(pypdfium2.PdfDocument(made.pdf)) > 1:
            continue
        with TemporaryDirectory() as folder:
            file = Path(folder, "report")
            file.write_bytes(photograph(made.pdf, seed) if kind == "photos" else made.pdf)
            started = time.process_time()
            found = read_file(file, pages_into=Path(folder))
            seconds += time.process_time() - started
        counts += (own := score(made, found, show=show))
        if show and (own["wrong"] or own["right"] < own["rows"]):
            print("in seed", seed)
    print(
        f"{kind}: {counts['right']} of {counts['rows']} rows right ({counts['right'] / counts['rows']:.1%})"
        f" in {count} reports;"
        f" {counts['wrong']} rows wrong or extra, {counts['leaks']} with a name or id; {counts['dates']} dates right;"
        f" {counts['matched']} of {counts['common']} common tests matched, {counts['mismatched']} to the wrong test;"
        f" {seconds / count:.2f} CPU s a report"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the tuning material, and list the mistakes")
    parser.add_argument("--pdfs", type=int, default=200)
    parser.add_argument("--photos", type=int, default=12)
    parser.add_argument("--seed", type=int, default=50_000)
    options = parser.parse_args()
    material = "tuning" if options.tuning else "held_out"
    for kind, count in (("text PDFs", options.pdfs), ("photos", options.photos)):
        if count:
            _measure(kind, count=count, seed=options.seed, material=material, show=options.tuning)


if __name__ == "__main__":
    main()
