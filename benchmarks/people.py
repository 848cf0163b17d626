"""A made-up history for a benchmark's account."""

import random
from datetime import UTC, datetime, timedelta

import httpx2

_DOINGS = ("walked to", "took the bus to", "met a friend at", "spent an hour at", "drove past", "cycled to")
_PLACES = ("the market", "the river", "the library", "the park", "the clinic", "the station", "the temple", "the pool")
_AFTER = ("and felt fine", "but my knee ached", "and slept well", "and had noodles", "but it rained", "and got tired")
_REPLIES = ("That sounds like a full day.", "Gentle activity is a good habit.", "Thank you for telling me about it.")
_MESSAGES_A_THREAD = 20
_READINGS_A_REQUEST = 500


def fill_account(api: httpx2.Client, *, days: int, messages: int) -> None:
    """A profile, a reminder, six readings a day, and conversations spread over those days."""
    chance, now = random.Random(days), datetime.now(UTC)
    api.patch("/profile", json={"allergies": ["penicillin"], "conditions": ["hypertension"]}).raise_for_status()
    api.post("/reminders", json={"title": "Walk", "repeat": "daily", "times": ["08:00"]}).raise_for_status()
    usual = {"bp_systolic": 132, "bp_diastolic": 82, "heart_rate": 70, "weight": 72, "sleep": 420, "steps": 6000}
    readings = [
        {"metric": metric, "value": round(value * chance.uniform(0.95, 1.05)), "at": f"{now - timedelta(days=ago)}"}
        for ago in range(days)
        for metric, value in usual.items()
    ]
    for start in range(0, len(readings), size := _READINGS_A_REQUEST // len(usual) * len(usual)):
        api.post("/readings", json=readings[start : start + size]).raise_for_status()
    for start in range(0, messages, _MESSAGES_A_THREAD):
        at = f"{now - timedelta(days=days * start / messages)}"
        thread = []
        for _ in range(min(_MESSAGES_A_THREAD, messages - start) // 2):
            said = f"I {chance.choice(_DOINGS)} {chance.choice(_PLACES)} {chance.choice(_AFTER)}."
            thread += [{"role": "user", "text": said}, {"role": "assistant", "text": chance.choice(_REPLIES)}]
        api.post("/threads/import", json={"messages": [one | {"at": at} for one in thread]}).raise_for_status()
