"""What people think of as one measurement: a metric, or both halves of blood pressure."""

from records.metrics import BLOOD_PRESSURE, EXERCISE_CONTEXTS, GLUCOSE_CONTEXTS, Context, Metric

PRESSURE = "blood_pressure"
SUBJECTS = (PRESSURE, *(metric.value for metric in Metric if metric not in BLOOD_PRESSURE))

_CONTEXTS: dict[Metric, tuple[Context, ...]] = {
    Metric.GLUCOSE: GLUCOSE_CONTEXTS,
    Metric.EXERCISE: EXERCISE_CONTEXTS,
    Metric.STEPS: EXERCISE_CONTEXTS,
    Metric.SLEEP: (Context.NAP,),
}


def subject_of(metric: str) -> str:
    return PRESSURE if metric in BLOOD_PRESSURE else str(metric)


def metrics_of(subject: str) -> tuple[Metric, ...]:
    return BLOOD_PRESSURE if subject == PRESSURE else (Metric(subject),)


def contexts_of(metric: Metric) -> tuple[Context, ...]:
    """Those that a form offers."""
    return _CONTEXTS.get(metric, ())
