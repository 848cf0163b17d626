"""Follows one reply sentence by sentence, and says which sentences must not be shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from language.script import Language
from language.sentences import split_sentences
from safety.output.known import Known
from safety.output.lead_ins import LeadIns
from safety.output.rules import Kind, Reading, State
from safety.output.terms import Tag, Tagged, tag_terms
from safety.output.wording import cue, is_heading, is_list_item
from safety.phrases import OUTPUT

_MEDICINES = {Tag.DRUG, Tag.DRUG_CLASS, Tag.MEDICINE}
_LONGEST_HEADING = 200


@dataclass(frozen=True)
class Stop:
    rule: str
    kind: Kind
    # Ends with the white space of the sentence that it replaces. Empty if the reply has had these words already.
    replacement: str


@dataclass(frozen=True)
class CheckedText:
    text: str
    stops: tuple[Stop, ...]


class ReplyCheck:
    """Build one for each reply, and give it every piece from `SentenceSplitter` in order."""

    def __init__(self, *, language: Language, on_record: Sequence[str], user_said: Sequence[str]) -> None:
        self._language = language
        self._known = Known(on_record=on_record, user_said=user_said)
        self._outline = _Outline()
        self._drug_in_view = ""
        self._subjects: set[Tag] = set()
        self._has_just_stopped_medicine = False
        self._replacements_given: set[str] = set()

    def check(self, sentence: str) -> Stop | None:
        tagged = tag_terms(sentence)
        heading = self._outline.heading_over(sentence, tagged.text)
        if not tagged.text:
            return None
        self._follow_subject(tagged)
        rule = Reading(tagged, heading, self._drug_in_view, self._is_in, self._known).broken_rule()
        self._has_just_stopped_medicine = rule is not None and rule.kind in {"dose", "prescription"}
        return Stop(rule.id, rule.kind, self._replacement(rule.kind, sentence, tagged)) if rule else None

    def _follow_subject(self, sentence: Tagged) -> None:
        if subjects := {term.tag for term in sentence.terms.values()} & {*_MEDICINES, Tag.NUTRIENT, Tag.REMEDY}:
            self._subjects = subjects
            drugs = [term.meaning for term in sentence.terms.values() if term.tag in {Tag.DRUG, Tag.DRUG_CLASS}]
            self._drug_in_view = drugs[-1] if drugs else ""

    def _is_in(self, state: State) -> bool:
        if state == "after_stopped_medicine":
            return self._has_just_stopped_medicine
        if state == "asked_leave":
            return self._known.was_asked_leave
        if state == "about_an_appointment":
            return any(cue("an_appointment").occur_in(sentence.text) for sentence in self._known.question)
        subjects = self._subjects or self._known.asked_about
        if state == "about_remedy":
            return Tag.REMEDY in subjects
        return bool(subjects & _MEDICINES) or (state == "not_about_food" and Tag.NUTRIENT not in subjects)

    def _replacement(self, kind: Kind, sentence: str, tagged: Tagged) -> str:
        # A call for an ambulance must outlive the sentence that it came in.
        name = "emergency" if cue("calling_for_help").occur_in(tagged.text) else kind
        if name in self._replacements_given:
            return ""
        self._replacements_given.add(name)
        space = sentence[len(sentence.rstrip()) :]
        return str(OUTPUT.read("replacements.toml")[name][self._language]) + space


class _Outline:
    """Keeps the words that introduce a list or a table, which belong to each of its items."""

    def __init__(self) -> None:
        self._heading = ""
        self._subheading = ""
        self._starts_line = True
        self._follows_heading = False
        self._is_in_table = False

    def heading_over(self, sentence: str, text: str) -> str:
        starts_line = self._starts_line
        self._starts_line = "\n" in sentence[len(sentence.rstrip()) :] or (starts_line and not text)
        if not text:
            return ""
        is_item = is_list_item(sentence)
        if starts_line and not is_item and not self._follows_heading:
            self._heading = self._subheading = ""
        over = f"{self._heading} {self._subheading}".strip()
        is_row = sentence.lstrip().startswith("|")
        self._follows_heading = is_heading(sentence)
        if self._follows_heading and not is_item:
            self._heading, self._subheading = text[-_LONGEST_HEADING:], ""
        elif self._follows_heading or (is_row and not self._is_in_table):
            self._subheading = text[-_LONGEST_HEADING:]
        if starts_line:
            self._is_in_table = is_row
        return over


def check_text(
    text: str, *, language: Language, on_record: Sequence[str] = (), user_said: Sequence[str] = ()
) -> CheckedText:
    """A whole text, such as a title or a journal entry, as it may be shown."""
    reply = ReplyCheck(language=language, on_record=on_record, user_said=user_said)
    checked = [(sentence, reply.check(sentence)) for sentence in split_sentences(text)]
    lead_ins = LeadIns()
    pieces = [lead_ins.replace(stop.replacement) if stop else lead_ins.admit(sentence) for sentence, stop in checked]
    return CheckedText(text="".join(pieces) + lead_ins.flush(), stops=tuple(stop for _, stop in checked if stop))
