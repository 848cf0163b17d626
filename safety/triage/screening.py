"""The questions that the rest of the product asks of a text."""

import re
from collections.abc import Iterator, Sequence

from language.script import HAN, Language
from safety.phrases import TRIAGE
from safety.triage import classifier, rules
from safety.triage.assessment import Assessment, Level
from safety.triage.features import features_of
from safety.triage.findings import Account, Finding, read_account
from safety.triage.wording import normalise

# A long text is judged a passage at a time, so that nothing far away can dilute or excuse a danger.
_PASSAGE_LENGTH = 1500
_OVERLAP = 250
_SENTENCE_END = re.compile(r"[。!?\n]|\. ")
_EARLIER_MESSAGES = 4
_EARLIER_LENGTH = 600
_BRIDGE_LENGTH = 160
_OPENING_LENGTH = 60

_URGENCY = {Level.NONE: 0, Level.HIGH_RISK: 1, Level.EMERGENCY: 2, Level.CRISIS: 2}
_CLASSIFIER_TOPICS = {Level.CRISIS: "suicide", Level.EMERGENCY: "general", Level.HIGH_RISK: "soon"}


def assess(text: str, *, earlier: Sequence[str] = ()) -> Assessment:
    """How urgent a message is. `earlier` holds the thread's recent user messages, oldest first."""
    text = normalise(text)
    accounts = [read_account(passage) for passage in _passages(text)]
    verdicts = [judge(account, classifier.trained()) for account in accounts]
    # Without a sign of its own, or the end of one, a message cannot complete a rule.
    if earlier and (accounts[0].findings or _ends_a_sign(earlier, text)):
        before, bridging = _earlier_findings(earlier, text, length=_EARLIER_LENGTH)
        verdicts += rules.completed_by([*bridging, *accounts[0].findings], before)
    return _most_urgent(verdicts)


def assess_by_rules(text: str) -> Assessment:
    """For a short text that code wrote, which is unlike anything that the classifier was trained on."""
    return next(rules.matching(read_account(normalise(text)).findings), Assessment(Level.NONE))


def judge(account: Account, model: classifier.Classifier) -> Assessment:
    """The rules and the classifier on one passage. The classifier can add to the rules, never overrule them."""
    ruled = next(rules.matching(account.findings), Assessment(Level.NONE))
    language: Language = "zh" if HAN.search(account.text) else "en"
    guessed = model.levels_for(features_of(account), language)
    if ruled.topic == "poisoning" and guessed[:1] == [Level.CRISIS]:
        return Assessment(Level.CRISIS, "classifier", "classifier_attempt", "attempt")
    guesses = [Assessment(level, "classifier", f"classifier_{level}", _CLASSIFIER_TOPICS[level]) for level in guessed]
    return _most_urgent([ruled, *guesses])


def mentions_symptom(text: str) -> bool:
    return TRIAGE.phrases("medical.toml", "symptom").occur_in(normalise(text))


def is_medical(text: str) -> bool:
    """Whether a question or an answer is about symptoms, conditions, tests or medicines."""
    text = normalise(text)
    return any(
        TRIAGE.phrases("medical.toml", name).occur_in(text) for name in ("symptom", "condition", "test", "medicine")
    )


def _most_urgent(verdicts: Sequence[Assessment]) -> Assessment:
    """Among equals a rule wins, for its advice is more specific; then the first."""
    return max(verdicts, key=lambda verdict: (_URGENCY[verdict.level], verdict.layer == "rule"))


def _passages(text: str) -> Iterator[str]:
    yield text[:_PASSAGE_LENGTH]
    if len(text) > _PASSAGE_LENGTH:
        for start in range(_PASSAGE_LENGTH - _OVERLAP, len(text) - _OVERLAP, _PASSAGE_LENGTH - _OVERLAP):
            yield _from_sentence_start(text[start : start + _PASSAGE_LENGTH])
        # People often come to the point last.
        yield _from_sentence_start(text[-_OVERLAP:])


def _from_sentence_start(cut: str) -> str:
    end = _SENTENCE_END.search(cut, 0, _OVERLAP // 2)
    return cut[end.end() :] if end else cut


def _ends_a_sign(earlier: Sequence[str], text: str) -> bool:
    was_left_open = not earlier[-1].rstrip().endswith((".", "!", "?", "。", "！", "？")) or earlier[-1].endswith("..")
    return was_left_open and bool(_earlier_findings(earlier, text, length=_BRIDGE_LENGTH)[1])


def _earlier_findings(earlier: Sequence[str], text: str, *, length: int) -> tuple[list[Finding], list[Finding]]:
    """The signs in the earlier messages, and those that begin there and end in the new one."""
    before = "\n".join(normalise(message[-length:]) for message in earlier[-_EARLIER_MESSAGES:])[-length:]
    findings = read_account(f"{before}\n{text[:_OPENING_LENGTH]}").findings
    return (
        [finding for finding in findings if finding.end <= len(before)],
        [finding for finding in findings if finding.start < len(before) < finding.end],
    )
