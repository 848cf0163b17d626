"""A reply keeps only the citations and links that it was given. Any other could mislead, or carry data away."""

import re
from collections.abc import Collection, Iterable

_CITATION = re.compile(r" ?(?:\[\^?|【|［)(\d{1,3}(?:\s*[,，、–-]\s*\d{1,3})*)(?:†[^】\]]*)?[\]】］](?!\()")
_LINK = re.compile(r"!*\[([^\[\]]*)\]\(((?:[^()\n]|\([^()\n]*\))*)\)")
# As far as the page would take an address to run.
_ADDRESS = re.compile(r"(?:(?:https?|ftp)://|www\.|mailto:)[!-~]*|(?<![\w.+-])[\w.+-]+@[\w-]+\.[!-~]+", re.I | re.A)
_ENDING = ".,;:!?)*_'\""
# What could still become a link with the text or the sentence before it: a target, a definition, an autolink.
_LOOSE_MARKUP = re.compile(r"(?:^|(?<=\]))(?=[(:])|(?<=<)(?=[a-z][a-z\d+.-]+:)", re.IGNORECASE)
_KEPT_LINK = re.compile("\0(\\d+)\0")


def addresses_in(texts: Iterable[str]) -> set[str]:
    return {address.rstrip(_ENDING) for text in texts for address in _ADDRESS.findall(text)}


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


def with_known_links(sentence: str, *, addresses: Collection[str], sources: int) -> str:
    kept: list[str] = []

    def citation(found: re.Match[str]) -> str:
        known = "".join(f"[{number}]" for number in map(int, re.findall(r"\d+", found[1])) if 1 <= number <= sources)
        return known and " " * found[0].startswith(" ") + known

    def link(found: re.Match[str]) -> str:
        label, target = without_addresses(found[1]), found[2].strip()
        if target not in addresses:
            return f"[{label}]" if label.isdecimal() else label
        kept.append(f"[{label or target}]({target})")
        return f"\0{len(kept) - 1}\0"

    def address(found: re.Match[str]) -> str:
        bare = found[0].rstrip(_ENDING)
        return found[0] if bare in addresses else found[0][len(bare) :]

    before, text = None, _LINK.sub(link, sentence.replace("\0", ""))
    # Taking one thing out can join the halves of another.
    while text != before:
        before, text = text, _ADDRESS.sub(address, _CITATION.sub(citation, text))
    # A space after a bare address ends it, where a kept link would have run on from it.
    text = re.sub(r"(?<=[!-~])(?=\0\d+\0)", " ", _LOOSE_MARKUP.sub(" ", text))
    return _KEPT_LINK.sub(lambda found: kept[int(found[1])], text)
