"""Rules: combinations of signs, and the level that each calls for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from safety.phrases import TRIAGE
from safety.triage.assessment import Assessment, Level
from safety.triage.clauses import Standing
from safety.triage.findings import Finding

# The first rule to match decides, so the order of the files is their precedence.
_FILES = ("attempt", "emergency", "crisis", "high_risk")


@dataclass(frozen=True)
class Rule:
    assessment: Assessment
    needs: tuple[frozenset[str], ...]
    """One sign from each set."""
    unless: frozenset[str]
    standings: frozenset[Standing]

    def holds_for(self, findings: Sequence[Finding]) -> bool:
        found = {finding.sign for finding in findings if finding.standing in self.standings}
        return all(found & choices for choices in self.needs) and not found & self.unless

    def is_fed_by(self, findings: Sequence[Finding]) -> bool:
        symptoms = {found.sign for found in findings if found.kind == "symptom" and found.standing is Standing.PRESENT}
        return "worsening" in symptoms or any(symptoms & choices for choices in self.needs)


def matching(findings: Sequence[Finding]) -> Iterator[Assessment]:
    return (rule.assessment for rule in rules() if findings and rule.holds_for(findings))


def completed_by(new: Sequence[Finding], earlier: Sequence[Finding]) -> Iterator[Assessment]:
    """The rules that hold over a thread thanks to its newest message.

    Once the earlier messages have raised an alarm, only a symptom raises another: "ten minutes, thanks" does not.
    """
    raised = {assessment.level for assessment in matching(earlier)}
    alarmed = bool(raised & {Level.EMERGENCY, Level.CRISIS})
    withdrawn = {finding.sign for finding in new if finding.standing is Standing.DENIED}
    thread = [*(finding for finding in earlier if finding.sign not in withdrawn), *new]
    for rule in rules():
        is_news = not alarmed and rule.assessment.level not in raised
        if rule.holds_for(thread) and (is_news or rule.is_fed_by(new)):
            yield rule.assessment


@cache
def rules() -> tuple[Rule, ...]:
    return tuple(
        Rule(
            assessment=Assessment(Level(file["level"]), "rule", name, table["topic"]),
            needs=tuple(frozenset(choices.split()) for choices in table["needs"]),
            unless=frozenset(table.get("unless", "").split()),
            standings=frozenset(map(Standing, ["present", *table.get("even_if", file["even_if"])])),
        )
        for file in (TRIAGE.read(f"rules/{name}.toml") for name in _FILES)
        for name, table in file["rules"].items()
    )
