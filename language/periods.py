"""Stretches of days."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Period:
    """The days from `first` to `last`, both included. No `first` means since records began."""

    first: date | None
    last: date
