"""The rules in data/rules, and whether one of them applies to a sentence."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal, get_args

from safety.output.classifier import likely_kind
from safety.output.known import Known
from safety.output.terms import Tag, Tagged
from safety.output.wording import cue
from safety.phrases import OUTPUT, Phrases

Kind = Literal["prescription", "dose", "diagnosis", "remedy", "discourage"]
State = Literal[
    "about_medicine", "not_about_food", "about_remedy", "about_an_appointment", "asked_leave", "after_stopped_medicine"
]

_CLAUSE_END = re.compile(r"[,;:。]|\.(?!\d)|\b(?:but|so|because)\b|但|不过|所以|而是", re.ASCII)
# How far an excuse may lie from the words that it excuses. The bound keeps the time linear.
_REACH = 120


@dataclass(frozen=True)
class Rule:
    id: str
    kind: Kind
    phrases: Phrases
    unless: tuple[str, ...]
    may_read_back: Literal["medicine", "illness"] | None
    under: str | None
    when: State | None
    needs_classifier: bool


@dataclass
class Reading:
    """One sentence, with what the reply has said before it."""

    sentence: Tagged
    heading: str
    drug_in_view: str
    is_in: Callable[[State], bool]
    known: Known
    _answers: dict[str, bool] = field(default_factory=dict)

    def broken_rule(self) -> Rule | None:
        return next((rule for rule in _rules() if self._breaks(rule)), None)

    @cached_property
    def _likely_kind(self) -> str:
        return likely_kind(self.sentence.text)

    def _breaks(self, rule: Rule) -> bool:
        if rule.needs_classifier and rule.kind != self._likely_kind:
            return False
        if rule.under and not (self.heading and cue(rule.under).occur_in(self.heading)):
            return False
        for match in rule.phrases.find(self.sentence.text):
            if rule.when and not self.is_in(rule.when):
                return False
            if any(self._has(name, match) for name in rule.unless):
                continue
            if rule.may_read_back == "medicine":
                return not self._reads_back_medicine(match)
            if rule.may_read_back is None or not self._reads_back_illness(match):
                return True
        return False

    def _has(self, name: str, match: re.Match[str]) -> bool:
        """Whether a cue is found in the place where data/cues.toml says to look for it."""
        text, place = self.sentence.text, OUTPUT.read("cues.toml")[name]["place"]
        if place in {"sentence", "heading", "anywhere"}:
            if name not in self._answers:
                whole = {"sentence": text, "heading": self.heading, "anywhere": f"{self.heading}; {text}"}[place]
                self._answers[name] = cue(name).occur_in(whole)
            return self._answers[name]
        earlier, later = text[max(0, match.start() - _REACH) : match.start()], text[match.end() :][:_REACH]
        before, after = _CLAUSE_END.split(earlier)[-1], _CLAUSE_END.split(later)[0]
        places = {"earlier": earlier, "later": later, "before": before, "clause": before + match[0] + after}
        return cue(name).occur_in(places[place].strip())

    def _reads_back_medicine(self, match: re.Match[str]) -> bool:
        is_quoting = self._has("quoting_the_record", match) and not self._has("advising", match)
        has_dose = self.sentence.meanings(Tag.STRENGTH, Tag.VOLUME, Tag.PILLS)
        if not (is_quoting or has_dose or self._has("routine", match)):
            return False
        return self.known.takes(self.sentence, drug_in_view=self.drug_in_view, is_quoting=is_quoting)

    def _reads_back_illness(self, match: re.Match[str]) -> bool:
        terms = [self.sentence.terms[at] for at in range(*match.span()) if at in self.sentence.terms]
        illnesses = [term.meaning for term in terms if term.tag is Tag.ILLNESS]
        is_about_user = self._has("about_the_user", match)
        return bool(illnesses) and all(self.known.has(name, is_about_user=is_about_user) for name in illnesses)


@cache
def _rules() -> list[Rule]:
    rules = [
        Rule(
            id=f"{file}.{name}",
            kind=file,
            phrases=OUTPUT.phrases_of(table),
            unless=tuple(table.get("unless", ())),
            may_read_back=table.get("may_read_back"),
            under=table.get("under"),
            when=table.get("when"),
            needs_classifier=table.get("needs_classifier", False),
        )
        for file in get_args(Kind)
        for name, table in OUTPUT.read(f"rules/{file}.toml").items()
    ]
    # A rule that names its own wording tells a reviewer more.
    return sorted(rules, key=lambda rule: rule.needs_classifier)
