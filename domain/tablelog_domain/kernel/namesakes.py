"""Tells characters of one name apart by a number, as in "Orc 2"."""

from collections import Counter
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
    return one == other or one.strip().casefold() == other.strip().casefold()


def numbered(name: str, number: int | None) -> str:
    return f"{name} {number}" if number else name


def told_apart(label: str, seen: Counter[str]) -> str:
    """The label, with a number if one like it came before."""
    seen[label] += 1
    return f"{label} ({seen[label]})" if seen[label] > 1 else label


def next_number(name: str, known: Iterable[Numbered], always: bool = False) -> int | None:
    """The number for a newcomer. `known` must hold only those whom its audience knows, or a gap would betray the rest.

    With `always` the first of a name gets a number too, as the members of a group do.
    """
    others, wanted = list(known), name.strip().casefold()
    taken = [other.number or 1 for other in others if other.name.strip().casefold() == wanted]
    # Someone may have typed "Orc 2" as a name.
    called = {numbered(other.name.strip(), other.number).casefold() for other in others}
    if not (taken or always or wanted in called):
        return None
    numbers = count(max(taken, default=0 if always else 1) + 1)
    return next(number for number in numbers if numbered(wanted, number) not in called)
