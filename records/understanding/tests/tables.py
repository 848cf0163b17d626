from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

NOW = datetime(2026, 12, 25, 14, 0, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Friday.

_SHORT_NAMES = {
    "heart_rate": "hr",
    "resting_heart_rate": "rhr",
    "weight": "kg",
    "height": "cm",
    "body_fat": "fat",
    "temperature": "t",
    "glucose": "glu",
    "sleep_deep": "deep",
    "sleep_rem": "rem",
    "sleep_light": "light",
    "exercise": "ex",
}


def rows(name):
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()[1:]
    return [(text.strip().replace("\\n", "\n"), rest.strip()) for text, rest in (line.split("|") for line in lines)]


def rounded(value):
    return f"{float(round(value, 1)):g}"


def in_short(readings):
    """As in the tables: "135/85@-1 hr=72"."""
    text = ""
    for reading in readings:
        days = (reading.day - NOW.date()).days
        if reading.metric == "bp_systolic":
            text += f"{rounded(reading.value)}/"
            continue
        name = "" if reading.metric == "bp_diastolic" else f"{_SHORT_NAMES.get(reading.metric, reading.metric)}="
        text += f"{name}{rounded(reading.value)}{f'@{days}' if days else ''} "
    return text.strip()
