"""Finds the plain statements in a message by rule. A memory's text is always the user's own words."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from archives.understanding.clauses import has, joined, stated_clauses, words
from archives.understanding.feelings import feeling_in
from archives.understanding.times import day_in
from archives.understanding.topics import topics_in
from archives.understanding.wordlists import patterns_in, read_list
from language.script import HAN, fold
from language.search import search_tokens
from language.vocabulary import any_of
from records.understanding.lexicon import lexicon_for
from safety.triage import mentions_symptom

MAX_STATEMENT_CHARS = 1000
_MOST_PER_MESSAGE = 8
_LONGEST_CLAUSE = 240
_NUMBER = re.compile(r"(?<![a-z\d.])\d{1,9}(?:\.\d+)?")
_PRONOUN = re.compile(r"^(?:he|she|his|her)\b|^[他她]")


@dataclass(frozen=True)
class Statement:
    kind: str
    text: str
    # The matters that it settles, such as "habit:coffee". A newer statement on the same ones takes its place.
    matters: tuple[str, ...] = ()
    ends: bool = False
    about: str = ""
    tags: tuple[str, ...] = ()
    numbers: tuple[float, ...] = ()
    day: date | None = None


@dataclass(frozen=True)
class _Rule:
    kind: str
    topic: str
    ends: bool
    needs: frozenset[str]
    patterns: list[re.Pattern[str]]


def statements_in(text: str, *, today: date) -> list[Statement]:
    found: list[Statement] = []
    about = ""
    for clauses in stated_clauses(text):
        opened: list[str] = []
        for clause in clauses:
            # A Chinese clause often leaves out its subject, which is then that of the clause before.
            goes_on = bool(HAN.match(clause)) and not clause.startswith("我") and clause is not clauses[0]
            named = _whom(fold(clause))
            about = named or (about if goes_on or _PRONOUN.match(fold(clause)) else "")
            has_subject = bool(about) or any("我" in one for one in clauses[: clauses.index(clause) + 1])
            if statement := _read(clause, today=today, has_subject=has_subject):
                found.append(replace(statement, about=about or ("other" if _PRONOUN.match(fold(clause)) else "")))
                opened = [clause]
            elif opened and len(joined([*opened, clause], text)) < _LONGEST_CLAUSE:
                # What follows, such as "500 mg twice a day", belongs to the statement.
                opened.append(clause)
                found[-1] = _with_text(_continued(found[-1], clause), joined(opened, text), today=today)
    return found[:_MOST_PER_MESSAGE]


def as_statement(text: str, *, today: date, kind: str = "fact") -> Statement:
    """For words that are to be kept whole, whether or not a rule knows their form."""
    known = statements_in(text, today=today)
    statement = known[0] if known else Statement(kind, text, about=_whom(fold(text)))
    matters = tuple(dict.fromkeys(matter for one in known for matter in one.matters))
    return _with_text(replace(statement, matters=matters), text, today=today)


def _read(clause: str, *, today: date, has_subject: bool) -> Statement | None:
    folded = fold(clause)
    if len(clause) > _LONGEST_CLAUSE or has("unsure", folded):
        return None
    if HAN.match(folded) and not (has_subject or _PRONOUN.match(folded) or has("own_opening", folded)):
        statement = _symptom(folded)
    else:
        statement = _by_rule(folded, moods=False) or _symptom(folded) or _by_rule(folded, moods=True)
    return _with_text(statement, clause, today=today) if statement else None


def _by_rule(folded: str, *, moods: bool) -> Statement | None:
    for rule in _rules():
        if (rule.kind == "mood") != moods:
            continue
        for match in filter(None, (pattern.match(folded) for pattern in rule.patterns)):
            what = match.groupdict().get("what") or ""
            topics = topics_in(what)
            needed = tuple(f"{sort}:{topic}" for topic, sort in topics.items() if sort in rule.needs)
            if rule.needs and not (needed or ("feeling" in rule.needs and feeling_in(folded))):
                continue
            names = _allergens(what) if rule.topic == "allergy" else [_name(what)] * bool(rule.topic)
            matters = needed or tuple(f"{rule.topic}:{name}" for name in names)
            return Statement(rule.kind, folded, matters, rule.ends)
    return None


def _allergens(listed: str) -> list[str]:
    """Each on its own, so that a word on one of them never hides the others."""
    items = filter(None, re.split(r"\b(?:and|or)\b|[和、跟及与/&]|还有", listed))
    names = ([topic for topic in topics_in(item) if topic != "medicine"] or [_name(item)] for item in items)
    return [name for found in names for name in found]


def _name(what: str) -> str:
    return "-".join(dict.fromkeys(search_tokens(what)))[:100]


def _continued(statement: Statement, clause: str) -> Statement:
    """A list can run on past a comma."""
    more = [f"{sort}:{topic}" for topic, sort in topics_in(clause).items() if sort in ("drug", "illness")]
    if any(matter.startswith("allergy:") for matter in statement.matters):
        more = [f"allergy:{name}" for name in _allergens(fold(clause)) if name]
    sorts = {matter.partition(":")[0] for matter in statement.matters}
    return replace(statement, matters=(*statement.matters, *(one for one in more if one.partition(":")[0] in sorts)))


def _symptom(folded: str) -> Statement | None:
    symptoms = [topic for topic, sort in topics_in(folded).items() if sort == "symptom"]
    is_over = bool(symptoms) and has("relief", folded)
    is_named = mentions_symptom(folded) or "insomnia" in symptoms
    is_had = is_named and not has("denial", words("inability").sub("", folded))
    if not (is_over or is_had) or has("lecture", folded) or not has("speaker", folded):
        return None
    return Statement("symptom", folded, ends=is_over)


def _with_text(statement: Statement, text: str, *, today: date) -> Statement:
    folded = fold(text)
    return replace(
        statement,
        text=text[:MAX_STATEMENT_CHARS],
        tags=tuple(topics_in(text)),
        numbers=tuple(map(float, _NUMBER.findall(re.sub(r"(?<=\d),(?=\d{3})", "", folded))))[:10],
        day=day_in(folded, today=today, ahead=statement.kind == "plan"),
    )


def _whom(folded: str) -> str:
    match = _subject().match(folded)
    return relations()[match["who"]] if match else ""


@cache
def relations() -> dict[str, str]:
    """Each word for another person, with the label of the relation."""
    return {word: roles["person"] for word, roles in lexicon_for("statements").roles.items() if "person" in roles}


@cache
def _subject() -> re.Pattern[str]:
    parts = read_list("statements")["parts"]
    opening = rf"{parts['en_lead']}(?:my )?|{parts['zh_lead']}{parts['zh_small']}我?[家的]?"
    return re.compile(rf"(?:{opening})(?P<who>{any_of(relations())})")


@cache
def _rules() -> list[_Rule]:
    lists = read_list("statements")
    english = "^{en_lead}{en_who}{en_small}".format_map(lists["parts"])
    chinese = "^{zh_lead}{zh_small}{zh_who}?{zh_small}".format_map(lists["parts"])

    def filled(line: str) -> str:
        return line.replace("{I}", chinese if HAN.search(line) else english).replace("{people}", any_of(relations()))

    return [
        _Rule(
            rule["kind"],
            rule.get("topic", ""),
            rule.get("ends", False),
            frozenset(rule.get("needs", ())),
            patterns_in("\n".join(map(filled, rule["patterns"].splitlines()))),
        )
        for rule in lists["rule"]
    ]
