"""Decides whose record a message is for, and asks when that is unclear.

A message may go on from the one before it ("no, 155", "and last week?"), so whom that one was about is kept.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.models import Share
from agent.context import CONVERSATION_GAP, TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.asking import follow_up_in
from agent.direct.care_talk import CareTalk
from agent.direct.reading_receipts import READING
from agent.direct.recording import amends_message_before, not_your_reading
from agent.family.errands import Errand, run_care, run_move, run_question, run_report, run_statement, together
from agent.family.overview import point_to_their_pages
from agent.family.relatives import Party, only_names, parties_in, retell
from agent.family.words import is_answer, pattern
from care.understanding.labels import read_label
from chat.models import Receipt, Turn
from language.script import fold
from records.display import joined, units_of
from records.understanding import read_statement


class _FamilyTalk:
    def __init__(self, context: TurnContext) -> None:
        self.context, self.shares = context, context.cared_for
        self.now: datetime = context.turn.message.at.astimezone(context.person.zone)
        self.units = units_of(context.person)
        self.retelling = retell(context.left_to_read or context.text, now=self.now, shares=self.shares)

    @cached_property
    def kept(self) -> dict[str, Any]:
        before = self.context.message_before
        return (before and cache.get(f"family:{before.pk}")) or {}

    def keep(self, **facts: Any) -> None:
        cache.set(f"family:{self.context.turn.message_id}", facts, CONVERSATION_GAP.total_seconds())

    @property
    def talked_of(self) -> Share | None:
        return next((share for share in self.shares if share.pk == self.kept.get("about")), None)

    @cached_property
    def parties(self) -> list[Party]:
        return parties_in(self.retelling, self.shares, talked_of=self.talked_of)

    def errand_for(self, party: Party) -> Errand:
        return Errand.of(self.retelling, party.mentions)

    def ask(self, candidates: Sequence[Share], errand: Errand) -> DirectAnswer:
        if self.context.turn.mode == Turn.Mode.SAFETY:
            return DirectAnswer("", complete=True)
        self.keep(errand=asdict(errand), candidates=[share.pk for share in candidates])
        names = " / ".join(share.name for share in candidates)
        question = (
            _("Is this about %(name)s? Say “yes”, or “mine” if it is about you.") % {"name": names}
            if len(candidates) == 1
            else _("Whom is this about: %(names)s, or you?") % {"names": names}
        )
        return DirectAnswer(joined([_("I want to use the right record."), question]), complete=True)

    def run_all(self, share: Share | None, errand: Errand) -> DirectAnswer | None:
        context = self.context
        return (
            run_care(context, share, errand)
            or run_statement(context, share, errand)
            or run_question(context, share, errand)
        )


def care_for_relative(context: TurnContext) -> DirectAnswer | None:
    """Comes before the user's own care, which would take "remind Mum" for theirs."""
    if not context.cared_for:
        return None
    talk = _FamilyTalk(context)
    if answer := _take_answer(talk) or _move_last_readings(talk) or _go_on(talk) or _ask_about_bare_dose(talk):
        return replace(answer, complete=True)
    if len(talk.parties) != 1 or not (party := talk.parties[0]).candidates or party.mentions[0].other.is_company:
        return None
    errand = talk.errand_for(party)
    if party.share is None:
        medicines = _medicines_of(party.candidates)
        return talk.ask(party.candidates, errand) if errand.concerns_care(now=talk.now, medicines=medicines) else None
    if not talk.retelling.names_the_speaker and (report := run_report(context, party.share, errand)):
        return report
    if (answer := run_care(context, party.share, errand)) is None:
        return None
    talk.keep(about=party.share.pk)
    rest = talk.retelling.without(party.mentions)
    context.left_to_read, context.served_a_relative = rest or ".", True
    return replace(answer, complete=answer.complete and not rest)


def readings_for_relatives(context: TurnContext) -> DirectAnswer | None:
    if not context.cared_for or context.served_a_relative:
        return None
    talk = _FamilyTalk(context)
    if not talk.parties:
        return _ask_if_still_about_them(talk)
    family = [party for party in talk.parties if party.candidates]
    answers, unclear = [], None
    for party in family:
        errand = talk.errand_for(party)
        is_company = all(mention.other.is_company for mention in party.mentions)
        if party.share and not is_company and talk.retelling.is_sure_of(party.mentions):
            answers.append(_record_and_answer(talk, party.share, errand))
        elif unclear is None and _is_worth_asking(talk, errand, is_company=is_company):
            unclear = talk.ask(party.candidates, errand)
    if not (answer := together([*answers, unclear])):
        return _point_to_their_pages(talk)
    if unclear is None and len(family) == 1 and family[0].share:
        talk.keep(about=family[0].share.pk)
    return _with_the_rest(talk, answer, is_asking=unclear is not None)


def _point_to_their_pages(talk: _FamilyTalk) -> DirectAnswer | None:
    party, *others = talk.parties
    if others or not party.share or party.mentions[0].other.is_company or talk.context.turn.mode == Turn.Mode.SAFETY:
        return None
    return point_to_their_pages(party.share, talk.errand_for(party).statement)


def _is_worth_asking(talk: _FamilyTalk, errand: Errand, *, is_company: bool) -> bool:
    if is_company:
        # A walk with Mum is the user's walk. A pressure taken with her may be either's.
        return bool(read_statement(talk.retelling.as_told_by_the_speaker(), now=talk.now, units=talk.units).others)
    now, units = talk.now, talk.units
    return errand.states_readings(now=now, units=units) or errand.asks_about_readings(now=now, units=units)


def _record_and_answer(talk: _FamilyTalk, share: Share, errand: Errand) -> DirectAnswer | None:
    stated = run_statement(talk.context, share, errand)
    return stated if stated and stated.complete else together([stated, run_question(talk.context, share, errand)])


def _with_the_rest(talk: _FamilyTalk, answer: DirectAnswer, *, is_asking: bool) -> DirectAnswer:
    """Says that a stranger's numbers were left out, and leaves the user's own for the next handler."""
    context, retelling = talk.context, talk.retelling
    context.left_to_read, context.served_a_relative = retelling.as_told_by_the_speaker(), True
    own = read_statement(context.left_to_read, now=talk.now, units=talk.units)
    strangers = {mention.other.said_as for party in talk.parties if not party.candidates for mention in party.mentions}
    texts = [answer.text, *([not_your_reading(context)] if any(one.said_as in strangers for one in own.others) else [])]
    is_only_readings = read_statement(retelling.as_all_the_speakers(), now=talk.now, units=talk.units).complete
    is_complete = answer.complete or is_only_readings
    # While it is asked whose the numbers are, only those that are said to be the user's are stored.
    if (own.readings or own.meals or own.doubts) and (retelling.names_the_speaker or not is_asking):
        errand = Errand.of(retell(context.left_to_read, now=talk.now, shares=()), ())
        if stated := run_statement(context, None, errand):
            texts.append(_("**Your own record**") + "\n\n" + stated.text)
        context.left_to_read = "."
        if not is_asking:
            talk.keep()
    return DirectAnswer("\n\n".join(texts), complete=is_complete)


def _ask_if_still_about_them(talk: _FamilyTalk) -> DirectAnswer | None:
    """Straight after Mum's pressure, "pulse 80" may be hers."""
    share, errand = talk.talked_of, Errand.of(talk.retelling, ())
    if share is None or talk.retelling.names_the_speaker or not errand.states_readings(now=talk.now, units=talk.units):
        return None
    return talk.ask([share], errand)


def _ask_about_bare_dose(talk: _FamilyTalk) -> DirectAnswer | None:
    """After "has Mum taken her pills?", so may "taken"."""
    if (share := talk.talked_of) is None or talk.parties or talk.retelling.names_the_speaker:
        return None
    errand = replace(Errand.of(talk.retelling, ()), care_kind="doses")
    return talk.ask([share], errand) if errand.concerns_care(now=talk.now, medicines=_medicines_of([share])) else None


def _medicines_of(shares: Sequence[Share]) -> list[str]:
    return [read_label(line).name for share in shares for line in share.person.medicines]


def _go_on(talk: _FamilyTalk) -> DirectAnswer | None:
    """A correction, an answer or a follow-up belongs to whom the message before was about."""
    share, context = talk.talked_of, talk.context
    if share is None or any(party.share != share for party in talk.parties):
        return None
    if talk.retelling.names_the_speaker and not pattern("grammar", "only_corrects").search(context.text):
        return None
    errand = Errand.of(talk.retelling, talk.parties[0].mentions if talk.parties else ())
    with context.about(share, text=errand.statement):
        amends, follows_up = amends_message_before(context), follow_up_in(context) is not None
        follows_up |= not talk.parties and errand.asks_about_readings(now=talk.now, units=talk.units)
        was_asked = not CareTalk(context).kept.keys().isdisjoint({"request", "choices"})
    answer = (
        (was_asked and run_care(context, share, errand))
        or (amends and run_statement(context, share, errand))
        or (follows_up and run_question(context, share, errand))
    )
    if answer:
        talk.keep(about=share.pk)
    return answer or None


def _take_answer(talk: _FamilyTalk) -> DirectAnswer | None:
    if "errand" not in talk.kept:
        return None
    said, errand = fold(talk.context.text), Errand(**talk.kept["errand"])
    chosen = only_names(said, now=talk.now, shares=talk.shares)
    if is_answer("no", said) or chosen == []:
        return DirectAnswer(_("All right, I have saved nothing."), complete=True)
    if is_answer("yes", said):
        chosen = [share for share in talk.shares if share.pk in talk.kept["candidates"]]
    if not chosen:
        return None
    if len(chosen) > 1:
        return talk.ask([share for share in chosen if share], errand)
    talk.keep(about=chosen[0] and chosen[0].pk)
    return talk.run_all(chosen[0], errand)


def _move_last_readings(talk: _FamilyTalk) -> DirectAnswer | None:
    """After a reading: "sorry, that was Mum's"."""
    said, before = fold(talk.context.text), talk.context.message_before
    if before is None or not pattern("answers", "was_theirs").search(said) or "?" in said:
        return None
    chosen = only_names(said, now=talk.now, shares=talk.shares)
    if not chosen or len(chosen) > 1:
        return None
    share, receipts = chosen[0], list(before.receipts.filter(kind=READING.name, state=Receipt.State.DONE))
    records = {receipt.request.get("person") for receipt in receipts}
    if len(records) != 1 or records == {share and str(share.person_id)}:
        return None
    talk.keep(about=share and share.pk)
    return run_move(talk.context, share, receipts)
