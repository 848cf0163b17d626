"""What a nudge says. No model writes any of it."""

import tomllib
from dataclasses import dataclass
from datetime import date, timedelta
from importlib.resources import files
from typing import Any, cast

from accounts.models import User
from agent.checkins.drift import DAYS_BETWEEN_NOTES, drifts_of
from agent.checkins.voice import ABOUT_VOICE, complaints_of_tiredness, has_asked_after_voice, voice_is_worth_a_question
from archives.models import Memory
from archives.search.excerpts import excerpt
from archives.selectors import memory_is_on
from archives.state import mark_followed_up, state_of
from archives.understanding.topics import symptom_name
from care.models import Nudge
from care.planning.progress import progress_of
from care.planning.reports import streak_text
from care.planning.wishes import Aim
from care.selectors.plans import active_plans
from language.script import Language
from records.display import amount_text, day_text, joined, name_of, shown_unit
from records.metrics import Metric
from records.subjects import subject_of

WORDS: dict[str, dict[str, Any]] = tomllib.loads(files(__package__).joinpath("data/nudges.toml").read_text("utf-8"))
_INTENDED_LOSS_SHOWS_FOR = timedelta(days=56)


@dataclass(frozen=True)
class Said:
    text: str
    about: str = ""


@dataclass(frozen=True)
class Writer:
    """Used while speaking the person's language."""

    user: User
    today: date

    def write(self, kind: Nudge.Kind) -> Said | None:
        """None if there is nothing to say. A concern that it asks about is not asked about again."""
        match kind:
            case Nudge.Kind.MORNING:
                return Said(joined([self._hello(), self._streak(), self._line(kind, "morning")]))
            case Nudge.Kind.CONCERN:
                return self._concern()
            case Nudge.Kind.DRIFT:
                return self._voice() or self._drift()
        return Said(self._line(kind, kind))

    @property
    def _words(self) -> dict[str, Any]:
        return WORDS[self.user.person.language]

    def _line(self, kind: Nudge.Kind, name: str, /, **values: str) -> str:
        lines: list[str] = self._words[name]
        return lines[(self.user.pk.int + self.user.nudges.filter(kind=kind).count()) % len(lines)].format(**values)

    def _hello(self) -> str:
        name = self.user.person.name
        return self._line(Nudge.Kind.MORNING, "hello", name=name and self._words["name"].format(name=name))

    def _streak(self) -> str:
        streaks = (streak_text(progress_of(plan)) for plan in active_plans(person=self.user.person))
        streak = next(filter(None, streaks), "")
        return streak and self._words["streak"].format(streak=streak)

    def _concern(self) -> Said | None:
        waiting = state_of(user=self.user).to_ask_about if memory_is_on(self.user) else []
        memory = next((one for one in waiting if one.kind == Memory.Kind.SYMPTOM), None)
        if memory is None:
            return None
        person = self.user.person
        said_on = memory.said_at.astimezone(person.zone).date()
        day = day_text(said_on, today=self.today)
        day = self._words["on_day"].format(day=day) if (self.today - said_on).days > 1 else day
        names = (symptom_name(tag, cast(Language, person.language)) for tag in memory.tags)
        symptom = next(filter(None, names), "")
        words = excerpt(memory.text, characters=60).rstrip(".。")
        name = "concern" if symptom else "concern_in_own_words"
        question = self._line(Nudge.Kind.CONCERN, name, symptom=symptom, day=day, words=words)
        mark_followed_up(memory)
        return Said(joined([self._hello(), question]), about=str(memory.pk))

    def _voice(self) -> Said | None:
        if not voice_is_worth_a_question(user=self.user, today=self.today):
            return None
        drifts = drifts_of(person=self.user.person, today=self.today)
        has_slept_less = any(drift.watched.metric is Metric.SLEEP for drift in drifts)
        complaints_of_tiredness(user=self.user).update(followed_up=True)
        question = self._line(Nudge.Kind.DRIFT, "voice_after_short_nights" if has_slept_less else "voice")
        return Said(joined([self._hello(), question]), about=ABOUT_VOICE)

    def _drift(self) -> Said | None:
        person, kind = self.user.person, Nudge.Kind.DRIFT
        noted = self.user.nudges.filter(kind=kind, date__gt=self.today - timedelta(days=DAYS_BETWEEN_NOTES))
        losing = person.plans.filter(aim=Aim.WEIGHT, ended_on=None, until__gte=self.today - _INTENDED_LOSS_SHOWS_FOR)
        for drift in drifts_of(person=person, today=self.today):
            metric, has_fallen = drift.watched.metric, drift.lately < drift.usual
            is_intended = metric is Metric.WEIGHT and has_fallen and losing.exists()
            is_covered = metric is Metric.SLEEP and has_asked_after_voice(user=self.user, today=self.today)
            if is_intended or is_covered or noted.filter(about=subject_of(metric)).exists():
                continue
            usual, lately = (
                amount_text(metric, [one], shown_unit(metric, person)) for one in (drift.usual, drift.lately)
            )
            name = name_of(metric, drift.watched.context).lower()
            note = self._line(kind, "lower" if has_fallen else "higher", metric=name, usual=usual, lately=lately)
            return Said(joined([self._hello(), note, self._line(kind, "after_drift")]), about=subject_of(metric))
        return None
