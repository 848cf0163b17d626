"""Carrying out and undoing what chat writes to reminders, doses and medicines."""

from datetime import date, datetime, time
from decimal import Decimal
from uuid import UUID

from django.core import serializers
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from accounts.models import Person, Role, User
from agent.family.receipts import kind_for_anyone
from care.models import Dose, Medicine, Reminder
from care.selectors.doses import access_dose
from care.selectors.medicines import medicine_for, medicines_of
from care.services import doses, medicines, reminders
from care.understanding.timing import Plan
from chat.errors import Conflict
from chat.services.receipts import Json

_PLAN = TypeAdapter(Plan)


def plan_to_request(plan: Plan) -> Json:
    return {"plan": _PLAN.dump_python(plan, mode="json")}


def _timing(request: Json) -> Json:
    return vars(_PLAN.validate_python(request["plan"])) if "plan" in request else {}


def _create_reminder(actor: User, person: Person, request: Json) -> Json:
    title, is_dose = request["title"], request["is_dose"]
    medicine = medicine_for(person=person, title=title) if is_dose else None
    reminder = reminders.create_reminder(
        actor=actor, person=person, title=title, is_dose=is_dose, medicine=medicine, **_timing(request)
    )
    return {"reminder": str(reminder.pk)}


def _remove_reminder(actor: User, person: Person, outcome: Json) -> None:
    if reminder := person.reminders.filter(pk=outcome["reminder"]).first():
        reminders.cancel_reminder(actor=actor, reminder=reminder)


def _reminder(person: Person, said: Json) -> Reminder:
    if reminder := person.reminders.filter(pk=said["reminder"]).first():
        return reminder
    raise Conflict(_("That reminder has since been cancelled."))


def _change_reminder(actor: User, person: Person, request: Json) -> Json:
    reminder = _reminder(person, request)
    before = {"paused": reminder.paused, **plan_to_request(Plan(reminder.schedule, tuple(reminder.anchors)))}
    if "rest_through" in request:
        day = request["rest_through"] and date.fromisoformat(request["rest_through"])
        last_time = time.fromisoformat(request["last_time"]) if "last_time" in request else time.max
        reminders.rest_reminder(reminder=reminder, through=day, last_time=last_time)
    else:
        reminders.edit_reminder(actor=actor, reminder=reminder, paused=request.get("paused"), **_timing(request))
    return {
        "reminder": request["reminder"],
        "revision": reminder.revision,
        "rested": "rest_through" in request,
        **before,
    }


def _change_reminder_back(actor: User, person: Person, outcome: Json) -> None:
    reminder = _reminder(person, outcome)
    if reminder.revision != outcome["revision"]:
        raise Conflict(_("This has been changed again since. You can edit it on the Care page."))
    if outcome["rested"]:
        reminders.rest_reminder(reminder=reminder, through=None)
    else:
        reminders.edit_reminder(actor=actor, reminder=reminder, paused=outcome["paused"], **_timing(outcome))


def _cancel_reminder(actor: User, person: Person, request: Json) -> Json:
    reminder = _reminder(person, request)
    dose_ids = [str(pk) for pk in reminder.doses.order_by("-due_at").values_list("pk", flat=True)[:100]]
    outcome = {"snapshot": serializers.serialize("json", [reminder]), "doses": dose_ids}
    reminders.cancel_reminder(actor=actor, reminder=reminder)
    return outcome


def _restore_reminder(actor: User, person: Person, outcome: Json) -> None:
    reminder = next(serializers.deserialize("json", outcome["snapshot"], ignorenonexistent=True)).object
    assert isinstance(reminder, Reminder)
    if reminder.medicine_id and not medicines_of(person=person).filter(pk=reminder.medicine_id).exists():
        raise Conflict(_("That medicine is no longer on your list."))
    reminders.restore_reminder(actor=actor, reminder=reminder, dose_ids=outcome["doses"])


def _answer_dose(actor: User, person: Person, request: Json) -> Json:
    if request.get("dose"):
        dose = access_dose(actor, UUID(request["dose"]), role=Role.MANAGE)
    else:
        medicine = _medicine(person, request) if request["medicine"] else None
        at = datetime.fromisoformat(request["at"])
        dose = doses.extra_dose(person=person, medicine=medicine, title=request["title"], at=at)
    before = {"state_before": dose.state, "amount_before": dose.amount and str(dose.amount)}
    dose = _mark(actor, dose, request["state"], amount=request.get("amount"), minutes=request.get("minutes"))
    return {"dose": str(dose.pk), "state": dose.state, **before}


def _unanswer_dose(actor: User, person: Person, outcome: Json) -> None:
    if dose := person.doses.filter(pk=outcome["dose"], state=outcome["state"]).first():
        _mark(actor, dose, outcome["state_before"], amount=outcome["amount_before"], minutes=None)


def _mark(actor: User, dose: Dose, state: str, *, amount: str | None, minutes: int | None) -> Dose:
    if state == Dose.State.TAKEN:
        return doses.take_dose(actor=actor, dose=dose, amount=Decimal(amount) if amount else None)
    if state == Dose.State.SKIPPED:
        return doses.skip_dose(actor=actor, dose=dose)
    return (
        doses.snooze_dose(actor=actor, dose=dose, minutes=minutes)
        if minutes
        else doses.reset_dose(actor=actor, dose=dose)
    )


def _medicine(person: Person, said: Json) -> Medicine:
    if medicine := person.medicine_records.filter(pk=said["medicine"]).first():
        return medicine
    raise Conflict(_("That medicine is no longer on your list."))


def _write_medicine(actor: User, person: Person, request: Json) -> Json:
    day, details = request["day"] and date.fromisoformat(request["day"]), request["details"]
    if not request["medicine"]:
        if details["as_typed"] in medicines_of(person=person).values_list("as_typed", flat=True):
            raise Conflict(_("That medicine is already on your list."))
        medicine = medicines.add_medicine(actor=actor, person=person, started_on=day, **details)
        return {"medicine": str(medicine.pk), "snapshot": None}
    medicine = _medicine(person, request)
    snapshot = medicines.snapshot_of(medicine)
    if request["stop"]:
        medicines.stop_medicine(actor=actor, medicine=medicine, on=day)
    else:
        medicines.restart_medicine(actor=actor, medicine=medicine, on=day)
        medicines.edit_medicine(actor=actor, medicine=medicine, on=day, **details)
    return {"medicine": str(medicine.pk), "snapshot": snapshot, "after": [medicine.summary, bool(medicine.stopped_on)]}


def _unwrite_medicine(actor: User, person: Person, outcome: Json) -> None:
    medicine = _medicine(person, outcome)
    if outcome["snapshot"] and outcome["after"] == [medicine.summary, bool(medicine.stopped_on)]:
        medicines.revert_medicine(actor=actor, medicine=medicine, snapshot=outcome["snapshot"])
    elif outcome["snapshot"] or medicine.doses.exists() or medicine.changes.count() > 1:
        raise Conflict(_("This has been changed again since. You can edit it on the Care page."))
    else:
        medicine.reminders.update(medicine=None)  # The user set those apart from this.
        medicines.delete_medicine(actor=actor, medicine=medicine)


REMINDER = kind_for_anyone("reminder", apply=_create_reminder, undo=_remove_reminder)
REMINDER_CHANGE = kind_for_anyone("reminder_change", apply=_change_reminder, undo=_change_reminder_back)
REMINDER_CANCELLATION = kind_for_anyone("reminder_cancellation", apply=_cancel_reminder, undo=_restore_reminder)
DOSE = kind_for_anyone("dose", apply=_answer_dose, undo=_unanswer_dose)
MEDICINE = kind_for_anyone("medicine", apply=_write_medicine, undo=_unwrite_medicine)
CARE_KINDS = (REMINDER, REMINDER_CHANGE, REMINDER_CANCELLATION, DOSE, MEDICINE)
