"""Lab results in chat. A model is given confirmed rows and nothing else of a report."""

import re
from dataclasses import replace

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.family.relatives import parties_in, retell
from agent.links import without_addresses
from agent.sources import add_source
from archives.understanding.clauses import asks
from records.labs.histories import History, histories_of
from records.labs.models import LabResult
from records.labs.reading.catalogue import catalogue
from records.labs.reading.questions import LabQuestion, is_a_report, read_lab_question
from records.labs.reading.words import IDENTITY
from records.labs.selectors import Result

_PAGE = "/trends/labs"
_MOST_TESTS, _MOST_RESULTS = 20, 4
_MARKUP = re.compile(r"[\\`*_\[\]<>]")


def point_to_labs_page(context: TurnContext) -> DirectAnswer | None:
    if not (context.turn.message.withheld and is_a_report(context.text)):
        return None
    # After a false alarm a model answers all the same, and must not be given the message.
    context.retold = "(I pasted a lab report. It is kept from you for privacy; I can add it under Trends, Labs.)"
    _link(context)
    text = _(
        "This looks like a lab report. It may hold a name or an id number, so I have not sent it to a model. "
        "Add it under Trends, Labs and check the rows. Then you can ask me about any result."
    )
    return DirectAnswer(text, complete=True)


def answer_about_labs(context: TurnContext) -> DirectAnswer | None:
    question = read_lab_question(context.text, is_question=asks(context.text))
    if question is None:
        return None
    if question.complete and question.asks_meaning and len(question.tests) in (1, 2) and not question.is_about_own:
        return _explain(context, question)
    histories = _asked_for(context, question)
    if not histories:
        return _nothing_saved(context, question)
    lines = [_line(history, earlier=_MOST_RESULTS - 1 if question.tests else 0) for history in histories[:_MOST_TESTS]]
    if len(histories) > _MOST_TESTS:
        lines.append(_("The rest are under Trends, Labs."))
    explained = [history.about for history in histories if len(histories) == 1 and history.about]
    # A report is text that the user did not write. As a source, it makes this turn's writes wait for a tap.
    context.notes += ["The user's own lab results, to be quoted exactly:", *lines, *explained]
    _link(context)
    if not (question.complete or (question.is_about_own and not _names_someone_else(context))):
        return None
    listed = "\n".join("- " + _MARKUP.sub(r"\\\g<0>", line) for line in lines)
    return DirectAnswer("\n\n".join([_("From your lab reports:"), listed, *explained]), complete=question.complete)


def _names_someone_else(context: TurnContext) -> bool:
    return bool(parties_in(retell(context.text, now=context.person.now(), shares=()), ()))


def _explain(context: TurnContext, question: LabQuestion) -> DirectAnswer | None:
    tests = [catalogue()[key] for key in question.tests]
    texts = [test.about[context.language] for test in tests]
    if context.language == "en":
        texts = [f"{test.title['en']}: {text}" for test, text in zip(tests, texts, strict=True)]
    context.notes += texts
    # A model can say more, with the library's help.
    return None if context.endpoint else DirectAnswer("\n\n".join(texts), complete=True)


def _asked_for(context: TurnContext, question: LabQuestion) -> list[History]:
    """Those with a flag come first. A row that someone filled with a name or an id number is left out."""
    histories = [
        replace(history, results=results)
        for history in histories_of(context.person)
        if (results := [one for one in history.results if not IDENTITY.search(_facts(one))])
    ]
    named = [one for one in histories if not one.latest.test and one.latest.name.lower() in context.text.lower()]
    if question.tests:
        histories = [history for history in histories if history.key in question.tests] + named
    if question.only_flagged:
        histories = [history for history in histories if history.latest.flag] or histories
    return sorted(histories, key=lambda history: (history not in named, not history.latest.flag))


def _facts(result: Result) -> str:
    return f"{result.name} {result.value} {result.unit} {result.range}"


def _line(history: History, *, earlier: int) -> str:
    latest, *before = history.results[::-1][: earlier + 1]
    text = _("%(name)s: %(result)s.") % {"name": latest.name, "result": _dated(latest)}
    if latest.range:
        text += " " + _("The report's range is %(range)s.") % {"range": latest.range}
    if before:
        text += " " + _("Before that: %(results)s.") % {"results": "; ".join(map(_dated, before))}
    return without_addresses(text)


def _dated(result: Result) -> str:
    value = f"{result.value} {result.unit}".strip()
    if result.flag:
        value += f" ({LabResult.Flag(result.flag).label.lower()})"
    return _("%(value)s on %(date)s") % {"value": value, "date": date_format(result.date)}


def _nothing_saved(context: TurnContext, question: LabQuestion) -> DirectAnswer | None:
    if not question.is_about_own:
        return None
    context.notes.append("No such lab result is saved. Reports are added under Trends, Labs.")
    # They may have told it in chat instead, which a model is given from memory.
    if context.endpoint or not question.complete:
        return None
    _link(context)
    return DirectAnswer(_("You have no such lab result saved. You can add a report under Trends, Labs."), complete=True)


def _link(context: TurnContext) -> None:
    add_source(context, title=_("Lab results"), url="", credit=_("Trends"), path=_PAGE)
