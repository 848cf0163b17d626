"""The fixed words for each assessment, and the numbers to call in each country."""

from dataclasses import dataclass
from typing import Any

from language.script import Language
from safety.phrases import TRIAGE
from safety.triage.assessment import Assessment, Level


@dataclass(frozen=True)
class Advice:
    text: str
    """Markdown."""
    calls: tuple[tuple[str, str], ...]
    """(label, number) to tap, the most pressing first. A number may hold spaces."""


def topics(level: Level) -> tuple[str, ...]:
    """The topics that have words of their own at this level. The first stands in for any other."""
    return () if level is Level.NONE else tuple(TRIAGE.read(f"advice/{level}.toml")["topics"])


def advice_for(assessment: Assessment, *, language: Language, country: str | None) -> Advice:
    """What to say at once in an emergency or a crisis. `country` is an ISO 3166 code, or empty if unknown."""
    if assessment.level not in (Level.EMERGENCY, Level.CRISIS):
        raise ValueError(f"Only an emergency or a crisis has fixed advice, not {assessment.level}.")
    file, topic = TRIAGE.read(f"advice/{assessment.level}.toml"), _topic(assessment)
    numbers = _numbers((country or "").strip().upper(), language)
    text = file["frame"][language].replace("{body}", topic[language].strip()).strip()
    calls = tuple(call for service in topic.get("calls", file["calls"]) for call in numbers[service].calls)
    return Advice(text.format_map({service: advice.text for service, advice in numbers.items()}), calls)


def care_line(assessment: Assessment, *, language: Language) -> str:
    """Whom to see and how soon: the line under the answer to a high-risk message."""
    if assessment.level is not Level.HIGH_RISK:
        raise ValueError(f"Only a high-risk message has a care line, not {assessment.level}.")
    return str(_topic(assessment)[language])


def _topic(assessment: Assessment) -> dict[str, Any]:
    known: dict[str, dict[str, Any]] = TRIAGE.read(f"advice/{assessment.level}.toml")["topics"]
    return known.get(assessment.topic) or next(iter(known.values()))


def _numbers(country: str, language: Language) -> dict[str, Advice]:
    """For the ambulance and the helpline: how a sentence names it, and its buttons."""
    file = TRIAGE.read("advice/numbers.toml")
    words = file["words"][language]
    if country not in file["countries"]:
        unknown = file["unknown"][language]
        return {
            service: Advice(entry["text"], tuple((label, number) for label, number in entry["calls"]))
            for service, entry in unknown.items()
        }
    entry = file["countries"][country]
    ambulance = Advice(entry["ambulance"], ((words["ambulance"], entry["ambulance"]),))
    if "helpline" not in entry:
        return {"ambulance": ambulance, "helpline": Advice(words["no_helpline"], ())}
    helpline = Advice(words["named_helpline"].format_map(entry), ((words["helpline"], entry["helpline"]),))
    return {"ambulance": ambulance, "helpline": helpline}
