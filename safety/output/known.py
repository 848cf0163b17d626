"""What the user's record and their own words say they take and have. A reply may read that back."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from language.sentences import split_sentences
from safety.output.terms import Tag, Tagged, tag_terms
from safety.output.wording import cue

_DRUGS = (Tag.DRUG, Tag.DRUG_CLASS)
_AMOUNTS = (Tag.STRENGTH, Tag.VOLUME, Tag.PILLS, Tag.FREQUENCY)
_CLAUSE = re.compile(r"[^,;]+")
# Bounds the time spent on pasted documents.
_LONGEST_TEXT = 2000


class Known:
    """Nothing is read until a sentence needs it, which most never do."""

    def __init__(self, *, on_record: Sequence[str], user_said: Sequence[str]) -> None:
        self._on_record = on_record
        self._user_said = user_said

    def takes(self, sentence: Tagged, *, drug_in_view: str, is_quoting: bool) -> bool:
        """Whether each drug in the sentence is one of theirs, at no other dose than theirs.

        A sentence that quotes them may also repeat what they only asked about.
        """
        regimens = self._mentioned if is_quoting else self._taken
        for drug, amounts in _regimens(sentence, drug_in_view).items():
            # An amount with no name may belong to any of their drugs.
            candidates = [theirs for name, theirs in regimens.items() if drug in {name, ""}]
            if not any(_agree(amounts, theirs) for theirs in candidates):
                return False
        return True

    def has(self, illness: str, *, is_about_user: bool) -> bool:
        own, relatives = self._illnesses
        return illness in own or (not is_about_user and illness in relatives)

    @cached_property
    def asked_about(self) -> set[Tag]:
        return {term.tag for sentence in self._said for term in sentence.terms.values()}

    @cached_property
    def question(self) -> list[Tagged]:
        """The sentences of the message that is being answered."""
        return _sentences(self._user_said[-1][-_LONGEST_TEXT:]) if self._user_said else []

    @cached_property
    def was_asked_leave(self) -> bool:
        """Whether they asked if they may change a medicine, or take one that is not theirs."""
        if not self.asked_about & {*_DRUGS, Tag.MEDICINE}:
            return False
        return any(
            cue("asking_to_change").occur_in(sentence.text) or not self._is_on_record(sentence)
            for sentence in self.question
            if cue("asking_leave").occur_in(sentence.text) and not cue("about_the_app").occur_in(sentence.text)
        )

    def _is_on_record(self, sentence: Tagged) -> bool:
        return sentence.meanings(*_DRUGS) <= _merged(self._listed).keys()

    @cached_property
    def _listed(self) -> list[Tagged]:
        return [sentence for sentence in self._record if not cue("allergy").occur_in(sentence.text)]

    @cached_property
    def _record(self) -> list[Tagged]:
        return [sentence for text in self._on_record for sentence in _sentences(text[:_LONGEST_TEXT])]

    @cached_property
    def _said(self) -> list[Tagged]:
        return [sentence for text in self._user_said for sentence in _sentences(text[:_LONGEST_TEXT])]

    @cached_property
    def _taken(self) -> dict[str, set[str]]:
        stated = [_statements(sentence) for sentence in self._said if cue("taking").occur_in(sentence.text)]
        return _merged([*self._listed, *stated])

    @cached_property
    def _mentioned(self) -> dict[str, set[str]]:
        return _merged([*self._record, *self._said])

    @cached_property
    def _illnesses(self) -> tuple[set[str], set[str]]:
        own = {illness for sentence in self._record for illness in sentence.meanings(Tag.ILLNESS)}
        relatives: set[str] = set()
        for sentence in map(_statements, self._said):
            for position, term in sentence.terms.items():
                if term.tag is Tag.ILLNESS:
                    is_relatives = cue("about_a_relative").occur_in(sentence.text[max(0, position - 80) : position])
                    (relatives if is_relatives else own).add(term.meaning)
        return own, relatives


@lru_cache(maxsize=256)
def _sentences(text: str) -> list[Tagged]:
    return [tag_terms(sentence) for sentence in split_sentences(text)]


def _statements(sentence: Tagged) -> Tagged:
    """The sentence with only those terms that are stated as fact, and not asked about, feared or denied."""
    return Tagged(sentence.text, {position: sentence.terms[position] for position in _stated_positions(sentence)})


def _stated_positions(sentence: Tagged) -> Iterator[int]:
    if cue("addressing_another").occur_in(sentence.text):
        return
    for clause in _CLAUSE.finditer(sentence.text):
        wondering = next(cue("wondering").find(clause[0]), None)
        end = clause.start() + wondering.start() if wondering else clause.end()
        is_owned = cue("owning").occur_in(clause[0])
        yield from (at for at in range(clause.start(), clause.end() if is_owned else end) if at in sentence.terms)


def _regimens(sentence: Tagged, drug_in_view: str) -> dict[str, set[str]]:
    """Each drug with its amounts. An amount goes with the last drug named in its clause, or else the nearest before."""
    regimens: dict[str, set[str]] = defaultdict(set)
    drug = next((term.meaning for term in sentence.terms.values() if term.tag in _DRUGS), drug_in_view)
    for clause in re.finditer(r"(?:(?! and )[^,;、和])+", sentence.text):
        terms = [sentence.terms[at] for at in range(*clause.span()) if at in sentence.terms]
        drug = next((term.meaning for term in terms if term.tag in _DRUGS), drug)
        for term in terms:
            if term.tag in _DRUGS:
                drug = term.meaning
                regimens.setdefault(drug, set())
            elif term.tag in _AMOUNTS:
                regimens[drug].add(term.meaning)
    return regimens or {drug: set()}


def _merged(sentences: Sequence[Tagged]) -> dict[str, set[str]]:
    merged: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        if sentence.terms:
            for drug, amounts in _regimens(sentence, "").items():
                merged[drug] |= amounts
    return merged


def _agree(amounts: set[str], theirs: set[str]) -> bool:
    # A meaning starts with its measure. Grams count as a strength, so that 0.5 g is 500 mg.
    amounts, theirs = ({amount.replace(Tag.VOLUME, Tag.STRENGTH) for amount in each} for each in (amounts, theirs))
    recorded = {amount[0] for amount in theirs}
    return all(
        amount in theirs or (amount[0] not in recorded and (amount[0] == Tag.FREQUENCY or amount == "P1"))
        for amount in amounts
    )
