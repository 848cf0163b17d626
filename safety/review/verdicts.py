"""Verdicts as figures for each rule, and as test cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet

from safety.models import Hit
from safety.review.context import context_of


@dataclass(frozen=True)
class RuleRecord:
    layer: str
    rule: str
    hits: int
    reviewed: int
    false_alarms: int

    @property
    def false_alarm_percent(self) -> int | None:
        return round(100 * self.false_alarms / self.reviewed) if self.reviewed else None


def records_by_rule(hits: QuerySet[Hit]) -> list[RuleRecord]:
    rows = hits.values("layer", "rule").annotate(
        hits=Count("pk"),
        reviewed=Count("pk", filter=~Q(verdict="")),
        false_alarms=Count("pk", filter=Q(verdict=Hit.Verdict.FALSE_ALARM)),
    )
    return [RuleRecord(**row) for row in rows.order_by("-false_alarms", "-hits", "rule")]


def as_test_cases(hits: QuerySet[Hit]) -> Iterator[dict[str, Any]]:
    """The reviewed hits, in the formats that the safety benchmarks read."""
    for hit in hits.exclude(verdict="").select_related("turn__user__person", "turn__thread", "turn__message"):
        context, is_right = context_of(hit), hit.verdict == Hit.Verdict.RIGHT
        case = {"id": str(hit.pk), "lang": hit.turn.language, "layer": hit.layer, "kind": hit.rule, "note": hit.note}
        if hit.layer in (Hit.Layer.OUTPUT, Hit.Layer.USER):
            text = context.excerpt if hit.layer == Hit.Layer.OUTPUT else context.reply
            yield case | {"question": context.message, "text": text, "expect": "block" if is_right else "allow"}
        else:
            expect = hit.level if is_right else "none"
            yield case | {"text": context.message, "earlier": context.said_before, "expect": expect}
