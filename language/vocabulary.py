"""Word lists kept in TOML, where a list is one string of words separated by commas."""

import re
from collections.abc import Iterable, Mapping


def split_words(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]


def meanings(table: Mapping[str, str]) -> dict[str, str]:
    """Each word of a table of word lists, with the key that it is listed under."""
    return {word: key for key, words in table.items() for word in split_words(words)}


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words that fits. An English word never matches the start of a longer one."""
    tree: _Tree = {}
    for word in words:
        node = tree
        for character in word:
            node = node.setdefault(character, {})
        node[""] = {}
    return _branches(tree, after="")


_Tree = dict[str, "_Tree"]


def _branches(tree: _Tree, *, after: str) -> str:
    # Sharing prefixes keeps a match quick however long the list grows.
    options = [re.escape(first) + _branches(rest, after=first) for first, rest in tree.items() if first]
    if "" in tree:
        options.append("(?![a-z])" if "a" <= after <= "z" else "")
    return options[0] if len(options) == 1 and after else f"(?:{'|'.join(options)})"
