"""How often a drift is noted on simulated systolic pressures that are steady, and on some that are not."""

import os

import django
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

PEOPLE, DAYS = 300, 365
SHIFT_NOTICED_WITHIN = 14


def pressures(chance: np.random.Generator, days: int, *, sd: float, memory: float, measured: float) -> Floats:
    """One a day, each day leaning on the last by `memory`. One in 30 is 30 mmHg out, and a day not measured is NaN."""
    noise = chance.normal(0, sd * np.sqrt(1 - memory**2), days)
    for day in range(1, days):
        noise[day] += memory * noise[day - 1]
    values = 130 + noise + 30 * (chance.random(days) < 1 / 30)
    return np.where(chance.random(days) < measured, values, np.nan)


def notes_in(values: Floats, *, first: int) -> int:
    from agent.checkins.drift import BASELINE_DAYS, DAYS_BETWEEN_NOTES, RECENT_DAYS, WATCHED, has_drifted

    notes, day = 0, first
    while day <= len(values):
        window = values[max(day - RECENT_DAYS - BASELINE_DAYS, 0) : day]
        baseline, recent = (part[~np.isnan(part)] for part in np.split(window, [-RECENT_DAYS]))
        drifted = has_drifted(baseline, recent, least=float(WATCHED[0].least))
        notes, day = notes + drifted, day + (DAYS_BETWEEN_NOTES if drifted else 1)
    return notes


def main() -> None:
    chance = np.random.default_rng(6)
    print("sd, memory, share of days measured: false notes a year; shifts of 15 and 20 mmHg noted in two weeks")
    for sd, memory, measured in ((6, 0, 0.9), (6, 0.4, 0.9), (9, 0.4, 0.9), (6, 0.4, 0.5)):
        shape = {"sd": sd, "memory": memory, "measured": measured}
        false = np.mean([notes_in(pressures(chance, DAYS, **shape), first=1) for _person in range(PEOPLE // 3)])
        step = np.repeat([0, 1], [70, SHIFT_NOTICED_WITHIN])
        found = [
            np.mean([notes_in(pressures(chance, len(step), **shape) + shift * step, first=71) for _ in range(PEOPLE)])
            for shift in (15, 20)
        ]
        print(f"{sd}, {memory}, {measured}: {false:.2f}; {found[0]:.0%}, {found[1]:.0%}")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
    django.setup()
    main()
