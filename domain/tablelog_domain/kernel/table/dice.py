"""A free roll as a tree of dice and arithmetic: how each part is rolled, and its standard notation."""

from typing import Literal

from msgspec.structs import replace

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.odds import FATE_FACES
from tablelog_domain.kernel.values import Value

MAX_THROWS = 100
"""Of one die, however often it explodes or is rolled again."""


class RolledDie(Value):
    """One die of a free roll."""

    sides: int | None
    """Its size, or null for a Fate die."""
    faces: tuple[int, ...]
    """What it showed: more than one face if it exploded. A Fate die shows -1, 0 or 1."""
    value: int
    """What it adds to the total: 0 if it was not kept, negated if it was subtracted, 1 for a counted success."""
    rerolled: tuple[int, ...] = ()
    """The faces that it showed first, and that were rolled again."""

    def __str__(self) -> str:
        def written(face: int) -> str:
            return str(face) if self.sides else FATE_FACES[face]

        return "→".join([*map(written, self.rerolled), "+".join(map(written, self.faces))])


class Result(Value):
    total: int
    dice: tuple[RolledDie, ...] = ()

    def times(self, factor: int) -> "Result":
        return Result(self.total * factor, tuple(replace(die, value=die.value * factor) for die in self.dice))


class Comparison(Value):
    operator: Literal["=", ">=", "<="]
    number: int

    def matches(self, face: int) -> bool:
        return face == self.number or self.operator == (">=" if face > self.number else "<=")

    def __str__(self) -> str:
        return f"{self.operator}{self.number}"


class Expression(Value):
    def roll(self, chance: Chance) -> Result:
        raise NotImplementedError

    @property
    def dice_count(self) -> int:
        raise NotImplementedError

    @property
    def bound(self) -> int:
        """No result is further from 0 than this."""
        raise NotImplementedError


class Number(Expression):
    value: int

    def roll(self, chance: Chance) -> Result:
        return Result(self.value)

    @property
    def dice_count(self) -> int:
        return 0

    @property
    def bound(self) -> int:
        return abs(self.value)

    def __str__(self) -> str:
        return str(self.value)


class Dice(Expression):
    """Some dice of one size."""

    count: int
    sides: int | None
    """None for Fate dice."""
    reroll: Comparison | None = None
    reroll_once: bool = False
    explode: Comparison | None = None
    keep: int = 0
    """How many count: the highest if positive, the lowest if negative, all if 0."""
    success: Comparison | None = None
    """If given, the dice that match it are counted instead of added."""

    def roll(self, chance: Chance) -> Result:
        dice = [self._roll_one(chance) for _ in range(self.count)]
        kept = _kept([die.value for die in dice], self.keep)
        values = [int(self.success.matches(die.value)) if self.success else die.value for die in dice]
        counted = tuple(replace(die, value=values[index] * (index in kept)) for index, die in enumerate(dice))
        return Result(sum(die.value for die in counted), counted)

    def _roll_one(self, chance: Chance) -> RolledDie:
        def throw() -> int:
            return chance.roll(self.sides) if self.sides else chance.fate()

        rerolled: list[int] = []
        faces, most_rerolls = [throw()], 1 if self.reroll_once else MAX_THROWS - 1
        while self.reroll and self.reroll.matches(faces[0]) and len(rerolled) < most_rerolls:
            rerolled.append(faces[0])
            faces = [throw()]
        while self.explode and self.explode.matches(faces[-1]) and len(rerolled) + len(faces) < MAX_THROWS:
            faces.append(throw())
        return RolledDie(self.sides, tuple(faces), sum(faces), tuple(rerolled))

    @property
    def dice_count(self) -> int:
        return self.count

    @property
    def bound(self) -> int:
        return self.count * (self.sides or 1) * (MAX_THROWS if self.explode else 1)

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides or 'F'}"
        if self.reroll:
            text += ("ro" if self.reroll_once else "r") + str(self.reroll).removeprefix("=")
        if self.explode:
            text += "!" if self.explode == Comparison("=", self.sides or 0) else f"!{self.explode}"
        text += _keep_notation(self.keep)
        if self.success:
            # A comparison straight after a bare ! would be read as the faces that explode.
            text += f"cs{self.success}" if text.endswith("!") else str(self.success)
        return text


class _Compound(Expression):
    parts: tuple[Expression, ...]

    @property
    def dice_count(self) -> int:
        return sum(part.dice_count for part in self.parts)

    @property
    def bound(self) -> int:
        return sum(part.bound for part in self.parts)


class Sum(_Compound):
    signs: tuple[int, ...]

    def roll(self, chance: Chance) -> Result:
        return _added([part.roll(chance).times(sign) for sign, part in zip(self.signs, self.parts, strict=True)])

    def __str__(self) -> str:
        terms = zip(self.signs, self.parts, strict=True)
        return "".join(f"{'+' if sign > 0 else '-'}{_bracketed(part, Sum)}" for sign, part in terms).removeprefix("+")


class Product(_Compound):
    """Two factors."""

    def roll(self, chance: Chance) -> Result:
        left, right = (part.roll(chance) for part in self.parts)
        if left.dice and right.dice:
            return Result(left.total * right.total, left.dice + right.dice)
        return left.times(right.total) if left.dice else right.times(left.total)

    @property
    def bound(self) -> int:
        return max(1, self.parts[0].bound) * max(1, self.parts[1].bound)

    def __str__(self) -> str:
        return f"{_bracketed(self.parts[0], Sum)}*{_bracketed(self.parts[1], Sum, Product, Quotient)}"


class Quotient(_Compound):
    """One part, divided and rounded down. The divisor is a plain number, so no roll can make it 0."""

    divisor: int

    def roll(self, chance: Chance) -> Result:
        rolled = self.parts[0].roll(chance)
        return Result(rolled.total // self.divisor, rolled.dice)

    def __str__(self) -> str:
        return f"{_bracketed(self.parts[0], Sum)}/{self.divisor}"


class Group(_Compound):
    """Rolls side by side, of which the best or the worst count, as with a Wild Die."""

    keep: int

    def roll(self, chance: Chance) -> Result:
        results = [part.roll(chance) for part in self.parts]
        kept = _kept([result.total for result in results], self.keep)
        return _added([result.times(index in kept) for index, result in enumerate(results)])

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.parts))}}}{_keep_notation(self.keep)}"


class Labelled(_Compound):
    """One part, with a word on what it is for."""

    label: str

    def roll(self, chance: Chance) -> Result:
        return self.parts[0].roll(chance)

    def __str__(self) -> str:
        return f"{_bracketed(self.parts[0], Sum, Product, Quotient, Labelled)}[{self.label}]"


def _kept(totals: list[int], keep: int) -> list[int]:
    """The indexes of the totals that count."""
    return sorted(range(len(totals)), key=totals.__getitem__, reverse=keep > 0)[: abs(keep) or None]


def _added(results: list[Result]) -> Result:
    return Result(sum(result.total for result in results), tuple(die for result in results for die in result.dice))


def _keep_notation(keep: int) -> str:
    return f"k{'h' if keep > 0 else 'l'}{abs(keep)}" if keep else ""


def _bracketed(part: Expression, *looser: type[Expression]) -> str:
    return f"({part})" if isinstance(part, looser) else str(part)
