"""What someone wants to ask the doctor."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Person, Role, User
from accounts.selectors import people_for
from archives.models import MAX_QUESTION_CHARS, DoctorQuestion
from archives.report.outline import one_line

_MOST_QUESTIONS = 30


def questions_of(*, reader: User, person: Person) -> QuerySet[DoctorQuestion]:
    return _visible_to(reader).filter(person=person)


def access_question(actor: User, question_id: UUID) -> DoctorQuestion:
    return get_object_or_404(_visible_to(actor), pk=question_id, person__in=people_for(actor=actor, role=Role.MANAGE))


def find_question(*, reader: User, person: Person, text: str) -> DoctorQuestion | None:
    return questions_of(reader=reader, person=person).filter(text__iexact=one_line(text)).first()


def add_question(*, actor: User, person: Person, text: str, private: bool = False) -> DoctorQuestion:
    """A question that is already on the list is not added again."""
    if known := find_question(reader=actor, person=person, text=text):
        return known
    if len(text := one_line(text)) > MAX_QUESTION_CHARS:
        raise ValidationError(_("Please keep a question within %(most)d characters.") % {"most": MAX_QUESTION_CHARS})
    if questions_of(reader=actor, person=person).count() >= _MOST_QUESTIONS:
        full = _("The list holds %(most)d questions. Please remove some that the doctor has answered.")
        raise ValidationError(full % {"most": _MOST_QUESTIONS})
    return person.doctor_questions.create(text=text, written_by=actor, private=private)


def _visible_to(reader: User) -> QuerySet[DoctorQuestion]:
    return DoctorQuestion.objects.filter(Q(private=False) | Q(written_by=reader))
