"""Gives a link to the doctor's report, and keeps questions for the doctor."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Share, User
from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.family.relatives import parties_in, retell
from archives.models import DoctorQuestion
from archives.report.questions import add_question, find_question
from archives.report.requests import names_the_report, question_in, report_request_in
from chat.models import Receipt
from chat.services.receipts import Json, ReceiptKind
from language.periods import Period
from records.display import joined, period_text


def _add(actor: User, request: Json) -> Json:
    return {"question": add_question(actor=actor, person=actor.person, text=request["text"], private=True).pk}


def _remove(actor: User, outcome: Json) -> None:
    DoctorQuestion.objects.filter(pk=outcome["question"], written_by=actor).delete()


DOCTOR_QUESTION = ReceiptKind("doctor_question", apply=_add, undo=_remove)


def prepare_for_the_doctor(context: TurnContext) -> DirectAnswer | None:
    if question := question_in(context.text):
        return DirectAnswer(_keep(context, question), complete=True)
    if not names_the_report(context.text):
        return None
    retelling = retell(context.text, now=context.person.now(), shares=context.cared_for)
    party = next((party for party in parties_in(retelling, context.cared_for) if party.candidates), None)
    asked = retelling.as_asked_by(party.mentions) if party else context.text
    if (request := report_request_in(asked, today=context.person.today())) is None:
        return None
    # Where a word fits several people, each gets a link that names them.
    whose: Sequence[Share | None] = party.candidates if party else [None]
    offer = "\n\n".join(_offer(context, request.period, relative) for relative in whose)
    if request.complete or not context.endpoint:
        return DirectAnswer(offer, complete=request.complete)
    # A model's reply could not carry the link, so it is shown first.
    context.gate.say(offer)
    context.notes.append("A link to the PDF report for the doctor is already shown. Answer only the rest.")
    return None


def _keep(context: TurnContext, question: str) -> str:
    is_retry = any(receipt.kind == DOCTOR_QUESTION.name for receipt in context.receipts)
    if not is_retry and find_question(reader=context.user, person=context.user.person, text=question):
        return _("That question is already in your report for the doctor.")
    text = _("Question for the doctor: %(question)s") % {"question": question}
    try:
        receipt = context.write(DOCTOR_QUESTION, text=text, request={"text": question})
    except ValidationError as refusal:
        return joined(refusal.messages)
    if receipt.state == Receipt.State.UNDONE:
        return _("You undid this, so I have left it as it was.")
    return _("I have put that in your report for the doctor. When you need it, say “make a report for my doctor”.")


def _offer(context: TurnContext, period: Period, relative: Share | None) -> str:
    values = {"from": period.first, "to": period.last, "person": relative and relative.person_id}
    query = urlencode({name: value for name, value in values.items() if value})
    words = {
        "name": relative and relative.name,
        "period": period_text(period, today=context.person.today()),
        "pdf": f"{settings.SITE_URL}{reverse('report')}?{query}",
        "page": f"{settings.SITE_URL}{reverse('trends-report')}?{query}",
    }
    if relative:
        return _("Here is %(name)s's report for the doctor (%(period)s): [open the PDF](%(pdf)s).") % words
    offer = _("Here is your report for the doctor (%(period)s): [open the PDF](%(pdf)s).") % words
    return offer + "\n\n" + _("You can also [add your questions, or share it by a link](%(page)s).") % words
