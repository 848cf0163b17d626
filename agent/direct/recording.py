"""Stores the readings, meals and corrections that a message states, and asks about what is doubtful."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.direct import doubts
from agent.direct.answer import DirectAnswer
from agent.direct.logbook import Logbook, measurements
from agent.direct.reading_receipts import Measurement
from chat.models import Receipt, Turn
from language.periods import Period
from records.bands import Bands
from records.display import day_text, joined, name_of, units_of
from records.figures import figure_of
from records.metrics import Metric
from records.series import Selection
from records.statistics import Stat
from records.subjects import subject_of
from records.understanding import read_statement, resolve_doubt
from records.understanding.results import Previous, Statement
from safety.triage import Level

MAX_WRITES = 60


def record_statement(context: TurnContext) -> DirectAnswer | None:
    logbook = Logbook(context)
    statement = _read(context, logbook)
    if len(measurements(statement.readings)) + len(statement.meals) > MAX_WRITES:
        text = _("I can save up to %(count)d readings from one message, so I saved none. Please send them in parts.")
        return DirectAnswer(text % {"count": MAX_WRITES}, complete=True)
    if statement == Statement():
        return None
    logbook.triage([*statement.readings, *(correction.new for correction in statement.corrections)])
    paragraphs = _store(context, logbook, statement)
    if statement.amends_another and context.has_written:
        paragraphs.append(
            _("I saved this as a new reading. If an earlier one was wrong, tap Undo on it, or delete it under Trends.")
        )
        context.notes.append(f"No earlier reading was changed. Tell the user: {paragraphs[-1]}")
    if statement.others and context.retold is None and not context.served_a_relative:
        paragraphs.append(not_your_reading(context))
    if statement.doubts and context.turn.mode != Turn.Mode.SAFETY:
        doubts.remember(context, statement.doubts)
        paragraphs.append(doubts.question_about(statement.doubts[0], person=context.person))
        context.notes.append(f"Not saved. Ask the user, and do not guess: {paragraphs[-1]}")
    return DirectAnswer("\n\n".join(paragraphs), complete=statement.complete) if paragraphs else None


def not_your_reading(context: TurnContext) -> str:
    context.notes.append("Not saved, and do not save it: a reading of someone who is not in the user's care.")
    return joined(
        [
            _("Thank you for looking after them. This record is yours alone, so I have not put their numbers in it."),
            _("You can keep a record for a relative in Settings > Family."),
        ]
    )


def amends_message_before(context: TurnContext) -> bool:
    """Whether this message corrects what that one stored, or answers the question that it left open."""
    logbook = Logbook(context)
    statement = _read(context, logbook)
    is_a_correction = statement.corrections or any(doubt.corrects for doubt in statement.doubts)
    return bool(is_a_correction or _settled_doubt(context, logbook))


def _settled_doubt(context: TurnContext, logbook: Logbook) -> Statement | None:
    units, before = units_of(context.person), context.message_before
    waiting = doubts.left_open_by(context, before.pk) if before else ()
    if waiting and (answer := resolve_doubt(waiting[0], context.text, now=logbook.now, units=units)):
        return replace(answer, doubts=(*answer.doubts, *waiting[1:]))
    return None


def _read(context: TurnContext, logbook: Logbook) -> Statement:
    if settled := _settled_doubt(context, logbook):
        return settled
    units = units_of(context.person)
    said_before = tuple(half for written in logbook.correctable for half in written.measurement)
    previous = Previous(readings=said_before, weight_kg=context.person.weight_kg)
    return read_statement(context.left_to_read or context.text, now=logbook.now, units=units, previous=previous)


def _store(context: TurnContext, logbook: Logbook, statement: Statement) -> list[str]:
    """Paragraphs that say what became of each thing stated."""
    saved: dict[Receipt, Measurement] = {}
    others = []
    for place, measurement in enumerate(measurements(statement.readings)):
        if logbook.was_stored_earlier(measurement, is_only_mentioned=not statement.complete):
            context.found_already_saved = True
            others.append(_("I already have this one: %(reading)s.") % {"reading": logbook.describe(measurement)})
            continue
        try:
            saved[logbook.record(measurement, place=place)] = measurement
        except ValidationError as error:
            others.append(
                joined(
                    [_("I have not saved “%(said)s” yet.") % {"said": logbook.describe(measurement)}, *error.messages]
                )
            )
    saved |= {logbook.record_meal(meal): () for meal in statement.meals}
    corrected = _correct(logbook, statement)

    undone = [receipt for receipt in (*saved, *corrected) if receipt.state != Receipt.State.DONE]
    others += [_("You undid this, so I have left it out: %(reading)s.") % {"reading": one.text} for one in undone]
    texts = [receipt.text for receipt in saved if receipt not in undone]
    context.notes += [f"Saved, do not save again: {one.text}" for one in (*saved, *corrected) if one not in undone]
    context.notes += others
    paragraphs = [_("%(sentence)s.") % {"sentence": receipt.text} for receipt in corrected if receipt not in undone]
    if len(texts) > 1:
        paragraphs.append(_("Thank you, I have saved these:") + "\n\n" + "\n".join(f"- {text}" for text in texts))
    elif texts:
        paragraphs.append(_("Thank you, I have saved it: %(reading)s.") % {"reading": texts[0]})
    standing = [said for receipt, said in (saved | corrected).items() if said and receipt not in undone]
    return [*paragraphs, *filter(None, [remarks_on(context, standing)]), *others]


def _correct(logbook: Logbook, statement: Statement) -> dict[Receipt, Measurement]:
    changes = {correction.old: correction.new for correction in statement.corrections}
    corrected = {}
    # Newest first, and each change once: it may be answering a doubt about a correction two messages back.
    for written in reversed(logbook.written if changes else []):
        if written.reading_id and changes.keys() & set(written.measurement):
            measurement = tuple(changes.pop(half, half) for half in written.measurement)
            corrected[logbook.correct(written.reading_id, measurement)] = measurement
    return dict(reversed(corrected.items()))


def remarks_on(context: TurnContext, stored: Sequence[Measurement]) -> str:
    """A gentle word on the last of each kind: where it stands, or what the day now adds up to."""
    bands, sentences, is_outside = Bands(context.person), [], False
    for measurement in {(one[0].metric, one[0].context): one for one in stored}.values():
        said, values = measurement[0], {half.metric: half.value for half in measurement}
        band = bands.of(said.metric, said.context)
        if said.metric.adds_up:
            sentences.append(_day_total(context, measurement))
        # Nobody wants to hear about their BMI every morning.
        elif band and (band.is_target or said.metric is not Metric.WEIGHT):
            sentences.append(bands.remark(name_of(subject_of(said.metric)), values, said.context))
            is_outside |= bands.standing_of(values, said.context) != "within"
            context.notes.append(sentences[-1])
    if is_outside and context.turn.triage == Level.NONE:
        sentences.append(
            _("It is worth measuring again, and telling your doctor if it stays that way or you feel unwell.")
        )
    return joined(dict.fromkeys(sentences))


def _day_total(context: TurnContext, measurement: Measurement) -> str:
    said, person = measurement[0], context.person
    total = figure_of(
        person=person, metric=said.metric, stat=Stat.SUM, selection=Selection(period=Period(said.day, said.day))
    )
    if total.value == said.value:
        return ""
    words = {"name": name_of(said.metric), "day": day_text(said.day, today=person.today()), "total": total.text(person)}
    return _("%(name)s, %(day)s: %(total)s in all.") % words
