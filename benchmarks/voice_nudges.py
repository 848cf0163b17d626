"""How often simulated steady voices are asked how they feel, and how often a lasting change is noticed."""

import os
import sys
from dataclasses import dataclass
from datetime import date

import django
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

PEOPLE, LEARNING_DAYS, WATCHED_DAYS, NOTICED_WITHIN = 100, 35, 90, 14
# Each is our assumption: the mean; standard deviations from clip to clip, from day to day, and from one microphone or
# room to another; and the shift in a tired voice and in a hoarse one.
VOICE = {
    "pitch_hz": (170, 9, 5, 1, -12, -14),
    "pitch_range_semitones": (7.5, 1.5, 0.6, 0.2, -1.9, 0),
    "syllables_per_second": (3.7, 0.45, 0.17, 0.08, -0.55, 0),
    "pause_percent": (16, 8, 3, 1.5, 9, 0),
    "energy_db": (-24, 2.5, 2, 5, -4, -2),
    "hnr_db": (14, 1.5, 0.9, 2, -1.5, -4),
    "jitter_percent": (1.9, 0.35, 0.17, 0.15, 0.3, 1),
    "shimmer_percent": (9, 1.2, 0.7, 1.5, 1, 3),
    "f1_hz": (520, 40, 10, 20, 0, 0),
    "f2_hz": (1600, 110, 25, 40, 0, 0),
    "f3_hz": (2750, 90, 30, 70, 0, 0),
}
MEAN, CLIP_SD, DAY_SD, MICROPHONE_SD, TIRED, HOARSE = np.array(list(VOICE.values())).T


@dataclass(frozen=True)
class Habit:
    name: str
    share_of_days: float = 0.85
    clips_a_day: float = 3
    days_per_microphone: float = 45
    unsteadiness: float = 1


HABITS = (
    Habit("most days"),
    Habit("one clip, every other day", share_of_days=0.5, clips_a_day=1),
    Habit("another microphone each week", days_per_microphone=7),
    Habit("twice the daily variation", unsteadiness=2),
)


def questions(chance: np.random.Generator, habit: Habit, *, days: int, change: Floats) -> list[int]:
    """The days after the learning period on which a question is asked. A day leans on the last; one in 20 is off."""
    from voice.diary.baseline import Days, is_worth_a_question

    ordinals, well, rows = [], [], []
    drift, microphone = np.zeros(len(VOICE)), chance.normal(0, MICROPHONE_SD)
    for day in range(1, LEARNING_DAYS + days + 1):
        # Part of a day's variation is shared: a slow day is also a flat and a soft one.
        fresh = 0.5 * chance.normal() * np.sign(TIRED) + np.sqrt(0.75) * chance.normal(size=len(VOICE))
        drift = 0.5 * drift + np.sqrt(0.75) * fresh * DAY_SD * habit.unsteadiness
        if chance.random() < 1 / habit.days_per_microphone:
            microphone = chance.normal(0, MICROPHONE_SD)
        voice = MEAN + drift + microphone + TIRED * (chance.random() < 0.05) + change * (day > LEARNING_DAYS)
        if chance.random() < habit.share_of_days:
            clips = chance.normal(voice, CLIP_SD, (1 + chance.poisson(habit.clips_a_day - 1), len(VOICE)))
            ordinals.append(day)
            rows.append(np.median(clips, axis=0))
            well.append(chance.random() < (0.2 if change.any() and day > LEARNING_DAYS else 0.6))
    values = dict(zip(VOICE, np.array(rows).T, strict=True))
    diary = Days(np.array(ordinals), np.array(well), values, mfcc=np.zeros((len(rows), 1)))
    asked: list[date] = []
    for today in map(date.fromordinal, range(LEARNING_DAYS + 1, LEARNING_DAYS + days + 1)):
        if is_worth_a_question(diary, today=today, asked_on=asked[-1] if asked else None):
            asked.append(today)
    return [day.toordinal() - LEARNING_DAYS for day in asked]


def main(seed: int) -> None:
    chance = np.random.default_rng(seed)
    for habit in HABITS:
        false = [len(questions(chance, habit, days=WATCHED_DAYS, change=0 * MEAN)) for _person in range(PEOPLE)]
        print(f"{habit.name}: {np.mean(false):.2f} questions in 90 steady days, {max(false)} at most")
        for name, change in (("tired", TIRED), ("half as tired", TIRED / 2), ("hoarse", HOARSE)):
            asked = [questions(chance, habit, days=NOTICED_WITHIN, change=change) for _person in range(PEOPLE)]
            first = [float(days[0]) for days in asked if days]
            print(
                f"  {name}: {len(first) / PEOPLE:.0%} in two weeks, on day {np.median(first or [np.nan]):.0f} (median)"
            )


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
    django.setup()
    main(seed=int(sys.argv[1]) if sys.argv[1:] else 8)
