"""How sentences name characters: namesakes have numbers, and a plural name has a plural verb."""

import re
from collections.abc import Iterator

from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.kernel.prose import Names

_PLURAL_NOUN = re.compile(r"(?<![siu'’])s$|men$|folk$|people$|children$", re.IGNORECASE)
_AFTER_THE_NOUN = re.compile(r"\s+(?:of|from|in|with|at|on)\s|\s*[(,]", re.IGNORECASE)
_IRREGULAR = {"is": "are", "has": "have", "goes": "go", "tries": "try", "relies": "rely", "does": "do"}


def looks_plural(name: str) -> bool:
    return _PLURAL_NOUN.search(_AFTER_THE_NOUN.split(name.strip())[0]) is not None


def names_of(character: Character) -> Iterator[tuple[str, str]]:
    """A sentence is given nothing but names, so a plural one is marked by a second entry among them."""
    yield character.id, character.label
    if (group := character.minions) and (looks_plural(character.name) if group.plural is None else group.plural):
        yield f"{character.id}/plural", "they"


def in_the_plural(predicate: str) -> str:
    """Changes the verb that it starts with, or the one after "now"."""
    now, verb, rest = re.split(r"\b(?!now\b)(\w+)", predicate, maxsplit=1)
    return now + (_IRREGULAR.get(verb) or re.sub(r"(?<=ss|sh|ch)es$|s$", "", verb)) + rest


def told_of(names: Names, character: str, predicate: str) -> str:
    """A character's name and what it does, which is given in the singular."""
    try:
        names[f"{character}/plural"]
    except KeyError:
        return f"{names[character]} {predicate}"
    return f"{names[character]} {in_the_plural(predicate)}"


def item_in_words(item: str) -> str:
    """The catalog's items are common nouns. Any other keeps the name that the table gave it."""
    return item.lower() if item in ("Knife", "Sword", "Bow", "Shield") else item
