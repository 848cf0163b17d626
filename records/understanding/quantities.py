"""Joining numbers with their units and with each other: 135/85, 11 st 4, 一米七二, 38度5, 7 out of 10."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from language.script import HAN
from records.understanding.plausibility import is_a_pressure
from records.understanding.tokens import Quantity, Token, token_at
from records.units import Unit

# The smaller unit of a compound, and how many of it make the larger.
_COMPOUNDS = {Unit.STONE: (Unit.LB, 14), Unit.FOOT: (Unit.INCH, 12), Unit.LITRE: (Unit.ML, 1000)}
_ROUGH_HUNDREDS = re.compile("百(?:一二|二三|三四|四五|五六|六七|七八|八九)")
_Joined = tuple[Quantity, int]


def join_quantities(tokens: Sequence[Token]) -> list[Token]:
    tokens = [_as_one(token, token_at(tokens, index + 1)) for index, token in enumerate(tokens)]
    joined: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.quantity is None:
            joined.append(token)
            index += 1
            continue
        quantity, end = _with_unit(tokens, index)
        for rule in (_with_smaller_unit, _across_a_breath, _with_slash, _times_a_portion, _with_vagueness):
            quantity, end = rule(tokens, quantity, end) or (quantity, end)
        if _is_only_a_word(token, quantity, token_at(tokens, end)):
            roles = {role: value for role, value in token.roles.items() if role != "number"}
            joined.append(Token(token.text, token.start, token.end, roles or {"filler": ""}))
        else:
            text = "".join(part.text for part in tokens[index:end])
            joined.append(Token(text, token.start, tokens[end - 1].end, {"quantity": ""}, quantity))
        index = end
    return joined


def _as_one(token: Token, following: Token) -> Token:
    """The "a" of "a litre" and of "a glass"."""
    counts = token.text == "a" and (following.has("cup") or following.roles.get("unit") in (Unit.LITRE, Unit.KG))
    return replace(token, roles={"number": ""}, quantity=Quantity(value=Decimal(1))) if counts else token


def _number(token: Token) -> Decimal | None:
    return token.quantity.value if token.quantity and token.has("number") else None


def _with_unit(tokens: Sequence[Token], index: int) -> _Joined:
    quantity = tokens[index].quantity
    assert quantity is not None
    if quantity.unit:
        return quantity, index + 1
    index += 1
    if token_at(tokens, index).has("vague") and token_at(tokens, index).start == tokens[index - 1].end:
        quantity, index = replace(quantity, vague=True), index + 1
    elif token_at(tokens, index).text in ("-", "ish") and token_at(tokens, index + 1).has("unit", "counter"):
        index += 1
    word = token_at(tokens, index)
    if word.has("vague_hours"):
        return Quantity(value=quantity.value, unit=Unit.HOUR, vague=True), index + 1
    if word.has("unit") and not _opens_a_word(word, token_at(tokens, index + 1)):
        return replace(quantity, unit=Unit(word.roles["unit"])), index + 1
    if word.has("degrees", "beats", "cup", "counter"):
        return replace(quantity, counts=word.roles, word=word.text), index + 1
    return quantity, index


def _opens_a_word(unit: Token, following: Token) -> bool:
    """The 米 of 米饭 is no unit. Nor is an "hr" that was not read as a length of time: it is the heart rate."""
    if unit.text == "hr":
        return True
    return unit.text in ("米", "升", "分") and following.is_unknown and following.start == unit.end


def _with_smaller_unit(tokens: Sequence[Token], quantity: Quantity, end: int) -> _Joined | None:
    following, word = token_at(tokens, end), token_at(tokens, end + 1)
    rest = _number(following)
    if following.has("half") and (quantity.unit or "degrees" in quantity.counts or "cup" in quantity.counts):
        return replace(quantity, value=quantity.value + Decimal("0.5")), end + 1
    if quantity.unit in _COMPOUNDS:
        smaller, size = _COMPOUNDS[quantity.unit]
        if following.has("and", "pause") and word.quantity and token_at(tokens, end + 2).roles.get("unit") == smaller:
            return _with_smaller_unit(tokens, quantity, end + 1)
        named = word.roles.get("unit") == smaller or (smaller is Unit.INCH and word.text == "in")
        if rest is not None and rest < size and (named or (smaller is not Unit.ML and not word.has("unit", "counter"))):
            return Quantity(value=quantity.value * size + rest, unit=smaller), end + 1 + named
        return None
    if rest is None or rest != int(rest):
        return None
    if quantity.unit is Unit.METRE and quantity.value in (1, 2) and rest < 100:
        return _centimetres(tokens, quantity.value, rest, end)
    takes_tenths = "degrees" in quantity.counts or quantity.unit in (Unit.JIN, Unit.KG)
    if (
        takes_tenths
        and len(following.text) == 1
        and rest < 10
        and following.start == tokens[end - 1].end
        and not word.has("counter", "unit")
    ):
        return replace(quantity, value=quantity.value + rest / 10), end + 1
    return None


def _centimetres(tokens: Sequence[Token], metres: Decimal, rest: Decimal, end: int) -> _Joined:
    """一米七 is 170, and 一米七二 or 1m72 is 172."""
    last = _number(token_at(tokens, end + 1))
    if len(tokens[end].text) == 1 and rest < 10:
        rest *= 10
        if last is not None and last < 10:
            rest, end = rest + last, end + 1
    named = token_at(tokens, end + 1).roles.get("unit") == Unit.CM
    return Quantity(value=metres * 100 + rest, unit=Unit.CM), end + 1 + named


def _across_a_breath(tokens: Sequence[Token], quantity: Quantity, end: int) -> _Joined | None:
    """Dictation marks the breath in "135, over 85"."""
    is_broken = token_at(tokens, end).has("pause", "stop") and token_at(tokens, end + 1).text in ("over", "比")
    if not is_broken or not quantity.is_bare or not (joined := _with_slash(tokens, quantity, end + 1)):
        return None
    pair, after = joined
    ends_there = token_at(tokens, after).has("edge", "stop", "pause", "and", "moment", "cue")
    return joined if is_a_pressure(pair) and ends_there else None


def _with_slash(tokens: Sequence[Token], quantity: Quantity, end: int) -> _Joined | None:
    joint, below = token_at(tokens, end), _number(token_at(tokens, end + 1))
    if below is None or quantity.counts or quantity.unit not in (None, Unit.MMHG, Unit.SCALE):
        return None
    falls = joint.has("dash") and quantity.value - below >= 20 and below >= 35
    falls = falls or (joint.text == "的" and quantity.value > below >= 35)  # 一百六的一百
    if not (falls or joint.has("slash") or (joint.has("out_of") and below in (5, 10, 100))):
        return None
    lower, lower_end = _with_unit(tokens, end + 1)
    if lower.unit not in (None, Unit.MMHG, Unit.KPA, Unit.SCALE) or "counter" in lower.counts:
        if joint.text.isalpha():
            return None
        return replace(quantity, below=below, counts={"counter": ""}), lower_end
    return replace(
        quantity, below=below, unit=lower.unit or quantity.unit, vague=quantity.vague or lower.vague
    ), lower_end


def _times_a_portion(tokens: Sequence[Token], quantity: Quantity, end: int) -> _Joined | None:
    """As in "two 500ml bottles" and 两瓶500毫升的水."""
    countable = quantity.is_bare or "cup" in quantity.counts or quantity.word == "x"
    start = end + (token_at(tokens, end).text == "of")
    if not countable or quantity.value > 12 or token_at(tokens, start).quantity is None:
        return None
    portion, portion_end = _with_unit(tokens, start)
    after = token_at(tokens, portion_end)
    is_volume = portion.unit and portion.unit.stored_as is Unit.ML
    is_portion = after.has("cup") or (after.has("activity", "cue") and after.text.endswith("s"))
    if (is_volume and not quantity.is_bare) or (portion.unit and (is_portion or quantity.word == "x")):
        return replace(portion, value=portion.value * quantity.value), portion_end
    return None


def _with_vagueness(tokens: Sequence[Token], quantity: Quantity, end: int) -> _Joined | None:
    """As in "7 or 8 hours", 130到140, 七八千步 and 38度多."""
    following = token_at(tokens, end)
    if following.text == "多" and not token_at(tokens, end + 1).has("cue", "activity", "hint"):
        return replace(quantity, vague=True), end + 1
    last = tokens[end - 1]
    is_rough = min(quantity.value, _number(following) or 10) < 10 or _ROUGH_HUNDREDS.search(
        last.text[-2:] + following.text[:1]
    )
    touches = following.start == last.end and HAN.match(following.text) and HAN.match(last.text) and is_rough
    start = end if touches and quantity.is_bare else end + 1 if following.has("dash", "to", "or") else None
    if start is None or token_at(tokens, start).quantity is None or quantity.below is not None:
        return None
    if token_at(tokens, end - 2).has("from") or not (quantity.is_bare or following.has("or", "dash")):
        return None
    upper, upper_end = _with_unit(tokens, start)
    if start == end and quantity.value >= 10:
        # In 血压一百五两天了 the second number counts days.
        return None if "counter" in upper.counts else (replace(upper, value=quantity.value, vague=True), upper_end)
    upper, upper_end = _with_slash(tokens, upper, upper_end) or (upper, upper_end)
    return replace(upper, vague=True), upper_end


def _is_only_a_word(token: Token, quantity: Quantity, following: Token) -> bool:
    """The 一 of 一般 and the "one" of "that one" count nothing."""
    if token.text == "十" and quantity.unit is Unit.SCALE:
        return bool(HAN.match(following.text)) and not following.has("stop")  # 十分疼 is "very painful".
    if not quantity.is_bare or quantity.vague:
        return False
    in_a_word = following.is_unknown or following.has("measure", "hint", "activity", "cue")
    if len(token.text) == 1 and HAN.match(token.text):
        return token.text in "一半两" or (in_a_word and following.start == token.end)
    return token.text in ("half", "half a") or (token.text == "one" and not following.has("edge", "stop", "pause"))
