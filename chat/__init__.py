"""Threads, messages, turns, their event stream and receipts."""
