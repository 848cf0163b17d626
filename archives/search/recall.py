from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
from django.db.models import F, QuerySet

from accounts.models import User
from archives.models import Passage
from archives.search.corpus import Corpus, Mask
from archives.search.ranking import Scores, score, windows
from archives.search.terms import topic_terms, weighted_terms
from archives.understanding.requests import without_framing
from archives.understanding.times import period_in
from chat.models import Thread
from database.prepared import AnyOf, Prepared, Slot
from inference.embeddings import embed
from language.periods import Period
from language.script import fold

# Embedding takes time in proportion to length, and a turn is waiting.
_LONGEST_QUERY = 300
_MOST_TERMS = 48
_NEARLY_ALL = 0.66


@dataclass(frozen=True)
class Query:
    text: str
    terms: dict[int, float]
    period: Period | None
    # Such as "thank you": it names nothing to look for.
    is_small_talk: bool = False

    @classmethod
    def read(cls, text: str, *, today: date) -> Self:
        if len(text) > _LONGEST_QUERY:
            text = f"{text[: _LONGEST_QUERY // 2]} {text[-_LONGEST_QUERY // 2 :]}"
        words = fold(text)
        if when := period_in(words, today=today):
            words = f"{words[: when.start]} {words[when.end :]}"
        subject = weighted_terms(without_framing(words))
        terms = subject or ({} if when else weighted_terms(words))
        weightiest = sorted(terms.items(), key=lambda term: -term[1])[:_MOST_TERMS]
        return cls(text, dict(weightiest), when.value if when else None, is_small_talk=not subject and not when)


def recall(
    *, user: User, query: Query, limit: int, only_relevant: bool = False, besides: Thread | None = None
) -> list[Passage]:
    """The best first. `besides` leaves out those messages of a thread that its model is given anyway."""
    vectors = embed([query.text]) if query.terms or not query.period else None
    corpus = Corpus.load(user, vector=None if vectors is None else vectors[0])
    if not len(corpus):
        return []
    among = np.ones(len(corpus), dtype=bool)
    if besides:
        among = ~(corpus.in_thread(besides.pk) & (corpus.positions > besides.summary_position))
    if query.period and not query.terms:
        scores = _whatever_was_said(corpus, query.period, among)
    else:
        scores = score(corpus, query.terms, topics=topic_terms(query.text), period=query.period, among=among)
    values = scores.values * scores.relevant if only_relevant else scores.values
    best = np.lexsort((-corpus.days, -values))[: min(limit, np.count_nonzero(values))]
    ids = corpus.ids[best].tolist()
    passages = {passage.pk: passage for passage in _passages(ids=ids)} if ids else {}
    return [passages[pk] for pk in ids if pk in passages]


def whole_passages() -> QuerySet[Passage]:
    return Passage.objects.select_related("message", "memory", "archive").defer("vector", "terms")


@Prepared
def _passages(ids: Slot) -> QuerySet[Passage]:
    return whole_passages().filter(AnyOf(F("pk"), ids))


def passages_saying(*, user: User, words: str) -> list[Passage]:
    """The user's messages and memories that hold nearly all of the words. Stricter than recall, as they are to go."""
    corpus, words = Corpus.load(user), without_framing(fold(words))
    if not len(corpus):
        return []
    shares = corpus.shares(weighted_terms(words, topics=False))
    if named := topic_terms(words):
        # In the other language, only the topics are the same.
        shares = shares if shares.max() >= _NEARLY_ALL else corpus.shares(named)
    is_theirs = np.isin(corpus.voices, [Passage.Voice.USER, Passage.Voice.MEMORY])
    best = max(_NEARLY_ALL, 0.9 * (shares * is_theirs).max())
    return list(whole_passages().filter(pk__in=corpus.ids[is_theirs & (shares >= best)].tolist()).order_by("-at"))


def days_holding(*, user: User, words: str) -> set[date]:
    """The days on which a message, a memory or the archive holds every one of the words."""
    corpus, terms = Corpus.load(user), weighted_terms(words, topics=False)
    if not terms:
        return set()
    holds_all = np.logical_and.reduce([corpus.counts(term) > 0 for term in terms])
    return {date.fromordinal(day) for day in np.unique(corpus.days[holds_all]).tolist()}


def _whatever_was_said(corpus: Corpus, period: Period, among: Mask) -> Scores:
    """For a query that names only a time: memories first, and then the user's fuller messages."""
    among = among & (corpus.voices != Passage.Voice.ASSISTANT) & (corpus.sizes > 0)
    within = next((days & among for days in windows(corpus, period) if (days & among).any()), np.zeros_like(among))
    return Scores(within * (np.minimum(corpus.sizes, 40) + 40.0 * (corpus.voices == Passage.Voice.MEMORY)), within)
