"""Dice that ace, and what is added to them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.hellfrost.model.contests import Modifier
from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import signed
from tablelog_domain.kernel.values import SeatId, Value

WILD_DIE = 6
RollerSeat = Annotated[SeatId | None, Meta(description="The player whose luck it is, or null for the GM's side.")]


class Throw(Value):
    """One die. Its highest face is an ace: it is rolled again, and added."""

    sides: int
    """How many sides it has."""
    faces: tuple[int, ...]
    """Each face that came up, in order."""

    @property
    def total(self) -> int:
        return sum(self.faces)

    def describe(self, die: str = "") -> str:
        return f"{'+'.join(map(str, self.faces))} on the {die or f'd{self.sides}'}"


Addends = Iterator[tuple[str, int]]


def throw(chance: Chance, sides: int) -> Throw:
    faces = [chance.roll(sides)]
    while faces[-1] == sides:
        faces.append(chance.roll(sides))
    return Throw(sides, tuple(faces))


def modifiers(terms: Iterable[tuple[str, int]]) -> tuple[Modifier, ...]:
    """Leaves out those that add nothing."""
    return tuple([Modifier(label, amount) for label, amount in terms if amount])


def summed(parts: Iterable[Modifier]) -> int:
    return sum([part.amount for part in parts])


def itemised(parts: Iterable[Modifier]) -> str:
    return "".join([f", {signed(part.amount)} for {part.label}" for part in parts])


def number(total: int) -> str:
    return str(total).replace("-", "−")


def samples_of(seat: str | None, throws: Iterable[Throw]) -> list[Sample]:
    return [die_sample(seat, thrown.sides, face) for thrown in throws for face in thrown.faces]
