"""The common tests, and which of them a printed name and unit mean."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from records.labs.reading.units import plain, unit_key


@dataclass(frozen=True)
class LabTest:
    key: str
    # These two are by language.
    title: dict[str, str]
    about: dict[str, str]
    names: tuple[str, ...]
    # These three are by `unit_key`. A value times its factor, plus its offset, is in the test's first unit.
    factors: dict[str, float]
    offsets: dict[str, float]
    loincs: dict[str, str]

    def loinc_in(self, unit: str) -> str:
        """LOINC tells a mass from a number of moles, so the code depends on the unit."""
        return self.loincs.get(unit_key(unit), "")


@cache
def catalogue() -> dict[str, LabTest]:
    tables = tomllib.loads((Path(__file__).parent / "data" / "tests.toml").read_text(encoding="utf-8"))
    return {key: _test(key, table) for key, table in tables.items()}


def _test(key: str, table: dict[str, Any]) -> LabTest:
    units, loinc = table.get("units", {"": 1}), table.get("loinc", {})
    loincs = dict.fromkeys(units, loinc) if isinstance(loinc, str) else loinc
    return LabTest(
        key=key,
        title={"en": table["en"][0], "zh": table["zh"][0]},
        about={"en": table["about_en"], "zh": table["about_zh"]},
        names=(*table["en"], *table["zh"], *table.get("short", ())),
        factors={unit_key(unit): factor for unit, factor in units.items()},
        offsets={unit_key(unit): offset for unit, offset in table.get("offsets", {}).items()},
        loincs={unit_key(unit): code for unit, code in loincs.items()},
    )
