"""Telling a question from the talk around it: "Sorry to bother you, my son wants to know…", 下周要复查，……"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from language.calendar_words import LATELY
from language.script import HAN
from records.understanding.tokens import NOTHING, Token, any_has, token_at
from safety.triage import is_medical

_NAMES_A_FIGURE = ("statistic", "count", "count_days", "amount", "which_day", "overview", "heading", "related")
_NAMES_A_METRIC = ("cue", "activity")
_SOMEONE_ELSE = ("person", "pronoun")
_LONGEST_SMALL_TALK = 14  # Tokens in a clause. More than this is a story, and deserves a reply.


@dataclass(frozen=True)
class Framed:
    tokens: list[Token]  # The question itself.
    rest: tuple[str, ...]  # Clauses that do not bear on its figure, but are more than small talk.


def without_framing(tokens: Sequence[Token], text: str) -> Framed:
    clauses = [_without_preamble(clause) for clause in _clauses(tokens)]
    asking = [clause for clause in clauses if _asks_for_a_figure(clause)]
    if not asking:
        return Framed([token for clause in clauses for token in clause], ())
    question = [token for clause in clauses if clause in asking or _is_a_detail(clause) for token in clause]
    kept: list[Token] = []
    rest = []
    for clause in clauses:
        is_a_tag = clause[0].start > asking[0][0].start and _is_a_fragment(clause)
        if clause[0] in question or is_a_tag or _bears_on(question, clause):
            kept += clause
            continue
        lacks_a_metric = not any_has([*question, *kept], *_NAMES_A_METRIC) and any_has(question, "statistic", "period")
        if lacks_a_metric and not any_has(clause, *_SOMEONE_ELSE):
            kept += [token for token in clause if _shows_the_metric(token)]
        said = text[clause[0].start : clause[-1].end]
        if _needs_an_answer(clause, said) and not _restates_the_period(clause, question):
            rest.append(said)
    return Framed(kept, tuple(rest))


def _clauses(tokens: Sequence[Token]) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for before, token in pairwise([NOTHING, *tokens]):
        is_a_break = token.text in (":", "—") or (token.has("dash") and token.start > before.end)
        clauses[-1].append(replace(token, roles={"pause": ""}) if is_a_break else token)
        if clauses[-1][-1].has("stop", "pause"):
            clauses.append([])
    return [clause for clause in clauses if clause]


def _without_preamble(clause: list[Token]) -> list[Token]:
    """Drops "the nurse asked for" and 闺女问. What follows must be about the speaker, and be no goal."""
    start = next((at for at, token in enumerate(clause) if token.has(*_NAMES_A_FIGURE, *_NAMES_A_METRIC)), 0)
    last = max((at for at, token in enumerate(clause[:start]) if token.has("enquires", "wants")), default=None)
    if last is None:
        return clause
    preamble, asked = clause[: last + 1], clause[last + 1 :]
    is_a_figure = (
        any_has(asked, "statistic") and any_has(asked, "period") and not any_has(asked, "amount", "differs", "judges")
    )
    loses_something = any(token.quantity for token in preamble) or (
        any_has(preamble, "period") and not any_has(asked, "period")
    )
    is_theirs = any_has(preamble, *_SOMEONE_ELSE) and not _names_the_speaker(asked)
    return clause if loses_something or is_theirs or not (clause[last].has("enquires") or is_a_figure) else asked


def _names_the_speaker(tokens: Sequence[Token]) -> bool:
    return any(
        token.has("self", "own") and not token_at(tokens, index + 1).has("person") for index, token in enumerate(tokens)
    )


def _asks_for_a_figure(clause: Sequence[Token]) -> bool:
    """Unlike "how are you?" and "what should I do?"."""
    if any_has(clause, *_NAMES_A_METRIC):
        return any_has(clause, *_NAMES_A_FIGURE) or (any_has(clause, "asks", "show") and not _is_a_remark(clause))
    return any_has(clause, "statistic", "count", "count_days") or (
        any_has(clause, "amount") and not any_has(clause, "advice") and not any(token.is_unknown for token in clause)
    )


def _is_a_remark(clause: Sequence[Token]) -> bool:
    return clause[-1].text != "?" and not clause[0].has("asks", "show") and not clause[-1].has("asks")


def _is_a_detail(clause: Sequence[Token]) -> bool:
    """A part of the question that a comma cut off: "last 7 days", "in minutes", 空腹的."""
    if any(token.is_unknown or token.has(*_SOMEONE_ELSE, "clinician", "advice", "other_measure") for token in clause):
        return False
    is_a_value = any_has(clause, "quantity") and not any_has(clause, "comparison", "comparison_after")
    is_a_greeting = clause[0].text in ("morning", "afternoon", "evening") and not any_has(clause, *_NAMES_A_METRIC)
    is_a_sentence = any_has(clause, "self", "judges") and not any_has(clause, "comparison")
    is_a_sentence = is_a_sentence and not (any_has(clause, "show") and any_has(clause, "period", *_NAMES_A_METRIC))
    return not (is_a_value or is_a_greeting or is_a_sentence)


def _bears_on(question: Sequence[Token], clause: Sequence[Token]) -> bool:
    """Whether a clause may say which readings are meant, or whose."""
    words = [token for token in clause if not token.has("stop", "pause")]
    first, last = token_at(words, 0), token_at(words, len(words) - 1)
    if first.has("opens_a_condition", "when") or last.has("ends_a_condition") or any_has(words, "narrows"):
        return True
    if not any_has(question, "period") and any(token.period and token.text not in LATELY for token in words):
        return not any_has(words, "quantity")
    is_about_the_speaker = _names_the_speaker(question) or (any_has(words, "says") and _names_the_speaker(words))
    return any_has(words, *_SOMEONE_ELSE) and not is_about_the_speaker


def _is_a_fragment(clause: Sequence[Token]) -> bool:
    """Such as "left arm"."""
    is_short = len([token for token in clause if not token.has("stop", "pause")]) <= 3 and clause[0].text.isascii()
    is_a_sentence = any_has(clause, "self", "own", "clinician", "quantity", "asks") and clause[-1].text != "?"
    return is_short and not is_a_sentence and not clause[0].has("asks") and any(one.is_unknown for one in clause)


def _shows_the_metric(token: Token) -> bool:
    """As in "BP 150/95, what is my average?"."""
    return token.has(*_NAMES_A_METRIC, "resting") or token.roles.get("context") in ("fasting", "after_meal")


def _needs_an_answer(clause: Sequence[Token], said: str) -> bool:
    asks = clause[-1].text == "?" or any(token.has("advice", "show") and not token.has("wants") for token in clause)
    asks = asks or (HAN.search(said) is not None and any(token.text in ("吗", "呢") for token in clause))
    return asks or any_has(clause, "quantity") or len(clause) > _LONGEST_SMALL_TALK or is_medical(said)


def _restates_the_period(clause: Sequence[Token], question: Sequence[Token]) -> bool:
    """As in 这半个月，也就是15天."""
    lengths = {(one.last - one.first).days + 1 for token in question if (one := token.period) and one.first}
    return any(
        token.quantity and token.quantity.word in ("天", "days") and token.quantity.value in lengths for token in clause
    )
