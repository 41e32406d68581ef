"""Free rolls, outside any game's rules."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import FormInput, choice
from tablelog_domain.kernel.odds import FATE_FACES, Sample, die_sample, fate_sample
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.seats import EVERYONE, GMS, Audience, with_gms
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.table.notation import Dice, parse
from tablelog_domain.kernel.values import SeatId, Value

Visibility = Literal["public", "private", "blind"]
MAX_ACES = 100


class RolledDie(Value):
    """One die of a free roll."""

    sides: int | None
    """Its size, or null for a Fate die."""
    faces: tuple[int, ...]
    """What it showed: more than one face if it exploded. A Fate die shows -1, 0 or 1."""
    value: int
    """What it adds to the total: 0 if it was not kept, negated if it was subtracted."""

    def __str__(self) -> str:
        return "+".join(map(str, self.faces)) if self.sides else FATE_FACES[self.faces[0]]


class DiceRolled(TableEvent, AddressedEvent, tag="dice-rolled"):
    """A seat rolls dice outside the game's rules."""

    bookkeeping = False

    seat: SeatId
    dice: str
    """What was rolled, in standard notation."""
    visibility: Visibility
    """Who saw it."""
    rolled: tuple[RolledDie, ...]
    """Each die, in the order of the notation."""
    modifier: int
    """The number added to the dice."""
    total: int
    """The result."""

    def describe(self, names: Names) -> str:
        manner = {"public": "", "private": " in private", "blind": " blind"}[self.visibility]
        faces = ", ".join(map(str, self.rolled))
        return f"{names[self.seat]} rolls {self.dice}{manner} and gets {self.total} ({faces})."

    def samples(self) -> Iterator[Sample]:
        for die in self.rolled:
            for face in die.faces:
                yield die_sample(self.seat, die.sides, face) if die.sides else fate_sample(self.seat, face)


class RollDice(TableCommand, tag="roll-dice"):
    """Roll any dice. A rewind never takes the roll back."""

    dice: Annotated[str, Meta(min_length=1, max_length=100)]
    """Such as `2d6+1`, `4dF`, `d%`, `d8!` (exploding) or `2d20kh1` (keep the highest). Up to 100 dice."""
    visibility: Visibility = "public"
    """`private` is for the roller and the GMs; `blind` is for the GMs alone."""

    def check(self, at: TableContext) -> None:
        parse(self.dice)

    def decide(self, turn: TableTurn) -> Events:
        throw, seat = parse(self.dice), turn.seat.id
        rolled = tuple(die for dice in throw.dice for die in _roll(dice, turn.chance))
        total = sum(die.value for die in rolled) + throw.modifier
        audiences: dict[Visibility, Audience] = {"public": EVERYONE, "private": with_gms(seat), "blind": GMS}
        event = DiceRolled(seat, str(throw), self.visibility, rolled, throw.modifier, total)
        yield event.shown_to(audiences[self.visibility])

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        yield cls("2d6").offer("Roll dice", dice=FormInput("Dice"), visibility=choice("Seen", get_args(Visibility)))


def _roll(dice: Dice, chance: Chance) -> list[RolledDie]:
    rolls = [_faces(dice, chance) for _ in range(dice.count)]
    ranked = sorted(range(dice.count), key=lambda index: sum(rolls[index]), reverse=dice.keep > 0)
    kept = ranked[: abs(dice.keep) or None]
    return [RolledDie(dice.sides, faces, dice.sign * sum(faces) * (i in kept)) for i, faces in enumerate(rolls)]


def _faces(dice: Dice, chance: Chance) -> tuple[int, ...]:
    if dice.sides is None:
        return (chance.fate(),)
    faces = [chance.roll(dice.sides)]
    while dice.aces and faces[-1] == dice.sides and len(faces) < MAX_ACES:
        faces.append(chance.roll(dice.sides))
    return tuple(faces)
