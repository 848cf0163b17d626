"""Hybrid search: a topic scores by its meaning, its keywords and its names."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import F, QuerySet

from database.prepared import AnyOf, Prepared, Slot, run_prepared
from inference import embeddings
from knowledge.library.questions import Question, holds, subject_of
from knowledge.models import Keyword, Passage, Topic
from language.script import Language, fold
from language.search import search_tokens
from safety.triage import is_medical, mentions_symptom

_SIZE = "SELECT count(*) FROM knowledge_topic"
# Forty is what pgvector's index gives by default.
_CLOSEST = """
    SELECT topic_id, -min(vector <#> %(vector)s::halfvec) FROM knowledge_passage
    WHERE embedded_by = %(model)s AND topic_id = ANY(%(candidates)s::bigint[] || ARRAY(
        SELECT topic_id FROM knowledge_passage
        WHERE embedded_by = %(model)s ORDER BY vector <#> %(vector)s::halfvec LIMIT 40
    ))
    GROUP BY topic_id
"""
_BY_KEYWORDS = 25
# Added to the cosine of the closest passage.
_KEYWORDS, _NAME, _GLOSSARY = 0.8, 0.1, 0.1
# For a question that only names the topic, as narrower topics hold the same words.
_SUBJECT = 0.3
# What the best topic must score: if the question has a word of health, none, or one of another subject.
_RELEVANT, _RELEVANT_IF_UNSURE, _RELEVANT_IF_ELSEWHERE = 0.58, 0.76, 1.3
# Stands in for the cosine until a topic has vectors.
_ASSUMED_SIMILARITY = 0.22
# The others need this share of its score, and more than chance gives.
_NEAR_THE_BEST, _BY_CHANCE = 0.55, 0.48
_PLACES_KEPT_FROM_CARDS = 3


@dataclass(frozen=True)
class Hit:
    topic: Topic
    text: str
    score: float


def search_library(text: str, *, limit: int) -> list[Hit]:
    """The best first, one for each topic, and none that is merely the nearest thing to an unrelated question."""
    question = Question.read(text)
    topics, scores = _scored(question)
    least = max(_NEAR_THE_BEST * max(scores.values(), default=0), _BY_CHANCE)
    ranked = [topics[pk] for pk in sorted(scores, key=lambda pk: -scores[pk]) if scores[pk] >= least]
    chosen = _one_for_each(ranked, question.language)[:limit]
    by_key = {topic.key: scores[topic.pk] for topic in reversed(ranked)}
    passages = defaultdict(list)
    for pk, passage in _texts(topics=[topic.pk for topic in chosen]) if chosen else ():
        passages[pk].append(passage)
    return [
        Hit(topic, _best_passage(passages[topic.pk], question, topic), by_key[topic.key])
        for topic in chosen
        if passages[topic.pk]
    ]


def _scored(question: Question) -> tuple[dict[int, Topic], dict[int, float]]:
    if not any(question.terms.values()) or not (size := run_prepared(_SIZE, {})[0][0]):
        return {}, {}
    coverage, rarity = _keyword_coverage(question, size)
    bar = _bar_for(question)
    if not coverage and bar > _RELEVANT:
        return {}, {}
    candidates = sorted(coverage, key=lambda pk: -coverage[pk])[:_BY_KEYWORDS]
    similarity = _similarities(question.text, candidates)
    topics = {topic.pk: topic for topic in _topics(ids=[*candidates, *similarity])}
    subject = subject_of(question.text)
    scores = {
        pk: similarity.get(pk, _ASSUMED_SIMILARITY)
        + _KEYWORDS * coverage.get(pk, 0)
        + _NAME * _named(topic, question, rarity)
        + _GLOSSARY * (topic.title.lower() in question.meanings)
        + _SUBJECT * (subject in map(fold, (topic.title, *topic.other_names)))
        for pk, topic in topics.items()
    }
    return (topics, scores) if max(scores.values(), default=0) >= bar else ({}, {})


def _bar_for(question: Question) -> float:
    text = question.text
    if holds("elsewhere", text):
        return _RELEVANT_IF_UNSURE if holds("health", text) or mentions_symptom(text) else _RELEVANT_IF_ELSEWHERE
    return _RELEVANT if question.meanings or holds("health", text) or is_medical(text) else _RELEVANT_IF_UNSURE


def _keyword_coverage(question: Question, size: int) -> tuple[dict[int, float], dict[str, float]]:
    """BM25, as a share of the most that the question could score. Also how rare each term is, from 0 to 1."""
    terms = {term for weights in question.terms.values() for term in weights}
    rows = _keywords(terms=list(terms))
    holders = Counter(row[0] for row in rows)
    rarity = {term: math.log(1 + size / (holders[term] + 1)) / math.log(1 + size) for term in terms}
    shares: dict[str, dict[str, float]] = {}
    for language, weights in question.terms.items():
        # A pair of characters that no topic holds mostly straddles two words.
        worth = {
            term: w * rarity[term] * (1 if holders[term] or term.isascii() else 0.3) for term, w in weights.items()
        }
        whole = max(sum(worth.values()), 0.6)
        shares[language] = {term: value / whole for term, value in worth.items()}
    coverage: dict[int, float] = defaultdict(float)
    for term, pk, written_in, weight in rows:
        coverage[pk] += shares[written_in].get(term, 0) * weight
    return coverage, rarity


def _similarities(text: str, candidates: list[int]) -> dict[int, float]:
    """The cosine of each topic's closest passage, for the nearest topics and for the candidates."""
    if (vectors := embeddings.embed([text])) is None:
        return {}
    asked = {"vector": embeddings.as_text(vectors[0]), "model": embeddings.model_name(), "candidates": candidates}
    return dict(run_prepared(_CLOSEST, asked))


def _named(topic: Topic, question: Question, rarity: dict[str, float]) -> float:
    """How telling the fullest of the topic's names in the question is, from 0 to 1."""
    terms = question.terms["zh" if topic.language == "zh" else "en"]
    names = (_terms_in(name) for name in (topic.title, *topic.other_names))
    return min(
        1, max((sum(rarity[term] * terms[term] for term in name) for name in names if name <= terms.keys()), default=0)
    )


@lru_cache(maxsize=2000)
def _terms_in(text: str) -> frozenset[str]:
    return frozenset(search_tokens(text))


def _one_for_each(ranked: list[Topic], language: Language) -> list[Topic]:
    """A card comes in the asker's language. Only a card that is best of all stands before the fuller topics."""
    foreign = [topic.key for topic in ranked if topic.kind == Topic.Kind.CARD and topic.language != language]
    translations = {topic.key: topic for topic in _cards(keys=foreign, language=language)} if foreign else {}
    distinct = list(dict.fromkeys(translations.get(topic.key, topic) for topic in ranked))
    first, rest = distinct[:1], distinct[1:]
    leading = (first + [topic for topic in rest if topic.kind != Topic.Kind.CARD])[:_PLACES_KEPT_FROM_CARDS]
    return leading + [topic for topic in rest if topic not in leading]


def _best_passage(passages: list[str], question: Question, topic: Topic) -> str:
    """The one with most of what is asked beyond the topic's name, or else the opening."""
    asked = question.terms["zh" if topic.language == "zh" else "en"].keys() - _terms_in(topic.title)
    return max(passages, key=lambda passage: len(asked & _terms_in(passage)))


@Prepared
def _keywords(terms: Slot) -> QuerySet[Keyword, tuple[str, int, str, float]]:
    return Keyword.objects.filter(AnyOf(F("term"), terms)).values_list("term", "topic", "topic__language", "weight")


@Prepared
def _topics(ids: Slot) -> QuerySet[Topic]:
    return Topic.objects.filter(AnyOf(F("pk"), ids))


@Prepared
def _cards(keys: Slot, language: Slot) -> QuerySet[Topic]:
    return Topic.objects.filter(AnyOf(F("key"), keys), language=language)


@Prepared
def _texts(topics: Slot) -> QuerySet[Passage, tuple[int, str]]:
    shown = Passage.objects.filter(AnyOf(F("topic"), topics), position__gt=Passage.NAMES)
    return shown.order_by("position").values_list("topic", "text")
