"""What each column of a table holds, by its heading and by the vendors' layouts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from language.script import fold
from language.vocabulary import split_words
from records.imports.parsing.amounts import is_unit_of, unit_named
from records.imports.parsing.vocabulary import heading_words, load, squash, word_list
from records.metrics import Metric
from records.subjects import PRESSURE, metrics_of
from records.units import units_for

MEASURES = (PRESSURE, *map(str, Metric))

_BRACKETS = re.compile(r"[(\[【]([^()]*)[)\]】]")
_VENDOR_PREFIX = re.compile(r"^com.samsung.s?health.(?:heart.rate|blood.pressure|oxygen.saturation|\w+)[. ](?=\w)")


@dataclass(frozen=True)
class Column:
    heading: str = ""
    name: str = ""  # The heading without its unit, squashed.
    meaning: str = ""  # A role or a measure. Nothing, for a column that is not read.
    unit: str | None = None
    remark: str = ""  # What stood in brackets and was not understood.
    context: str = ""
    hour: int | None = None

    @property
    def metric(self) -> Metric | None:
        return metrics_of(self.meaning)[0] if self.meaning in MEASURES else None


@dataclass(frozen=True)
class Layout:
    """See data/layouts.toml."""

    has: frozenset[str] = frozenset()
    named: str = ""
    ignore: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    strict: bool = False
    only: Mapping[str, str] = field(default_factory=dict)
    utc: bool = False
    day_order: str = ""

    def apply(self, column: Column) -> Column:
        if column.name not in self.columns:
            return replace(column, meaning="") if self.strict and column.metric else column
        meaning, _, unit = self.columns[column.name].partition(" ")
        return replace(column, meaning=meaning, unit=column.unit or unit or None)


def layout_for(columns: Sequence[Column], title: str) -> Layout:
    names = {column.name for column in columns}
    fitting = (one for one in _layouts() if one.has <= names and re.search(one.named, title, re.IGNORECASE))
    return next(fitting, Layout())


@cache
def _layouts() -> list[Layout]:
    return [
        Layout(
            **layout
            | {"has": frozenset(map(squash, split_words(layout.get("has", ""))))}
            | {key: {squash(name): text for name, text in layout.get(key, {}).items()} for key in ("columns", "only")}
        )
        for layout in load("layouts")["layout"]
    ]


@lru_cache(maxsize=2000)
def read_heading(heading: str) -> Column:
    text = _VENDOR_PREFIX.sub("", fold(heading[:120]).strip())
    bare, unit, remarks = _BRACKETS.sub(" ", text).strip(), None, []
    for inside in _BRACKETS.findall(text):
        if named := unit_named(inside):
            unit = named
        else:
            remarks.append(inside)
    column = _understood(Column(heading, squash(bare), unit=unit), remarks)
    if column.meaning:
        return column
    # "Historic Glucose mg/dL", "weight_kg", "体重kg"
    for start in range(1, len(bare)):
        if named := unit_named(re.sub(r"(?<=[a-z])_(?=d?l$)", "/", bare[start:].lstrip("_/,- "))):
            shorter = _understood(Column(heading, squash(bare[:start]), unit=named), remarks)
            if shorter.metric:
                return shorter
    # "Minutes asleep", "Hours of sleep"
    first, _, rest = bare.partition(" ")
    if (named := unit_named(first)) and (shorter := _understood(Column(heading, squash(rest), unit=named), [])).metric:
        return replace(shorter, name=column.name)
    return column


def _understood(column: Column, remarks: list[str]) -> Column:
    if column.name in heading_words("roles"):
        return replace(column, meaning=heading_words("roles")[column.name])
    if column.name in word_list("others") or any(squash(remark) in word_list("summaries") for remark in remarks):
        return column
    for words in (column.name + squash("".join(remarks)), column.name):
        if found := _match(words, column):
            if found.metric and found.unit and not is_unit_of(found.unit, found.metric):
                return column
            is_in_doubt = words == column.name and found.metric and len(units_for(found.metric.unit)) > 1
            return replace(found, remark=" ".join(remarks)) if is_in_doubt else found
    return column


def _match(words: str, column: Column) -> Column | None:
    meanings = heading_words("roles") | heading_words("measures")
    # "Blood pressure systolic" is systolic, and "sleep time" is sleep: the narrowest name wins.
    names = sorted(
        (name for name in meanings if name in words),
        key=lambda name: (meanings[name] not in MEASURES, meanings[name] in (PRESSURE, "time", "value"), -len(name)),
    )
    for name in (*names, ""):
        before, _, after = words.partition(name) if name else (words, "", "")
        if (first := _qualifiers(before)) is not None and (second := _qualifiers(after)) is not None:
            context = next(filter(None, map(heading_words("contexts").get, first + second)), "")
            hour = next(filter(None, map(heading_words("hours").get, first + second)), None)
            return replace(column, meaning=meanings.get(name, ""), context=context, hour=int(hour) if hour else None)
    return None


def _qualifiers(text: str) -> list[str] | None:
    """The text as a run of words that qualify a name, if it is one."""
    words = _qualifier_pattern().findall(text)
    return words if "".join(words) == text else None


@cache
def _qualifier_pattern() -> re.Pattern[str]:
    hours = (word for word in heading_words("hours") if word not in ("m", "e"))
    words = {*word_list("fillers"), *heading_words("contexts"), *hours}
    return re.compile("|".join(sorted(words, key=len, reverse=True)))
