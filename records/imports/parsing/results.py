"""What a parser is told, what it yields, and the two ways in which it stops."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from records.metrics import Metric
from records.units import UnitChoices


@dataclass(frozen=True, kw_only=True)
class Options:
    zone: ZoneInfo
    today: date
    units: UnitChoices = field(default_factory=UnitChoices)
    answers: Mapping[str, str] = field(default_factory=dict)


class Span(NamedTuple):
    """When a device counted something, in seconds since 1970. Sources that overlap are counted once."""

    start: float
    end: float
    source: str


class Measure(NamedTuple):
    """A reading on its way in. A whole blood pressure is one `BP_SYSTOLIC` measure with its `diastolic`."""

    metric: Metric
    value: Decimal  # In the stored unit.
    at: datetime  # Aware.
    diastolic: Decimal | None = None
    context: str = ""
    note: str = ""
    local: datetime | None = None  # What the person's clock said, if `at` is not on that clock.
    span: Span | None = None
    # Equal measures in one upload count once if this is equal too. With None, each of them counts.
    fingerprint: int | None = None


class Reason(StrEnum):
    BAD_DATE = auto()
    BAD_NUMBER = auto()
    BAD_UNIT = auto()
    IMPOSSIBLE = auto()
    FUTURE = auto()
    BEYOND_SENSOR = auto()
    LAB_RESULT = auto()
    OTHER_COLUMN = auto()
    OTHER_KIND = auto()
    NO_READING = auto()
    OTHER_FILE = auto()


class Skip(NamedTuple):
    reason: Reason
    example: str = ""
    line: int | None = None


Found = Iterator[Measure | Skip]


class Refusal(StrEnum):
    EMPTY = auto()
    UNKNOWN = auto()
    DOCUMENT = auto()
    OLD_WORKBOOK = auto()
    DAMAGED = auto()
    OPEN_QUOTE = auto()
    PASSWORD = auto()
    BOMB = auto()
    TOO_LARGE = auto()
    SEVERAL_PATIENTS = auto()


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class Doubt(StrEnum):
    DAY_ORDER = auto()
    YEAR = auto()
    UNIT = auto()
    COLUMNS = auto()
    ENCODING = auto()


class Choice(NamedTuple):
    """The answer comes back in `Options.answers` under `key`, as one of `options`."""

    key: str
    about: str
    options: Sequence[str]
    guess: str = ""


class AmbiguousError(Exception):
    """Only the person can say how the file is meant."""

    def __init__(self, doubt: Doubt, choices: Sequence[Choice], preview: Sequence[Sequence[str]]) -> None:
        self.doubt, self.choices, self.preview = doubt, choices, preview
