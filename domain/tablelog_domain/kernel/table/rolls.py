"""Free rolls, outside any game's rules."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import FormInput, choice
from tablelog_domain.kernel.odds import Sample, die_sample, fate_sample
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.seats import EVERYONE, GMS, Audience, with_gms
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.table.dice import RolledDie
from tablelog_domain.kernel.table.notation import parse
from tablelog_domain.kernel.values import SeatId

Visibility = Literal["public", "private", "blind"]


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
    """What the total holds besides the values of the dice."""
    total: int
    """The result."""
    label: str = ""
    """What the roll was for, if the seat said so after a `#`."""

    def describe(self, names: Names) -> str:
        manner = {"public": "", "private": " in private", "blind": " blind"}[self.visibility]
        faces = ", ".join(map(str, self.rolled))
        purpose = f" for “{self.label}”" if self.label else ""
        return f"{names[self.seat]} rolls {self.dice}{manner}{purpose} and gets {self.total} ({faces})."

    def samples(self) -> Iterator[Sample]:
        for die in self.rolled:
            for face in die.rerolled + die.faces:
                yield die_sample(self.seat, die.sides, face) if die.sides else fate_sample(self.seat, face)


class RollDice(TableCommand, tag="roll-dice"):
    """Roll any dice. A rewind never takes the roll back."""

    dice: Annotated[str, Meta(min_length=1, max_length=100)]
    """Such as `2d6+1`, `4dF`, `d%`, `d8!` (exploding), `2d20kh1` (keep the highest), `4d6dl1` (drop the lowest),
    `4d6r1` (roll ones again), `max(d8!, d6!)`, `(2d6+1)*2`, `6d6>=4` (count successes) or `2d6 # the door`.
    Up to 100 dice.
    """
    visibility: Visibility = "public"
    """`private` is for the roller and the GMs; `blind` is for the GMs alone."""

    def check(self, at: TableContext) -> None:
        parse(self.dice)

    def decide(self, turn: TableTurn) -> Events:
        roll, seat = parse(self.dice), turn.seat.id
        result = roll.expression.roll(turn.chance)
        modifier = result.total - sum(die.value for die in result.dice)
        audiences: dict[Visibility, Audience] = {"public": EVERYONE, "private": with_gms(seat), "blind": GMS}
        event = DiceRolled(seat, str(roll.expression), self.visibility, result.dice, modifier, result.total, roll.label)
        yield event.shown_to(audiences[self.visibility])

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        yield cls("2d6").offer("Roll dice", dice=FormInput("Dice"), visibility=choice("Seen", get_args(Visibility)))
