"""How many rows are read right in reports written apart from the generator: `python -m benchmarks.lab_layouts`."""

import tomllib
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from reportlab.pdfgen.canvas import Canvas

from benchmarks.lab_generator import CHINESE_FONT, Generated, Truth
from benchmarks.lab_reports import score
from records.labs.reading.reports import Report, read_text
from records.labs.scanning.files import read_file

_CASES = Path(__file__).parent / "cases" / "lab_layouts.toml"


def _read_as_pdf(text: str, columns: list[int]) -> Report:
    with TemporaryDirectory() as folder:
        canvas = Canvas(str(file := Path(folder, "report.pdf")))
        canvas.setFont("Helvetica" if text.isascii() else CHINESE_FONT, 9)
        for number, line in enumerate(text.splitlines()):
            for left, cell in zip(columns, line.split("|"), strict=False):
                canvas.drawString(left, 800 - 16 * number, cell)
        canvas.save()
        return read_file(file, pages_into=Path(folder))


def _truth(row: str) -> Truth:
    name, value, unit, normal, flag = row.split("|")
    name, _, code = name.partition(" + ")
    return Truth(name, code, value, unit, normal, flag, "")


def main() -> None:
    counts = Counter[str]()
    for name, case in tomllib.loads(_CASES.read_text("utf-8")).items():
        print(name)
        found = _read_as_pdf(case["text"], case["columns"]) if "columns" in case else read_text(case["text"])
        rows = [_truth(row) for row in case["rows"].splitlines()]
        counts += score(Generated(b"", rows, case["date"], case["private"]), found, show=True)
        if found.dates != [case["date"]]:
            print("  dated ", *found.dates)
    print(
        f"{counts['right']} of {counts['rows']} rows right in {counts['reports']} reports;"
        f" {counts['wrong']} rows wrong or extra, {counts['leaks']} with a name or id; {counts['dates']} dates right"
    )


if __name__ == "__main__":
    main()
