"""How sentences name characters: namesakes have numbers, and a plural name has a plural verb."""

import re
from collections.abc import Iterator

from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.kernel.agreement import head_noun, names_with_number

_PLURAL_NOUN = re.compile(r"(?<![siu'’])s$|men$|folk$|people$|children$")


def looks_plural(name: str) -> bool:
    return _PLURAL_NOUN.search(head_noun(name)) is not None


def names_of(character: Character) -> Iterator[tuple[str, str]]:
    group = character.minions
    plural = group is not None and (looks_plural(character.name) if group.plural is None else group.plural)
    return names_with_number(character.id, character.label, plural)


def item_in_words(item: str) -> str:
    """The catalog's items are common nouns. Any other keeps the name that the table gave it."""
    return item.lower() if item in ("Knife", "Sword", "Bow", "Shield") else item
