"""Scores passages by their words, their meaning, their neighbours and their day."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np

from archives.models import Passage
from archives.search.corpus import Corpus, Floats, Mask
from language.periods import Period

_SATURATION, _LENGTH_DISCOUNT = 1.2, 0.6  # BM25's k1 and b.
_SMALLEST_CORPUS = 50  # Among a handful of messages, every word would seem common.
_MEANING = 0.5
# What a passage gains from the one so many places before it. An answer often has none of its question's words.
_NEIGHBOURS = {1: 0.4, 2: 0.25, -1: 0.15, -2: 0.1}
_THREAD = 0.4
_SUBSTANCE = 0.15
_ONLY_A_QUESTION = 0.6
_IN_PERIOD = 0.8
_WIDER_BY_DAYS = (0, 3, 14, 60)

# Past either of these a passage is about the query, and not merely the nearest thing to it.
_SIMILAR, _COVERED = 0.5, 0.4
_FAINTLY_SIMILAR = 0.25


@dataclass(frozen=True)
class Scores:
    values: Floats  # Zero for a passage that has nothing to do with the query.
    relevant: Mask


def score(
    corpus: Corpus, terms: Mapping[int, float], *, topics: Mapping[int, float], period: Period | None, among: Mask
) -> Scores:
    keywords, coverage = _bm25(corpus, terms)
    similarities = corpus.similarities
    relevant = among & ((coverage >= _COVERED) | (similarities >= _SIMILAR) | (corpus.shares(topics) > 0))
    relevant |= among & (coverage >= _COVERED / 2) & (similarities >= (_SIMILAR + _FAINTLY_SIMILAR) / 2)

    own = (1 - _MEANING) * _scaled(keywords) + _MEANING * _scaled(similarities - np.median(similarities))
    own *= (keywords > 0) | (similarities >= _FAINTLY_SIMILAR)
    values = own + _from_context(corpus, own)
    values *= 1 + _SUBSTANCE * np.log1p(np.minimum(corpus.sizes, 40))
    values[corpus.voices == Passage.Voice.USER_ASKING] *= _ONLY_A_QUESTION
    if period:
        within = next((days for days in windows(corpus, period) if (days & relevant).any()), None)
        values *= 1 + _IN_PERIOD * (next(windows(corpus, period)) if within is None else within)
    return Scores(values * among, relevant)


def windows(corpus: Corpus, period: Period) -> Iterator[Mask]:
    """The period, and then ever wider ones, since people misremember when they said something."""
    first, last = (period.first or date.min).toordinal(), period.last.toordinal()
    for days in _WIDER_BY_DAYS:
        yield (corpus.days >= first - days) & (corpus.days <= last + days)


def _bm25(corpus: Corpus, terms: Mapping[int, float]) -> tuple[Floats, Floats]:
    """Each passage's score, and the share of the query that it holds, with rare terms counting for more."""
    scores, held, whole = np.zeros(len(corpus)), np.zeros(len(corpus)), 0.0
    lengths = 1 - _LENGTH_DISCOUNT + _LENGTH_DISCOUNT * corpus.sizes / max(corpus.sizes.mean(), 1)
    for term, weight in terms.items():
        counts = corpus.counts(term)
        holders = max(int(np.count_nonzero(counts)), 1)
        rarity = weight * np.log(1 + (max(len(corpus), _SMALLEST_CORPUS) - holders + 0.5) / (holders + 0.5))
        scores += rarity * counts / (counts + _SATURATION * lengths)
        held += rarity * (counts > 0)
        whole += rarity
    return scores, held / (whole or 1)


def _from_context(corpus: Corpus, own: Floats) -> Floats:
    gained = np.zeros(len(corpus))
    for distance, share in _NEIGHBOURS.items():
        is_neighbour = np.roll(corpus.threads, distance) == corpus.threads
        is_neighbour &= np.roll(corpus.positions, distance) == corpus.positions - distance
        gained += share * np.roll(own, distance) * is_neighbour
    # One thread may run for months, so a conversation is a thread's messages of one day.
    is_first = (np.roll(corpus.threads, 1) != corpus.threads) | (np.roll(corpus.days, 1) != corpus.days)
    is_first[0] = True
    best = np.maximum.reduceat(own, np.flatnonzero(is_first))[is_first.cumsum() - 1]
    gained += _THREAD * best * (own > 0)
    return gained


def _scaled(values: Floats) -> Floats:
    values = np.maximum(values, 0)
    return values / (values.max() or 1)
