"""Understanding, without a model, what a message says and asks about readings."""

from records.understanding.answers import resolve_doubt
from records.understanding.follow_ups import read_follow_up
from records.understanding.questions import read_question
from records.understanding.statements import read_statement

__all__ = ["read_follow_up", "read_question", "read_statement", "resolve_doubt"]
