"""What `data/drugs.toml` knows of a name: its ingredients and their classes."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files

from language.script import HAN, fold
from language.vocabulary import any_of, split_words

_TABLE = tomllib.loads(files("care").joinpath("data/drugs.toml").read_text("utf-8"))


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    index = defaultdict(set)
    for key, value in pairs:
        index[key].add(value)
    return dict(index)


_LISTED = [(kind, name, others) for kind, table in _TABLE["ingredient"].items() for name, others in table.items()]
_CLASS_NAMES = {kind: split_words(names) for kind, names in _TABLE["class"].items()}
_INGREDIENT_NAMES = {name: [name, *split_words(others)] for _kind, name, others in _LISTED if others}
_CLASSES_OF = _index((name, kind) for kind, name, _others in _LISTED if kind in _CLASS_NAMES)
_CLASSES = _index((name, kind) for kind, names in _CLASS_NAMES.items() for name in names)
_INGREDIENTS = _index((name, ingredient) for ingredient, names in _INGREDIENT_NAMES.items() for name in names) | {
    name: set(split_words(held)) for held, names in _TABLE["product"].items() for name in split_words(names)
}
_RELATED = {frozenset((kind, other)) for kind, others in _TABLE["related"].items() for other in split_words(others)}

_START = r"(?:(?<![a-z])|(?![a-z]))"
DRUG_NAME = re.compile(_START + any_of(_INGREDIENTS))
_CLASS_NAME = re.compile(_START + any_of(_CLASSES))


def ingredients_in(text: str) -> set[str]:
    return {ingredient for name in DRUG_NAME.findall(fold(text)) for ingredient in _INGREDIENTS[name]}


def classes_in(text: str) -> set[str]:
    """Those that it names, and those of the ingredients that it names."""
    named = {kind for name in _CLASS_NAME.findall(fold(text)) for kind in _CLASSES[name]}
    return named.union(*(_CLASSES_OF.get(ingredient, ()) for ingredient in ingredients_in(text)))


def are_related(classes: set[str], others: set[str]) -> bool:
    return any(frozenset((one, other)) in _RELATED for one in classes for other in others)


def ingredient_name(ingredient: str, language: str) -> str:
    return _in_language(_INGREDIENT_NAMES[ingredient], language)


def class_name(kind: str, language: str) -> str:
    return _in_language(_CLASS_NAMES[kind], language)


def _in_language(names: list[str], language: str) -> str:
    return next(name for name in names if bool(HAN.search(name)) == (language == "zh"))
