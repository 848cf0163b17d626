"""Telling what was measured from what is wished, supposed, asked, usual or long past."""

from collections.abc import Sequence

from records.understanding.clauses import Clause
from records.understanding.reports import EVIDENCE, has_a_strange_subject, is_a_report
from records.understanding.tokens import Token, any_has, token_at

# A mood is a key of [unreal] in the word lists, "question", "stranger" for an unknown subject, or "" for plain fact.


def find_unreal(clauses: Sequence[Clause]) -> set[Token]:
    """The tokens that do not report a fact."""
    unreal: set[Token] = set()
    carried = ""
    vouched = False
    for index, clause in enumerate(clauses):
        if index and clauses[index - 1].sentence != clause.sentence:
            vouched = False
            carried = carried if clauses[index - 1].mark == "\n" else ""
        vouched = vouched or clause.has(*EVIDENCE)
        if _returns_to_fact(clause, carried):
            carried = ""
        mood = _mark_clause(clause, "stranger" if has_a_strange_subject(clause) else carried, unreal)
        if not is_a_report(clause, vouched=vouched):
            unreal.update(clause.tokens)
            mood = mood or ("past" if clause.has("period") and not clause.has("lately") else "")
        # A wish covers a list of numbers, but "the doctor wants me to rest, BP 150/95" states one.
        goes_on = (
            mood in ("suppose", "past") or clause.has("quantity") or (clause.is_all_known and not clause.has("cue"))
        )
        carried = mood if goes_on and (mood != "stranger" or clause.has("quantity")) else ""
    return unreal


def _returns_to_fact(clause: Clause, carried: str) -> bool:
    dated = any(token.moment and token.moment.day for token in clause.tokens)
    if carried == "stranger":
        return False
    if carried == "suppose":
        return clause.has("now") or clause.tokens[0].text in ("but", "但", "但是", "不过")
    return (
        dated or clause.has("but", "actual", "measure", "retract") or (carried != "past" and clause.has("self", "own"))
    )


def _mark_clause(clause: Clause, mood: str, unreal: set[Token]) -> str:
    """Marks the tokens in the scope of a word such as "if" or "not", and gives the mood that the clause ends in."""
    tokens = clause.tokens
    negated = changed = False
    for index, token in enumerate(tokens):
        before = token_at(tokens, index - 1)
        mood = _mood_after(tokens, index, mood)
        if token.has("not") and not (token.has("retract") and token_at(tokens, index + 1).has("copula")):
            negated = True
        elif token.has("actual", "moment", "copula") or (before.is_unknown and token.has("cue", "measure")):
            negated = negated and token.has("moment") and not token.has("now")
        if token.has("change"):
            is_a_particle = token.text == "down" and any_has(tokens[:index], "record")  # "Write this down: 70 kg".
            changed = not (is_a_particle or (token.has("wake") and token_at(tokens, index + 1).has("moment")))
        elif token.has("to", "moment", "copula", "cue") or token.text in ("at", "成"):
            changed = changed and token.has("cue") and before.has("change")
        is_a_pair = token.quantity and (token.quantity.below or token_at(tokens, index + 1).quantity)
        is_change = changed and token.quantity is not None and (not is_a_pair or before.text == "by")
        if mood or negated or is_change or (token.quantity and _is_disowned(tokens, index)):
            unreal.add(token)
        if token.quantity:
            negated = changed = False
    return mood


def _mood_after(tokens: Sequence[Token], index: int, mood: str) -> str:
    token = tokens[index]
    if token.has("unreal") and not token_at(tokens, index - 1).has("since"):
        return token.roles["unreal"]
    if token.text == "之前" and token_at(tokens, index - 1).has("edge", "self"):
        return "past"
    if token.has("meant") and not any(earlier.has("retract") for earlier in tokens[:index]) and index:
        return "wish"
    # 体温正常36.5 reports a reading, and 正常体温36.5 does not.
    if token.has("normal") and not any(earlier.has("cue", "to", "quantity", "moment") for earlier in tokens[:index]):
        return "norm"
    if (token.has("question") and not token.has("filler")) or token.weekdays:
        return mood or "question"
    if mood == "stranger" and (token.has("self") or (token.has("own") and not token_at(tokens, index + 1).is_unknown)):
        return ""
    return "" if token.has("record", "polite") and mood == "wish" else mood


def _is_disowned(tokens: Sequence[Token], index: int) -> bool:
    before = next((token for token in reversed(tokens[:index]) if not token.has("filler")), tokens[index])
    is_a_start = before.has("from") and not token_at(tokens, index + 1).has("activity", "cue")
    if before.has("bound") or tokens[index].text.startswith(("百", "千", "万")) or is_a_start:
        return True
    if before.text in ("took", "taken") and token_at(tokens, index + 1).text == "for":
        return True  # "Took 2 for the pain".
    if token_at(tokens, index - 1).text == "一天" and not any(token.has("moment") for token in tokens):
        return True
    for offset, token in enumerate(tokens[index + 1 : index + 6]):
        if token.text == "left" and index + offset + 2 == len(tokens) and tokens[index].text.endswith("steps"):
            return True
        if token.has("disowns") or (token.has("unit") and token_at(tokens, index + offset).text in ("in", "to")):
            return True
        if token.has("yes_no"):
            return offset < 2 and index + offset + 2 == len(tokens) and tokens[index + offset].text not in "高低好"
        if not token.has("filler", "of", "copula", "own", "cue", "activity"):
            break
    return False
