"""Grouping tokens into clauses, also where a dictated message has no punctuation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from records.understanding.tokens import Token, any_has, token_at

# Nobody states a reading in a clause this long, and the limit keeps the work on any message linear.
_LONGEST = 80


@dataclass(eq=False)
class Clause:
    sentence: int
    tokens: list[Token] = field(default_factory=list)
    mark: str = ""  # The punctuation that ends it.

    def has(self, *roles: str) -> bool:
        return any_has(self.tokens, *roles)

    @property
    def is_all_known(self) -> bool:
        return not any(token.is_unknown or token.has("symptom") for token in self.tokens)


def split_clauses(tokens: Sequence[Token]) -> list[Clause]:
    clauses = [Clause(sentence=0)]
    roles: set[str] = set()
    for index, token in enumerate(tokens):
        clause = clauses[-1]
        if token.has("stop", "pause"):
            ended = clause if clause.tokens or len(clauses) == 1 else clauses[-2]
            ended.mark = "?" if ended.mark == "?" else token.text
            if clause.tokens:
                clauses.append(Clause(clause.sentence))
            clauses[-1].sentence += token.has("stop")
            roles = set()
            continue
        if clause.tokens and _starts_a_clause(tokens, index, roles):
            clauses.append(Clause(clause.sentence))
            roles = set()
        clauses[-1].tokens.append(token)
        roles.update(token.roles)
        if token.quantity and "counter" not in token.quantity.counts:
            roles.add("measured")
    return [_shortened(clause) for clause in clauses if clause.tokens]


def _starts_a_clause(tokens: Sequence[Token], index: int, roles: set[str]) -> bool:
    token, before = tokens[index], tokens[index - 1]
    if token.has("but") or (token.has("retract") and "measured" in roles and not token.has("not")):
        return True
    if token.text == "and":
        return bool(roles & {"cue", "measured", "activity", "bed", "not"})
    if "measured" in roles:
        if token.has("question", "why") and token.text.isascii() and not before.has("copula"):
            return True
        # In "yesterday 148/90 in the morning and 141/88 at night", the morning is the first one's.
        is_a_new_time = token.has("moment") and "moment" in roles and token_at(tokens, index + 1).text != "and"
        opens = token.has("self", "own", "person", "pronoun", "unreal") or is_a_new_time
        return opens and not before.has("own", "self", "together", "since") and _quantity_follows(tokens, index)
    # 医生让我天天量血压今天是130/80
    turns = token.has("now") or (token.moment is not None and token.moment.day is not None)
    return turns and "unreal" in roles and "cue" in roles


def _quantity_follows(tokens: Sequence[Token], index: int) -> bool:
    for ahead in range(index + 1, index + 12):
        token = token_at(tokens, ahead)
        if token.quantity or token.has("stop", "pause", "edge"):
            return token.quantity is not None
    return False


def _shortened(clause: Clause) -> Clause:
    if len(clause.tokens) > _LONGEST:
        first, last = clause.tokens[0], clause.tokens[-1]
        clause.tokens = [Token("", first.start, last.end, {})]
    return clause
