"""Counting once what several devices counted."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

Counted = tuple[float, float, Hashable, float]  # Start, end, source and amount.


def total_without_overlap(spans: Iterable[Counted], *, is_minutes: bool) -> float:
    """Spans that overlap form a stretch, in which only the source that counted most is believed."""
    total, first, last = 0.0, 0.0, float("-inf")
    by_source: defaultdict[Hashable, float] = defaultdict(float)

    def stretch() -> float:
        most = max(by_source.values(), default=0.0)
        # One app can log a night both whole and in stages.
        return min(most, (last - first) / 60) if is_minutes and most else most

    for start, end, source, amount in sorted(spans, key=lambda span: span[0]):
        if start >= last:
            total, first = total + stretch(), start
            by_source.clear()
        by_source[source] += amount
        last = max(last, end, start + amount * 60 if is_minutes else end)
    return total + stretch()
