"""Whether a clause as a whole reports something, rather than asks, generalises, plans or recalls."""

from records.understanding.clauses import Clause
from records.understanding.tokens import Quantity, Token, any_has, token_at
from records.units import Unit

# Signs that the speaker really took a reading.
EVIDENCE = ("self", "own", "moment", "measure", "actual", "record")


def is_a_report(clause: Clause, *, vouched: bool) -> bool:
    """`vouched` says whether the sentence has shown any evidence so far."""
    if (
        clause.has("erase")
        or _asks_about_its_number(clause, vouched=vouched)
        or _spans_days(clause)
        or _is_a_plan(clause)
        or _is_a_distance(clause)
    ):
        return False
    if any(token.quantity and _is_under_a_minute(token.quantity) for token in clause.tokens):
        return False  # "20 beats in 15 seconds" is not yet a rate.
    timeless = (_is_general, _is_a_rule, _recalls_a_weight, _recalls_an_episode)
    return clause.has("moment") or not any(is_so(clause) for is_so in timeless)


def _is_under_a_minute(quantity: Quantity) -> bool:
    return "seconds" in quantity.counts or (quantity.unit is Unit.MINUTE and 0 < quantity.value < 1)


def has_a_strange_subject(clause: Clause) -> bool:
    """Whether it opens with an unknown word that may be a name, as 建国血压150/90 and "Bob had a pulse of 50" do."""
    tokens = [
        token for token in clause.tokens if not token.has("moment", "own", "self", "possessive") or token.text == "i"
    ]
    subject, following = token_at(tokens, 0), token_at(tokens, 1)
    if not subject.is_unknown or subject.has("plain", "medicine", "food"):
        return False
    if subject.text.isascii():
        is_a_verb = following.text in ("had", "did", "got") or (following.is_unknown and following.text.endswith("s"))
        is_a_verb = is_a_verb or (any(token.text == "has" for token in tokens) and not clause.has("own"))
        return is_a_verb and not subject.text.endswith("ly") and not clause.has("self")
    speaks = any(
        token.has("self") and not token_at(clause.tokens, index + 1).text.startswith("家")
        for index, token in enumerate(clause.tokens)
    )
    is_a_name = len(subject.text) in (2, 3) or token_at(clause.tokens, clause.tokens.index(subject) + 1).has(
        "possessive"
    )
    return is_a_name and not speaks and following.has("cue", "activity", "hint")


def is_too_unclear(clause: Clause, place: int) -> bool:
    """Whether it takes a model to tell: "the film about running was 90 minutes", "halfway to 10,000 steps"."""
    tokens = clause.tokens
    if tokens[0].text == "the" and token_at(tokens, 1).is_unknown and not clause.has(*EVIDENCE):
        return True
    if not _is_an_amount(tokens[place]):
        return False
    if clause.has("repeats"):
        return True
    # An amount is talked of as often as it is done, so strange words before it call for a verb that says it was.
    is_done = clause.has("did", "moment", "measure", "record", "actual", "total") or any(
        token.has("cue", "activity") and token.text.endswith("ed") for token in tokens
    )
    return not is_done and any(token.is_unknown for token in tokens[:place])


def _is_an_amount(token: Token) -> bool:
    unit = token.quantity.unit if token.quantity else None
    return unit is not None and unit.stored_as in (Unit.COUNT, Unit.MINUTE, Unit.ML)


def _recalls_an_episode(clause: Clause) -> bool:
    """As in "on holiday I walked 20,000 steps" and 阳的时候烧到39度."""
    tokens = clause.tokens
    is_strange_time = any(
        token.text.endswith("时候") and any(near.is_unknown for near in tokens[max(index - 2, 0) : index])
        for index, token in enumerate(tokens)
    )
    return clause.has("episode") or (is_strange_time and not clause.has("measure"))


def _is_a_distance(clause: Clause) -> bool:
    """As in "it's 3000 steps to the shop" and 我家到公园2000步."""
    tokens = clause.tokens
    steps = next((at for at, one in enumerate(tokens) if one.quantity and one.quantity.unit is Unit.COUNT), None)
    if steps is None or clause.has("activity", "moment", "measure", "record", "actual", "cue"):
        return False
    if tokens[steps].text.endswith("步"):
        return any(token.text == "到" for token in tokens[: max(steps - 1, 0)]) and not clause.is_all_known
    return any_has(tokens[:steps], "copula") and token_at(tokens, steps + 1).text in ("to", "from")


def _is_a_plan(clause: Clause) -> bool:
    """As in 下午去游一个小时泳, which has no 了 to make it past."""
    tokens = clause.tokens
    sets_off = any(
        (token.text == "去" and token_at(tokens, index + 1).has("activity")) or token.text == "开始"
        for index, token in enumerate(tokens)
    )
    if tokens[-1].text in ("later", "soon", "next") and not token_at(tokens, len(tokens) - 2).quantity:
        return not clause.has("did")
    is_dated = any(token.moment and token.moment.day for token in tokens)
    return sets_off and not is_dated and not any(token.text in ("了", "过") for token in tokens)


def _is_a_rule(clause: Clause) -> bool:
    """As in 体温到38.5就得吃药 and "walking 30 minutes lowers blood pressure"."""
    tokens = clause.tokens
    if clause.has("measure") or any(
        token.text == "了" and any_has(tokens[index:], "quantity") for index, token in enumerate(tokens)
    ):
        return False
    after_values = [token_at(tokens, index + 1) for index, token in enumerate(tokens) if token.quantity]
    if any(token.text.startswith(("就", "才", "时候", "by")) for token in after_values):
        return True
    has_a_verb = any(
        token.is_unknown and token.text.endswith("s") and token is not tokens[-1] for token in after_values
    )
    return has_a_verb and not clause.has(*EVIDENCE)


def _asks_about_its_number(clause: Clause, *, vouched: bool) -> bool:
    """Whether it is a question such as "Is 140/90 high?", with no sign that the speaker measured the number."""
    first, second = clause.tokens[0], token_at(clause.tokens, 1)
    inverted = first.text in ("is", "are", "does", "can") or second.text in ("i", "my") or clause.mark == "?"
    if first.has("auxiliary") and inverted and not (second.text == "my" and first.text in ("did", "do", "have")):
        mine = second.text == "my" and any(token.text in ("of", "at") for token in clause.tokens)
        return (
            not mine
            and not clause.has("record")
            and not (second.quantity and clause.has("moment") and first.text == "is")
        )
    if clause.has("worry") and first.has("cue", "context") and not clause.has("to"):
        return False  # 血压150/95怎么办, unlike 血压到了180怎么办.
    judges = clause.has("normal") and clause.has("copula") and clause.tokens[-1].has("normal")
    asks = any(token.has("question", "why") and not token.has("filler") for token in clause.tokens)
    return (clause.mark == "?" or judges or asks or clause.tokens[-1].has("question", "yes_no")) and not vouched


def _is_general(clause: Clause) -> bool:
    """As in "I sleep six hours" and "a pulse of 60 is typical"."""
    tokens = clause.tokens
    if any(
        token.text in ("i", "we") and token_at(tokens, index + 1).has("habitual") for index, token in enumerate(tokens)
    ):
        return True
    return not clause.has(*EVIDENCE) and any(
        token.quantity and token_at(tokens, index + 1).text in ("is", "are") and not tokens[-1].has("quantity")
        for index, token in enumerate(tokens)
    )


def _recalls_a_weight(clause: Clause) -> bool:
    """As in "I was 60 kg on my wedding day" and 结婚的时候我才100斤."""
    units = (token.quantity.unit for token in clause.tokens if token.quantity and token.quantity.unit)
    is_weight = any(unit.stored_as is Unit.KG for unit in units)
    return is_weight and clause.has("occasion") and not clause.is_all_known and not clause.has("measure", "hint")


def _spans_days(clause: Clause) -> bool:
    """Whether it is about a stretch of days, as "last month", and so about no day that a reading could go on."""
    tokens = clause.tokens
    spans = [
        index for index, token in enumerate(tokens) if token.period and not token_at(tokens, index - 1).has("since")
    ]
    return bool(spans) and not any(token.moment and token.moment.day for token in tokens)
