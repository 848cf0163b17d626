"""Answers questions about medicines, and offers the changes that a message tells of. Each waits for a tap."""

from copy import copy
from datetime import date

from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.care_receipts import MEDICINE
from agent.direct.care_talk import CareTalk
from care.answers import answer_about_medicines
from care.cautions import limits_of_the_check
from care.models import Medicine
from care.models.medicines import MAX_LINE_CHARS
from care.selectors.medicines import cautions_about, medicines_of, named_in
from care.services.medicines import details_of_line
from care.understanding.medicines import Event, News, read_medicine_question, read_news
from care.wording import medicine_summary
from chat.services.receipts import Json
from language.script import fold
from records.display import day_text, joined


def answer_medicine_question(talk: CareTalk) -> DirectAnswer | None:
    person = talk.context.person
    question = read_medicine_question(talk.text, today=talk.now.date(), names=talk.medicine_names)
    answer = question and answer_about_medicines(person=person, question=question, text=fold(talk.text))
    if not answer:
        return None
    talk.context.turn.figures += answer.figures
    return talk.answer(answer.text)


def note_medicine_news(talk: CareTalk) -> DirectAnswer | None:
    news, rest = read_news(talk.text, today=talk.now.date(), names=talk.medicine_names)
    said = [part for one in news for part in offer(talk.context, one, model_will_speak=bool(rest)).split("\n\n")]
    once_each = [part for place, part in enumerate(said) if part not in said[place + 1 :]]
    return talk.answer("\n\n".join(once_each), rest=rest) if said else None


def offer(context: TurnContext, news: News, *, model_will_speak: bool) -> str:
    """What to tell the user. A model may leave a caution out, so then the receipt carries it."""
    person, details = context.person, details_of_line(news.line[:MAX_LINE_CHARS])
    known = named_in(details["name"], medicines_of(person=person, include_stopped=True))
    # Another brand of the same ingredient is a second product, unless it is being changed or stopped.
    if news.event not in (Event.STOPPED, Event.CHANGED):
        known = [medicine for medicine in known if fold(medicine.name) == fold(details["name"])]
    medicine = known[0] if known else None
    day = news.day or (None if news.event in (Event.TAKING, Event.ADDED) and not medicine else person.today())
    if news.event is Event.STOPPED and (medicine is None or medicine.stopped_on):
        return _("“%(name)s” is not among your medicines.") % {"name": details["name"]}
    change = _change(medicine, news, details, day)
    if change is None:
        context.found_already_saved = True
        return _("I already have this on your list: %(medicine)s.") % {"medicine": medicine and medicine.summary}
    text, details = change
    if day:
        text = _("%(change)s (from %(day)s)") % {"change": text, "day": day_text(day, today=person.today())}
    is_new = medicine is None or medicine.stopped_on is not None
    cautions = (
        [one.text for one in cautions_about(details.get("name") or known[0].name, person=person)] if is_new else []
    )
    request = {
        "medicine": medicine and medicine.pk,
        "stop": news.event is Event.STOPPED,
        "day": day,
        "details": details,
    }
    sentence = _("%(sentence)s.") % {"sentence": text}
    context.write(
        MEDICINE, text=joined([sentence, *cautions]) if model_will_speak else text, request=request, needs_tap=True
    )
    asking = joined([sentence, _("Tap Confirm to save this.")])
    return "\n\n".join([*cautions, asking, *([limits_of_the_check()] if is_new else [])])


def _change(medicine: Medicine | None, news: News, details: Json, day: date | None) -> tuple[str, Json] | None:
    """The receipt's words, and the details to write. None if nothing would change."""
    if medicine is None:
        return _("Add medicine: %(medicine)s") % {"medicine": news.line}, details
    if news.event is Event.STOPPED:
        return _("Mark as stopped: %(medicine)s") % {"medicine": medicine.summary}, {}
    given = {name: value for name, value in details.items() if value and name not in ("name", "as_typed")}
    new = {name: value for name, value in given.items() if _plain(value) != _plain(getattr(medicine, name))}
    if news.event is Event.STARTED and news.day and not (medicine.started_on or medicine.stopped_on):
        return _("Start date of %(medicine)s") % {"medicine": medicine.name}, new | {"started_on": day}
    if not new and not medicine.stopped_on:
        return None
    changed = copy(medicine)
    vars(changed).update(new | ({"as_typed": ""} if new else {}))
    wording = _("Mark as started again: %(medicine)s") if medicine.stopped_on else _("Change medicine to: %(medicine)s")
    return wording % {"medicine": medicine_summary(changed)}, new


def _plain(value: object) -> object:
    return fold(value).replace(" ", "") if isinstance(value, str) else value
