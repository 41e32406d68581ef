"""Tells characters of one name apart by a number, as in "Orc 2"."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Protocol

from msgspec import Meta

from tablelog_domain.kernel.values import Value

Number = Annotated[
    int | None,
    Meta(description="Tells it from others of its name, as in “Orc 2”. Show it after the name. Null if it needs none."),
]


class Numbered(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def number(self) -> int | None: ...


class Namesake(Value):
    name: str
    number: int | None


def same_name(one: str, other: str) -> bool:
    """Whether two names are one, as people type them."""
    return one.strip().casefold() == other.strip().casefold()


def numbered(name: str, number: int | None) -> str:
    return f"{name} {number}" if number else name


def next_number(name: str, known: Iterable[Numbered], always: bool = False) -> int | None:
    """The number for a newcomer. `known` must hold only those whom its audience knows, or a gap would betray the rest.

    With `always` the first of a name gets a number too, as the members of a group do.
    """
    others = list(known)
    taken = [other.number or 1 for other in others if same_name(other.name, name)]

    def is_free(number: int | None) -> bool:
        # Someone may have typed "Orc 2" as a name.
        return not any(same_name(numbered(each.name, each.number), numbered(name, number)) for each in others)

    if not (taken or always) and is_free(None):
        return None
    return next(filter(is_free, count(max(taken, default=0 if always else 1) + 1)))
