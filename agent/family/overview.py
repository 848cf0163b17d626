"""Answers "how is Mum?", and says where to do for her what chat does not."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Person, Share
from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.small_talk import allergies_text, asks_about_allergies
from agent.family.words import pattern
from archives.understanding.clauses import asks
from archives.understanding.statements import statements_in
from care.answers import doses_text
from care.planning.wishes import read_wish
from care.selectors.doses import doses_on
from care.wording import bullets
from records.display import reading_text
from records.metrics import Metric
from records.selectors import latest_readings

_LATELY = timedelta(days=14)


def answer_how_they_are(context: TurnContext) -> DirectAnswer | None:
    if asks_about_allergies(context.text):
        return DirectAnswer(allergies_text(context.person), complete=True)
    if not pattern("asks", "how_they_are").fullmatch(context.text):
        return None
    person = context.person
    doses = doses_on(person=person, day=person.today())
    parts = [_latest(person), *([doses_text(_("Today's medicines:"), doses)] if doses else [])]
    return DirectAnswer("\n\n".join(parts), complete=True)


def point_to_their_pages(share: Share, retold: str) -> DirectAnswer | None:
    """Or a carer would think that "Mum is allergic to penicillin" had reached her record."""
    if not share.may_manage or asks(retold):
        return None
    if wish := read_wish(retold):
        text = _("A plan for %(name)s is made on [their Care page](%(page)s).")
        return DirectAnswer(text % {"name": share.name, "page": _page("care", share)}, complete=wish.complete)
    own = (one for one in statements_in(retold, today=share.person.today()) if not one.about)
    if any(matter.startswith(("allergy", "illness")) for statement in own for matter in statement.matters):
        text = _("I have not put this in %(name)s's record. You can add it to [their profile](%(page)s).")
        return DirectAnswer(text % {"name": share.name, "page": _page("settings-profile", share)}, complete=False)
    return None


def _latest(person: Person) -> str:
    lines = [
        reading_text(Metric(one.metric), one.values, one.local_at, one.context, person=person)
        for one in latest_readings(person=person)
        if one.date >= person.today() - _LATELY
    ]
    return bullets(_("The latest readings:"), lines) if lines else _("There are no readings from the last two weeks.")


def _page(name: str, share: Share) -> str:
    return f"{settings.SITE_URL}{reverse(name)}?person={share.person_id}"
