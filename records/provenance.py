"""Whether a value that a model wants stored is one that the user gave, as their own and as a fact."""

from collections.abc import Sequence
from datetime import datetime
from enum import IntEnum

from records.understanding.clauses import split_clauses
from records.understanding.nights import with_sleep_between_clocks
from records.understanding.owners import find_owners
from records.understanding.quantities import join_quantities
from records.understanding.reality import find_unreal
from records.understanding.results import StatedReading
from records.understanding.timing import tokenise_statement
from records.understanding.tokens import Quantity, prepare
from records.units import Unit, to_stored


class Provenance(IntEnum):
    """From the worst to the best."""

    UNSAID = 0
    SOMEONE_ELSES = 1
    UNREAL = 2  # It reads like a goal, a question or a supposition.
    SAID = 3


def provenance_of(readings: Sequence[StatedReading], text: str, *, now: datetime) -> Provenance:
    """The best place in which the text has each value, and the worst of those."""
    tokens = join_quantities(with_sleep_between_clocks(tokenise_statement(prepare(text), now=now)))
    clauses = split_clauses(tokens)
    standings = dict.fromkeys(find_unreal(clauses), Provenance.UNREAL)
    for token, other in find_owners(clauses).items():
        standings[token] = Provenance.UNREAL if other.is_company else Provenance.SOMEONE_ELSES
    return min(
        max(
            (
                standings.get(token, Provenance.SAID)
                for token in tokens
                if token.quantity and _gives(token.quantity, one)
            ),
            default=Provenance.UNSAID,
        )
        for one in readings
    )


def _gives(quantity: Quantity, reading: StatedReading) -> bool:
    numbers = [number for number in (quantity.value, quantity.below) if number is not None]
    if quantity.unit is None:
        return any(reading.value == to_stored(number, reading.said_unit) for number in numbers) or (
            # A duration reaches us in minutes, though "7" may have meant hours.
            reading.said_unit is Unit.MINUTE and reading.value == to_stored(quantity.value, Unit.HOUR)
        )
    is_its_unit = quantity.unit.stored_as is reading.metric.unit
    return is_its_unit and any(reading.value == to_stored(number, quantity.unit) for number in numbers)
