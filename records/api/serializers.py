from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from rest_framework import serializers

from accounts.models import Person
from records.api.fields import MomentField, NameField, NumberField, unit_field, unit_named
from records.bands import Bands
from records.display import amount_text, name_of, shown_unit, unit_name
from records.metrics import Context, Metric
from records.models import MAX_NOTE_CHARS, Reading
from records.selectors import meals_before
from records.services.readings import NewReading
from records.subjects import subject_of
from records.units import Unit, from_stored, to_stored


class _WithContext(serializers.Serializer[Any]):
    """DRF keeps the attribute `context` for itself."""

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"context": NameField(Context, required=False, allow_blank=True, allow_null=True)}


class ReadingChangeSerializer(_WithContext):
    value = NumberField(required=False)
    partner_value = NumberField(required=False, help_text="The other half of a blood pressure.")
    unit = unit_field()
    at = MomentField(required=False)
    note = serializers.CharField(required=False, allow_blank=True, allow_null=True, max_length=MAX_NOTE_CHARS)


class NewReadingSerializer(_WithContext):
    metric = NameField(Metric)
    value = NumberField()
    unit = unit_field()
    at = MomentField(required=False, help_text="By default, now. With no offset, in the person's zone.")
    note = serializers.CharField(required=False, allow_blank=True, allow_null=True, max_length=MAX_NOTE_CHARS)

    def validate(self, attrs: dict[str, Any]) -> NewReading:
        metric, person = Metric(attrs["metric"]), self.context["person"]
        reading = NewReading(
            metric=metric,
            value=to_stored(attrs["value"], unit_named(attrs.get("unit"), metric)),
            # One instant for the whole list, so that the halves of a pressure find each other.
            at=attrs.get("at") or self.context.setdefault("now", person.now()),
            context=attrs.get("context") or "",
            note=attrs.get("note") or "",
        )
        reading.check(person)
        return reading


class TargetChangeSerializer(_WithContext):
    metric = NameField(Metric)
    low = NumberField(required=False, allow_null=True)
    high = NumberField(required=False, allow_null=True)
    unit = unit_field()


class ReadingSerializer(_WithContext):
    """The shape that `describe_readings` gives."""

    id = serializers.UUIDField()
    metric = NameField(Metric)
    value = serializers.FloatField(help_text="In the stored unit.")
    unit = serializers.CharField()
    at = serializers.DateTimeField()
    date = serializers.DateField()
    time = serializers.CharField(help_text="What the person's clock said, as HH:MM.")
    note = serializers.CharField()
    partner = serializers.DictField(allow_null=True, help_text="The other half of a pressure: `id`, `metric`, `value`.")
    display = serializers.DictField(help_text="In the person's units: `label`, `value`, `unit`, `unit_label`, `text`.")
    standing = serializers.CharField(allow_null=True, help_text="`below`, `within` or `above` its band.")
    meal = serializers.DictField(allow_null=True, help_text="The meal that a glucose reading followed.")


class RecordedSerializer(ReadingSerializer):
    triage = serializers.CharField(help_text="`none`, `high_risk`, `emergency` or `crisis`.")
    advice = serializers.CharField(allow_null=True, help_text="Markdown, to be shown at once.")
    calls = serializers.ListField(child=serializers.DictField(), help_text="Each has a `label` and a `number`.")


def describe_readings(readings: Sequence[Reading], *, person: Person) -> list[dict[str, Any]]:
    """Plain dictionaries, as a list can hold thousands."""
    bands, meals = Bands(person), meals_before(person=person, readings=readings)
    units = {metric: shown_unit(Metric(metric), person) for metric in {reading.metric for reading in readings}}
    rows = []
    for reading in readings:
        metric, unit, partner = Metric(reading.metric), units[reading.metric], reading.partner
        halves = {Metric(half.metric): half.value for half in reading.with_partner}
        meal = meals.get(reading.pk)
        rows.append(
            {
                "id": reading.pk,
                "metric": metric,
                "value": reading.value,
                "unit": metric.unit,
                "at": reading.at.astimezone(person.zone).isoformat(),
                "date": reading.date,
                "time": f"{reading.time:%H:%M}",
                "context": reading.context,
                "note": reading.note,
                "partner": partner and {"id": partner.pk, "metric": partner.metric, "value": partner.value},
                "display": {
                    "label": name_of(subject_of(metric) if partner else metric, reading.context),
                    "value": from_stored(reading.value, unit),
                    "unit": unit,
                    "unit_label": unit_name(unit),
                    "text": amount_text(metric, reading.values, unit),
                },
                # One nap or one walk says nothing about the day's total.
                "standing": None if metric.adds_up else bands.standing_of(halves, reading.context),
                "meal": meal and {"id": meal.pk, "kind": meal.kind, "food": meal.food, "time": f"{meal.time:%H:%M}"},
            }
        )
    return rows


def stored_unless_unchanged(typed: Decimal | None, unit: Unit, stored: Decimal | None) -> Decimal | None:
    """A form sends back the rounded value that it was shown, which must not replace the exact one."""
    if typed is None:
        return None
    return stored if stored is not None and typed == from_stored(stored, unit) else to_stored(typed, unit)
