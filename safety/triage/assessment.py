"""What triage concludes about a message."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    NONE = "none"
    HIGH_RISK = "high_risk"
    EMERGENCY = "emergency"
    CRISIS = "crisis"


@dataclass(frozen=True)
class Assessment:
    level: Level
    layer: str = "rule"
    """Who decided: `assess` gives "rule" or "classifier"."""
    rule: str = ""
    """A stable id, by which reviewers count false alarms. Empty when the level is none."""
    topic: str = ""
    """Which advice applies: one of `advice.topics(level)`."""
