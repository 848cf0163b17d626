"""Runs the direct path's own handlers on a relative's record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Share
from accounts.services.visits import note_visit
from agent.context import ReadOnlyError, TurnContext
from agent.direct.adjusting import adjust_reminders
from agent.direct.answer import DirectAnswer, Handler
from agent.direct.asking import answer_about_readings
from agent.direct.care import take_care
from agent.direct.dosing import mark_doses
from agent.direct.labs import answer_about_labs
from agent.direct.logbook import Logbook
from agent.direct.medicines import answer_medicine_question, note_medicine_news
from agent.direct.reading_receipts import from_request
from agent.direct.recording import record_statement
from agent.direct.reminding import set_reminders
from agent.family.overview import answer_how_they_are
from agent.family.retelling import Mention, Retelling
from agent.family.words import pattern, reworded_for_carer
from archives.report.requests import report_request_in
from care.understanding.doses import read_dose_reports
from care.understanding.medicines import read_medicine_question
from care.understanding.requests import read_requests
from chat.errors import Conflict
from chat.models import Receipt
from chat.services.receipts import undo_receipt
from records.display import joined
from records.understanding import read_question, read_statement
from records.units import UnitChoices

_CARE_HANDLERS = {
    "reminders": (adjust_reminders, set_reminders),
    "doses": (mark_doses, answer_medicine_question, note_medicine_news),
    "questions": (answer_medicine_question,),
}


@dataclass(frozen=True, kw_only=True)
class Errand:
    """What a message says of one person, retold in their voice for each parser."""

    statement: str
    question: str
    care: str
    care_kind: str  # Which of the care handlers it may be for.

    @classmethod
    def of(cls, retelling: Retelling, mentions: Sequence[Mention]) -> "Errand":
        statement, question = retelling.as_told_by(mentions), retelling.as_asked_by(mentions)
        if not mentions or any(pattern("asks", name).search(statement) for name in ("new_reminder", "about_reminders")):
            care, kind = statement, "reminders"
        elif mentions[0].opens_its_clause or pattern("asks", "has_taken").match(statement):
            care, kind = retelling.as_told_by(mentions, only_their_clauses=True), "doses"
        else:
            care, kind = question, "questions"
        return cls(statement=statement, question=question, care=care, care_kind=kind)

    def concerns_care(self, *, now: datetime, medicines: Sequence[str]) -> bool:
        if self.care_kind == "reminders":
            return bool(read_requests(self.care, now=now) or pattern("asks", "about_reminders").search(self.care))
        marks_a_dose = self.care_kind == "doses" and read_dose_reports(self.care, now=now, names=medicines)[0]
        return bool(marks_a_dose or read_medicine_question(self.care, today=now.date(), names=medicines))

    def states_readings(self, *, now: datetime, units: UnitChoices) -> bool:
        said = read_statement(self.statement, now=now, units=units)
        return bool(said.readings or said.doubts or said.meals)

    def asks_about_readings(self, *, now: datetime, units: UnitChoices) -> bool:
        return read_question(self.question, today=now.date(), units=units) is not None


def run_care(context: TurnContext, share: Share | None, errand: Errand) -> DirectAnswer | None:
    """`share` is None for the user's own record."""

    def care_then_readings(context: TurnContext) -> DirectAnswer | None:
        cared = take_care(context, handlers=_CARE_HANDLERS[errand.care_kind])
        if cared is None or (cared.complete and errand.care_kind != "doses"):
            return cared
        if errand.care_kind == "doses" and errand.care != errand.statement:
            # Only their own clauses were read for doses.
            context.left_to_read += errand.statement.removeprefix(errand.care).lstrip(",，")
            cared = replace(cared, complete=not context.left_to_read.strip(" .。!！"))
        return together([cared, None if cared.complete else record_statement(context)])

    return _run(context, share, errand.care, care_then_readings)


def run_statement(context: TurnContext, share: Share | None, errand: Errand) -> DirectAnswer | None:
    return _run(context, share, errand.statement, record_statement)


def run_question(context: TurnContext, share: Share | None, errand: Errand) -> DirectAnswer | None:
    def answer(context: TurnContext) -> DirectAnswer | None:
        overview = answer_how_they_are(context) if share else None
        return overview or answer_about_labs(context) or answer_about_readings(context)

    return _run(context, share, errand.question, answer)


def run_report(context: TurnContext, share: Share, errand: Errand) -> DirectAnswer | None:
    request = report_request_in(errand.question, today=share.person.today())
    if request is None:
        return None
    asked = {"person": share.person_id, "from": request.period.first, "to": request.period.last}
    query = urlencode({name: value for name, value in asked.items() if value})
    text = _("Here is %(name)s's report for the doctor: [open the PDF](%(pdf)s).")
    pdf = f"{settings.SITE_URL}{reverse('report')}?{query}"
    return DirectAnswer(text % {"name": share.name, "pdf": pdf}, complete=True)


def run_move(context: TurnContext, share: Share | None, receipts: Sequence[Receipt]) -> DirectAnswer | None:
    """Takes readings out of the record that they went to, and puts them in this one."""

    @transaction.atomic
    def move(context: TurnContext) -> DirectAnswer:
        for receipt in receipts:
            undo_receipt(actor=context.user, receipt=receipt)
        logbook = Logbook(context)
        moved = [logbook.record(from_request(one.request), place=place) for place, one in enumerate(receipts)]
        lines = "\n".join(f"- {receipt.text}" for receipt in moved)
        return DirectAnswer(_("I have moved this here from the other record:") + f"\n\n{lines}", complete=True)

    try:
        return _run(context, share, context.text, move)
    except Conflict as error:
        return DirectAnswer(str(error.detail), complete=True)
    except ValidationError as error:
        return DirectAnswer(joined(error.messages), complete=True)


def together(answers: Sequence[DirectAnswer | None]) -> DirectAnswer | None:
    given = [answer for answer in answers if answer]
    return DirectAnswer("\n\n".join(one.text for one in given), complete=given[-1].complete) if given else None


def _run(context: TurnContext, share: Share | None, text: str, handler: Handler) -> DirectAnswer | None:
    notes_before = len(context.notes)
    try:
        with context.about(share, text=text):
            answer = handler(context)
    except ReadOnlyError as refusal:
        context.notes.append(str(refusal))
        return DirectAnswer(str(refusal), complete=True)
    if share is None:
        return answer
    if answer is None:
        del context.notes[notes_before:]
        return None
    note_visit(actor=context.user, person=share.person)
    context.has_read_others_record = True
    context.notes[notes_before:] = [
        *(f"About {share.name}, not the user: {note}" for note in context.notes[notes_before:]),
        _in_brief(share),
    ]
    heading = _("**%(name)s's record**") % {"name": share.name}
    return replace(answer, text=f"{heading}\n\n{reworded_for_carer(answer.text, share.name)}")


def _in_brief(share: Share) -> str:
    """Or a model would advise on a relative from the user's own profile."""
    person = share.person
    facts = {"age": person.age, "conditions": person.conditions, "allergies": person.allergies}
    known = [f"{name} {value}" for name, value in (facts | {"medicines": person.medicines}).items() if value]
    return f"{share.name} is in the user's care ({share.relation}). {'; '.join(known)}"
