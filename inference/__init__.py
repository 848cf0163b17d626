"""Talking to language models, and the guard for every URL that a user gives."""
