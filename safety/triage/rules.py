"""Rules: combinations of signs, and the level that each calls for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from safety.triage.assessment import Assessment, Level
from safety.triage.clauses import Standing
from safety.triage.findings import Finding
from safety.triage.phrases import read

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

    def is_advanced_by(self, new: Sequence[Finding], earlier: Sequence[Finding]) -> bool:
        """Whether the new message completes the rule, or adds a symptom to what was already alarming."""
        if not self.holds_for([*earlier, *new]):
            return False
        return not self.holds_for(earlier) or any(
            finding.standing is Standing.PRESENT
            and finding.kind == "symptom"
            and any(finding.sign in choices for choices in self.needs)
            for finding in new
        )


def matching(new: Sequence[Finding], earlier: Sequence[Finding] = ()) -> Iterator[Assessment]:
    withdrawn = {finding.sign for finding in new if finding.standing is Standing.DENIED}
    earlier = [finding for finding in earlier if finding.sign not in withdrawn]
    for rule in rules():
        if rule.holds_for(new) or (earlier and rule.is_advanced_by(new, earlier)):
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
        for file in (read(f"rules/{name}.toml") for name in _FILES)
        for name, table in file["rules"].items()
    )
