"""Times of day."""

from enum import StrEnum


class DayPart(StrEnum):
    SMALL_HOURS = "small_hours"
    MORNING = "morning"
    NOON = "noon"
    AFTERNOON = "afternoon"
    EVENING = "evening"
    NIGHT = "night"
