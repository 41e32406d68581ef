"""Essence: spending it, from a character's own pool and then its Reliquaries, and getting it back."""

from tablelog_domain.games.in_nomine import legacy
from tablelog_domain.games.in_nomine.data.resources import RELIQUARY_ESSENCE
from tablelog_domain.games.in_nomine.model.characters import Person, Reliquary
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import MAX_SPEND
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAfford, Refusal

MAX_SPENT = 1_000


class AllOrNothing(Refusal):
    """An ordinary mortal spends all their own Essence at once, or none."""


class _EssenceMoved(CharacterEvent):
    amount: int
    """How much, in all."""
    essence: int
    """Its own Essence now."""
    reliquaries: tuple[Reliquary, ...]
    """What its Reliquaries hold now."""


class EssenceSpent(_EssenceMoved, tag="essence-spent"):
    """A character spends Essence. It is gone at once, so no other contest can have it."""

    bookkeeping = True

    spent: int | None = None
    """Its own Essence spent this session, in all. Null in entries written before this was recorded."""
    by_limit: bool = False
    """Whether the server bids it, within the character's `up_to`."""

    @property
    def anonymous(self) -> bool:  # type: ignore[override]
        # Such a bid is part of the other side's entry.
        return self.by_limit

    def apply(self, game: Game) -> Game:
        being = game.being_of(self.character)
        spent = legacy.spent_after_spending(being, self.essence) if self.spent is None else self.spent
        return game.with_being(self.character, essence=self.essence, reliquaries=self.reliquaries, spent=spent)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} spends {self.amount} Essence."


class EssenceRegained(_EssenceMoved, tag="essence-regained"):
    """Essence comes to a character or its Reliquaries: with the days, as a gift, or back from a cancelled contest."""

    anonymous = True

    refund: bool = False
    """Whether it is a bid that is given back."""
    spent: int | None = None
    """Its own Essence spent this session, in all. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        being = game.being_of(self.character)
        spent = legacy.spent_after_regaining(being, self.essence, self.refund) if self.spent is None else self.spent
        return game.with_being(self.character, essence=self.essence, reliquaries=self.reliquaries, spent=spent)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {'gets back' if self.refund else 'gains'} {self.amount} Essence."


def stored(person: Person) -> int:
    being = person.being
    return sum(reliquary.essence for reliquary in being.reliquaries if reliquary.name not in being.put_down)


def available(person: Person) -> int:
    return min(MAX_SPEND, person.being.essence + stored(person))


def amounts(person: Person, least: int = 0, most: int = MAX_SPEND) -> list[int]:
    """What it could spend at once."""
    every = range(least, min(most, available(person)) + 1)
    if person.sheet.nature != "mortal":
        return list(every)
    return [amount for amount in every if not stored(person) < amount < person.being.essence]


def require_essence(person: Person, amount: int) -> None:
    if amount > available(person):
        raise CannotAfford(f"That takes {amount} Essence, and {person.name} has {available(person)}.")
    if amount and not amounts(person, amount, amount):
        raise AllOrNothing(f"A mortal spends all their Essence or none, and {person.name} has {person.being.essence}.")


def spend(person: Person, amount: int, by_limit: bool = False) -> Events:
    if not amount:
        return
    being = person.being
    own = 0 if person.sheet.nature == "mortal" and amount <= stored(person) else min(amount, being.essence)
    owed, reliquaries = amount - own, []
    for reliquary in being.reliquaries:
        drawn = 0 if reliquary.name in being.put_down else min(owed, reliquary.essence)
        owed -= drawn
        reliquaries.append(Reliquary(reliquary.name, reliquary.essence - drawn))
    spent = min(MAX_SPENT, being.spent + own)
    event = EssenceSpent(person.id, amount, being.essence - own, tuple(reliquaries), spent, by_limit)
    yield event.shown_to(person.audience)


def regain(person: Person, amount: int, each_reliquary: int = 0, ceiling: int | None = None) -> Events:
    being = person.being
    most = person.sheet.forces.total if ceiling is None else ceiling
    reliquaries = [
        r if r.name in being.held_by_others else Reliquary(r.name, min(RELIQUARY_ESSENCE, r.essence + each_reliquary))
        for r in being.reliquaries
    ]
    yield from _regained(person, max(being.essence, min(most, being.essence + amount)), reliquaries, refund=False)


def refund(person: Person, amount: int) -> Events:
    """Give back a bid: to the character's own pool, and what does not fit there to its Reliquaries."""
    own = min(amount, person.sheet.forces.total - person.being.essence)
    owed, reliquaries = amount - own, []
    for reliquary in person.being.reliquaries:
        returned = (
            0 if reliquary.name in person.being.held_by_others else min(owed, RELIQUARY_ESSENCE - reliquary.essence)
        )
        owed -= returned
        reliquaries.append(Reliquary(reliquary.name, reliquary.essence + returned))
    yield from _regained(person, person.being.essence + own, reliquaries, refund=True)


def _regained(person: Person, essence: int, reliquaries: list[Reliquary], refund: bool) -> Events:
    before = person.being.essence + sum(reliquary.essence for reliquary in person.being.reliquaries)
    if gain := essence + sum(reliquary.essence for reliquary in reliquaries) - before:
        spent = max(0, person.being.spent - (essence - person.being.essence if refund else 0))
        yield EssenceRegained(person.id, gain, essence, tuple(reliquaries), refund, spent).shown_to(person.audience)
