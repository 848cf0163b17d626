"""What an import says to the person: its summary, its reasons, its refusals and its questions."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from records.display import joined, listed, name_of, unit_name
from records.imports.models import Import
from records.imports.parsing.results import AmbiguousError, Choice, Doubt, Reason, Refusal
from records.subjects import PRESSURE
from records.units import Unit

_REASONS = {
    Reason.BAD_DATE: gettext_lazy("The date or time could not be read"),
    Reason.BAD_NUMBER: gettext_lazy("The value could not be read"),
    Reason.BAD_UNIT: gettext_lazy("The unit is unknown"),
    Reason.IMPOSSIBLE: gettext_lazy("The value is not possible"),
    Reason.FUTURE: gettext_lazy("The date is in the future"),
    Reason.BEYOND_SENSOR: gettext_lazy("Too low or too high for the sensor to give a number"),
    Reason.LAB_RESULT: gettext_lazy("Lab results, which are added under Labs"),
    Reason.OTHER_COLUMN: gettext_lazy("Columns that were not read"),
    Reason.OTHER_KIND: gettext_lazy("Kinds of data that HealthMate does not keep"),
    Reason.NO_READING: gettext_lazy("Rows that hold no reading"),
    Reason.OTHER_FILE: gettext_lazy("Files or sheets that were not read"),
}
_REFUSALS = {
    Refusal.EMPTY: gettext_lazy("This file is empty."),
    Refusal.UNKNOWN: gettext_lazy(
        "No readings were recognised in this file. A sheet needs a date in each row, and headings "
        "such as Date, Systolic, Diastolic or Weight."
    ),
    Refusal.DOCUMENT: gettext_lazy("This is a PDF or a photo. If it is a lab report, please add it at /trends/labs."),
    Refusal.OLD_WORKBOOK: gettext_lazy(
        "This is an old or password-protected Office file. Please save it as .xlsx or .csv without a password."
    ),
    Refusal.DAMAGED: gettext_lazy("This file is damaged or incomplete. Please export it again."),
    Refusal.OPEN_QUOTE: gettext_lazy("A quotation mark in this file is never closed. Please correct it and try again."),
    Refusal.PASSWORD: gettext_lazy("This zip has a password. Please unpack it and upload the files inside."),
    Refusal.BOMB: gettext_lazy("This file would expand far beyond any real export, so it was not opened."),
    Refusal.TOO_LARGE: gettext_lazy("This file holds too much for one import. Please split it into shorter periods."),
    Refusal.SEVERAL_PATIENTS: gettext_lazy("This file is about several patients. Please upload one person's records."),
}
_QUESTIONS = {
    Doubt.DAY_ORDER: gettext_lazy("These dates can be read in two ways. Which comes first, the day or the month?"),
    Doubt.YEAR: gettext_lazy("These dates have no year. Which year is the first of them in?"),
    Doubt.UNIT: gettext_lazy("The unit of these numbers is not clear. Which is it?"),
    Doubt.COLUMNS: gettext_lazy("It is not clear what these columns hold. Please choose the date and the readings."),
    Doubt.ENCODING: gettext_lazy("The encoding of this file is not clear. Which of these reads correctly?"),
}
_OPTIONS = {
    "day": gettext_lazy("The day: 03/04 is 3 April"),
    "month": gettext_lazy("The month: 03/04 is March 4"),
    "unused": gettext_lazy("Leave it out"),
    "date": gettext_lazy("Date"),
    "time": gettext_lazy("Time"),
    "note": gettext_lazy("Note"),
}
_PREVIEW_COLUMNS, _PREVIEW_CHARS = 30, 80


def summary(job: Import) -> str:
    if not job.added:
        return _("Everything in this file was already here, so nothing was added.")
    counts = {"added": f"{job.added:,}", "duplicates": f"{job.duplicates:,}", "skipped": f"{job.skipped:,}"}
    return _("Added: %(added)s. Already here or repeated: %(duplicates)s. Skipped: %(skipped)s.") % counts


def nothing_found(reasons: list[dict[str, Any]]) -> str:
    causes = (
        _("%(cause)s: %(examples)s.") % {"cause": one["label"], "examples": listed(one["examples"][:2])}
        for one in map(described, reasons[:1])
        if one["examples"]
    )
    return joined([_("This file holds no readings that could be imported."), *causes])


def described(skipped: dict[str, Any]) -> dict[str, Any]:
    examples = [_("%(text)s (row %(line)d)") % one if one["line"] else one["text"] for one in skipped["examples"]]
    return skipped | {"label": str(_REASONS[skipped["reason"]]), "examples": examples}


def refusal(why: Refusal) -> str:
    return str(_REFUSALS[why])


def question(doubt: AmbiguousError) -> dict[str, Any]:
    preview = [[_shown(cell) for cell in row[:_PREVIEW_COLUMNS]] for row in doubt.preview]
    fields = [_field(doubt.doubt, choice, number) for number, choice in enumerate(doubt.choices, start=1)]
    if doubt.doubt is Doubt.ENCODING:
        for option, (line,) in zip(fields[0]["options"], preview, strict=True):
            option["label"] = line
        preview = []
    return {"kind": doubt.doubt, "text": str(_QUESTIONS[doubt.doubt]), "preview": preview, "fields": fields}


def _field(doubt: Doubt, choice: Choice, number: int) -> dict[str, Any]:
    unnamed = _("Column %(number)d") % {"number": number} if doubt is Doubt.COLUMNS else ""
    return {
        "name": choice.key,
        "label": _shown(choice.about) or unnamed,
        "guess": choice.guess,
        "options": [{"value": option, "label": _label(doubt, option)} for option in choice.options],
    }


def _label(doubt: Doubt, option: str) -> str:
    if doubt is Doubt.UNIT:
        return unit_name(Unit(option))
    if option in _OPTIONS or doubt in (Doubt.ENCODING, Doubt.YEAR):
        return str(_OPTIONS.get(option, option))
    return f"{name_of(option)} (120/80)" if option == PRESSURE else name_of(option)


def _shown(cell: str) -> str:
    return "".join(one if one.isprintable() else " " for one in cell[:_PREVIEW_CHARS])
