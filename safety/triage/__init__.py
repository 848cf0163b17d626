"""Triage of a user's message, before any model sees it. Plain Python: it needs no database, network or worker."""

from safety.triage.assessment import Assessment, Level
from safety.triage.screening import assess, assess_by_rules, is_medical, mentions_symptom

__all__ = ["Assessment", "Level", "assess", "assess_by_rules", "is_medical", "mentions_symptom"]
