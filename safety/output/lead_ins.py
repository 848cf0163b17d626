"""Holds back the words that open a list, so that "You should take:" is not left hanging when the list is stopped."""

from safety.output.terms import tag_terms
from safety.output.wording import cue, is_heading

# Any other lead-in, such as "Call an ambulance if:", is shown at once and stays.
_CUES = ("telling_to_take", "telling_to_stop", "naming_the_illness")


class LeadIns:
    """Each method returns the text to show now."""

    def __init__(self) -> None:
        self._held = ""

    def admit(self, sentence: str) -> str:
        """For a sentence that passed the check."""
        if self._held and not sentence.strip():
            self._held += sentence
            return ""
        released = self.flush()
        if _opens_advice(sentence):
            self._held = sentence
            return released
        return released + sentence

    def replace(self, replacement: str) -> str:
        """For a sentence that was stopped. Its lead-in goes with it."""
        self._held = ""
        return replacement

    def flush(self) -> str:
        held, self._held = self._held, ""
        return held


def _opens_advice(sentence: str) -> bool:
    return is_heading(sentence) and any(cue(name).occur_in(tag_terms(sentence).text) for name in _CUES)
