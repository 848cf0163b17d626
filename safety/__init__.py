"""Triage before the model, the check on its output, and their review."""
