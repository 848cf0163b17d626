"""Leaves out what is only for the eye. A sentence is a fragment of Markdown, so its marks need not be paired."""

import html
import re
import unicodedata

# NFKC would make 10⁹ into 109, 1½ into 11/2, and 120，130 into one number.
_PLAIN = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if chr(code) not in "，！？；：（）"} | {
    ord(sign): plain
    for sign, plain in {"℃": "°C", "℉": "°F", "µ": "μ", "〜": "~", "−": "-", "‑": "-", "₂": "2", "⁄": "/"}.items()
}
_FRACTIONS = {ord(sign): " " + unicodedata.normalize("NFKC", sign) for sign in "½⅓⅔¼¾"}

_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"^ ?(?:```|~~~).*|^[ |:*_=-]+$", ""),  # Fences, rules and the line under a table's head.
        (r"!\[[^\[\]]*\]\([^()]*\)", ""),
        (r"\[([^\[\]]*)\]\((?:[^()\n]|\([^()\n]*\))*\)", r"\1"),
        (r" ?[\[【]\^?\d{1,3}(?: ?[,，、–-] ?\d{1,3})*[\]】]", ""),
        (r"<?(?:https?://|www\.)[!-~]*[A-Za-z0-9/>]", ""),
        (r"</?[A-Za-z]+ ?/?>", " "),
        (r"^ ?(?:(?:#{1,6}|>|[-*+•]|\d{1,2}[.)]|\[[ xX]\]) )+", ""),
        (r"~~[^~\n]*~~|~~", ""),  # Struck-out words, read aloud, would sound as if they held.
        (r"(?<=\d)(?: \* |\*)(?=\d)", "×"),
        (r"[*`\\]", ""),
        (r"^ ?\||\| ?$", ""),
        (r" ?[|·•] ?", ", "),
        (r"[_#\[\]{}【】]", " "),
        (r"[(（] ?[)）]", ""),
        (r"(?<=[^\s.,;:!?。，；：！？]) ?\n\s*(?=\S)", ", "),
    ]
]


def plain_text(markdown: str) -> str:
    text = html.unescape(markdown).translate(_FRACTIONS).translate(_PLAIN)
    text = "".join(character for character in re.sub(r"[^\S\n]", " ", text) if _is_read(character))
    text = re.sub(" +", " ", text)
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _is_read(character: str) -> bool:
    """Emoji are not, nor the invisible characters that join and colour them."""
    category = unicodedata.category(character)
    is_silent = category in ("So", "Sk", "Me") or category[0] == "C" or "\ufe00" <= character <= "\ufe0f"
    return not is_silent or character in "°^\n"
