"""What stands between a model's sentence and the user."""

import re

from agent.claims import claims_a_write
from agent.context import TurnContext

# An image would be fetched with no tap, so its address could carry data away. Without the "!" it is a link.
_IMAGE_MARK = re.compile(r"!+(?=\[)")


class SentenceReview:
    def __init__(self, context: TurnContext) -> None:
        self._context = context

    def __call__(self, sentence: str) -> str:
        """The text to show in its place, which is nearly always the sentence itself."""
        if claims_a_write(sentence) and not (self._context.has_written or self._context.found_already_saved):
            self._context.claimed_a_write = True
            return ""
        return _IMAGE_MARK.sub("", sentence)
