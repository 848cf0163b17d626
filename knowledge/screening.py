"""Takes helplines, which go out of date, and advice on doses out of text that others wrote."""

import re

from language.script import detect_language, fold
from language.sentences import split_sentences
from safety.output import ReplyCheck

_PHONE = re.compile(
    r"\b1[- .]?8\d\d[- .][0-9a-z]{3}|\(?\b\d{3}\)?[- .]\d{3}[- .]\d{4}\b|\+\d[\d -]{7,}"
    r"|(?<![\d.])(?:0\d{2,3}[- ]?\d{3,4}[- ]?\d{3,4}|[48]00[- ]?\d{3}[- ]?\d{4}|1[3-9]\d[- ]?\d{4}[- ]?\d{4})(?!\d)"
    r"|\b9-?1-?1\b|(?:\b(?:call|dial|text|phone|ring|hotline|helpline|lifeline)\b|拨打|致电|热线|电话)\D{0,25}\d{3}"
)
# "Call 9-1-1" is the warning of its topic, so only the number goes.
_US_EMERGENCY_NUMBER = re.compile(r"\b((?:call|dial)(?:ing)?) 9-?1-?1\b", re.IGNORECASE)
_AMOUNT = re.compile(
    r"\d\s*(?:(?:mg|mcg|μg|iu|milligrams?|micrograms?|units?|tablets?|pills?|capsules?)\b|毫克|微克|国际单位|[片粒])"
    r"(?!\s*(?:/|per )\s*(?:d?l|deciliter|分?升))"
)
# Not the salt in a medicine's name, as in "naproxen sodium" or 盐酸二甲双胍.
_ABOUT_FOOD = re.compile(
    r"(?:^|\b(?:of|less|limit|your|daily|dietary|much|in) )sodium|sodium (?:intake|a day|per day)"
    r"|\bsalt\b|caffeine|cholesterol a day|(?<![酸林坦唑素松])钠|(?<!酸)盐(?!酸)|咖啡因"
)
_NAMES_A_DOSE = re.compile(
    r"(?:\bdos(?:e|es|age)\b|剂量|用量)\D{0,30}\d[\d.]*\s*(?:(?:g|grams?|ml|drops?)\b|克|毫升|滴)"
)


def screened(text: str) -> str:
    check = ReplyCheck(language=detect_language(text, default="en"), on_record=(), user_said=())
    kept = []
    for sentence in split_sentences(_US_EMERGENCY_NUMBER.sub(r"\1 your local emergency number", text)):
        words, stop = fold(sentence), check.check(sentence)
        gives_an_amount = (_AMOUNT.search(words) or _NAMES_A_DOSE.search(words)) and not _ABOUT_FOOD.search(words)
        if gives_an_amount or _PHONE.search(words) or (stop and stop.kind in ("dose", "prescription")):
            kept.append("\n" * sentence.endswith("\n"))
        else:
            kept.append(sentence)
    return "".join(kept).strip()
