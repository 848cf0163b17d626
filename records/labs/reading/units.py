"""The many spellings of a unit."""

import re
import unicodedata

_SUPERSCRIPTS = re.compile("(?<=10)(?=[⁰¹²³⁴⁵⁶⁷⁸⁹])")
_POWER = re.compile(r"^[x×*]?10(?:\^|\*\*?|e|~|∧|ˆ|'|\")?\+?(3|4|6|9|12)(?=个?/)", re.IGNORECASE)
# OCR takes the l of mmol and fl for a one or an I.
_MISREAD_L = re.compile(r"(?:(?<=mo)|(?<=^f)|(?<=/[dmu])|(?<=/))[1I](?=/|$)")
_FEU = re.compile(r"(?<=[lL])FEU$")
_SAME = (
    (re.compile(r"μ|mc(?=[gl])|micro"), "u"),
    (re.compile(r"^(?:k|thou|thous|thousands?)/"), "10^3/"),
    (re.compile(r"^(?:m|mil|mill|millions?)/(?=ul|c?u?mm)"), "10^6/"),
    (re.compile(r"/(?:mm3|cumm|cmm)$"), "/ul"),
    (re.compile(r"^10\^3/ul$"), "10^9/l"),
    (re.compile(r"^10\^6/ul$"), "10^12/l"),
    (re.compile(r"^gms?/"), "g/"),
    (re.compile(r"(?<![a-z])([kmu]?)iu/"), r"\1u/"),
    (re.compile(r"^units?/"), "u/"),
    (re.compile(r"/(?:hr|hour|1h)$"), "/h"),
    (re.compile(r"^ml/\(?min.*1[.,]73.*$"), "ml/min/1.73m2"),
    (re.compile(r"^(?:secs?|seconds?|秒)$"), "s"),
    (re.compile("个|^cells(?=/)"), ""),
)


def plain(text: str) -> str:
    """Full-width and raised characters as ordinary ones, without turning 10⁹ into 109."""
    return unicodedata.normalize("NFKC", _SUPERSCRIPTS.sub("^", text))


def tidy_unit(unit: str) -> str:
    """As printed, but with one spelling of a power of ten."""
    text = _POWER.sub(r"10^\1", plain(unit).replace(" ", ""))
    return _MISREAD_L.sub("l", _FEU.sub(r" \g<0>", text))


def unit_key(unit: str) -> str:
    """The same for all spellings of one unit."""
    if tidy_unit(unit) == "T/L":
        return "10^12/l"
    key = tidy_unit(unit).lower().replace(" ", "")
    for spelling, standard in _SAME:
        key = spelling.sub(standard, key)
    return key
