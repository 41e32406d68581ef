"""Verbs that agree with a character who is a crowd, such as "Cultists". Each game decides which of its own are."""

import re
from collections.abc import Iterator

from tablelog_domain.kernel.prose import Names

_AFTER_THE_NOUN = re.compile(r"\s(?:of|from|in|with|at|on)\s|[(,]")
_IRREGULAR = {"is": "are", "has": "have", "goes": "go", "tries": "try", "relies": "rely", "does": "do"}


def head_noun(name: str) -> str:
    """The word that decides a name's number, in lower case: "guards" in "Salt Guards of the Queen"."""
    words = _AFTER_THE_NOUN.split(name.lower())[0].split()
    return next((word for word in reversed(words) if not word.isdigit()), "")


def names_with_number(character: str, name: str, plural: bool | None) -> Iterator[tuple[str, str]]:
    """For `Event.named`. A sentence is given nothing but names, so a plural one is marked by a second among them."""
    yield character, name
    if plural:
        yield f"{character}/plural", "they"


def in_the_plural(predicate: str) -> str:
    """Changes the verb that it starts with, or the one after "now"."""
    now, verb, rest = re.split(r"\b(?!now\b)(\w+)", predicate, maxsplit=1)
    return now + (_IRREGULAR.get(verb) or re.sub(r"(?<=ss|sh|ch)es$|s$", "", verb)) + rest


def agreeing(names: Names, character: str, predicate: str) -> str:
    """A predicate that is given in the singular, made to agree with the character."""
    try:
        names[f"{character}/plural"]
    except KeyError:
        return predicate
    return in_the_plural(predicate)


def told_of(names: Names, character: str, predicate: str) -> str:
    """A character's name and what it does, which is given in the singular."""
    return f"{names[character]} {agreeing(names, character, predicate)}"
