"""The common tests, and which of them a printed name and unit mean."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from records.labs.reading.units import plain, unit_key

# Words that do not change which test is meant.
_ASIDES = re.compile(
    r"^血[清浆](?!铁$)|^全血|测定$|^[sp][-.] ?|(?<=egfr) using creatinine"
    r"|\b(?:serum|plasma|level|calc|calculated|ia|observation|standardi[sz]ed|ckd-epi|ngsp|ifcc|dcct)\b"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_CHINESE_AND_CODE = re.compile(r"([a-z][!-~]*)? ?(.*[一-鿿]) ?([a-z][!-~]*)?")
# With one of these beside it, a name is another test: "Glucose (urine)", "Calcium (ionised)".
_OTHER_TEST = re.compile(
    r"urin|csf|fluid|ioni[sz]ed|free|post|\d ?h|random|ratio|/|\bsd\b|mb|尿|餐后|小时|游离|随机|比值"
)


@dataclass(frozen=True)
class LabTest:
    key: str
    # These two are by language.
    title: dict[str, str]
    about: dict[str, str]
    names: tuple[str, ...]
    abbreviations: tuple[str, ...]
    # These three are by `unit_key`. A value times its factor, plus its offset, is in the test's first unit.
    factors: dict[str, float]
    offsets: dict[str, float]
    loincs: dict[str, str]

    def loinc_in(self, unit: str) -> str:
        """LOINC tells a mass from a number of moles, so the code depends on the unit."""
        return self.loincs.get(unit_key(unit), "")

    def convert(self, number: float, *, unit: str, to: str) -> float:
        given, wanted = unit_key(unit), unit_key(to)
        standard = number * self.factors[given] + self.offsets.get(given, 0)
        return (standard - self.offsets.get(wanted, 0)) / self.factors[wanted]


@cache
def catalogue() -> dict[str, LabTest]:
    tables = tomllib.loads((Path(__file__).parent / "data" / "tests.toml").read_text(encoding="utf-8"))
    return {key: _test(key, table) for key, table in tables.items()}


def match_test(name: str, unit: str) -> LabTest | None:
    """The unit must fit too: it tells a count of neutrophils from their share, and blood from urine."""
    return next((test for test in _named(name.removesuffix(f"({unit})")) if unit_key(unit) in test.factors), None)


def is_known_name(name: str) -> bool:
    return bool(_named(name))


def name_key(name: str) -> str:
    """The same for "Cholesterol, Total" and "serum total cholesterol"."""
    text = _ASIDES.sub(" ", plain(name).lower().strip()).replace("haem", "hem")
    words = re.findall(r"[^\W_]+", text)
    return " ".join(sorted(words)) if text.isascii() else "".join(words)


def _named(name: str) -> list[LabTest]:
    """By the whole name, or else by what is left without an abbreviation, which alone would say too little."""
    text = plain(name).lower().strip()
    if whole := _by_name().get(name_key(text)):
        return whole
    bare, asides = _BRACKETS.sub(" ", text).strip(), _BRACKETS.findall(text)
    splits = [(bare, "")]
    if parts := _CHINESE_AND_CODE.fullmatch(bare):
        splits += [
            (parts[2], f"{parts[1] or ''} {parts[3] or ''}"),
            (bare.partition(" ")[2], ""),
            (bare.rpartition(" ")[0], ""),
        ]
    for main, code in splits:
        others = [aside for aside in (*asides, code) if name_key(aside) not in _by_name()]
        if (tests := _by_name().get(name_key(main))) and not any(map(_OTHER_TEST.search, others)):
            return tests
    # In "ALT Alanine aminotransferase" both halves must agree.
    words = bare.split()
    halves = [(" ".join(words[:at]), " ".join(words[at:])) for at in (1, len(words) - 1)]
    return [
        test
        for first, second in halves
        for test in _by_name().get(name_key(first), [])
        if test in _by_name().get(name_key(second), [])
    ]


@cache
def _by_name() -> dict[str, list[LabTest]]:
    tests = defaultdict(list)
    for test in catalogue().values():
        for key in {name_key(name) for name in (*test.names, *test.abbreviations)}:
            tests[key].append(test)
    return dict(tests)


def _test(key: str, table: dict[str, Any]) -> LabTest:
    units, loinc = table.get("units", {"": 1}), table.get("loinc", {})
    loincs = dict.fromkeys(units, loinc) if isinstance(loinc, str) else loinc
    return LabTest(
        key=key,
        title={"en": table["en"][0], "zh": table["zh"][0]},
        about={"en": table["about_en"], "zh": table["about_zh"]},
        names=(*table["en"], *table["zh"]),
        abbreviations=tuple(table.get("short", ())),
        factors={unit_key(unit): factor for unit, factor in units.items()},
        offsets={unit_key(unit): offset for unit, offset in table.get("offsets", {}).items()},
        loincs={unit_key(unit): code for unit, code in loincs.items()},
    )
