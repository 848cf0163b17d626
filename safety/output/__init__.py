"""The output check: what a model writes is read a sentence at a time, before the user sees it."""

from safety.output.check import CheckedText, ReplyCheck, Stop, check_text
from safety.output.lead_ins import LeadIns
from safety.output.seeking_care import says_when_to_seek_care, seek_care_line

__all__ = ["CheckedText", "LeadIns", "ReplyCheck", "Stop", "check_text", "says_when_to_seek_care", "seek_care_line"]
