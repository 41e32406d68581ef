"""Figures that follow from a sheet, the tables and the effects in force."""

from tablelog_domain.games.in_nomine.data.choirs import ORDERS, Resonance
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.own import AnySkill
from tablelog_domain.games.in_nomine.model.sheet import Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Realm

LOWEST_HITS = -1


def max_hits(sheet: Sheet, plane: Realm) -> int:
    return max(1, sheet.forces.of(plane) + (sheet.resources.vessel if plane == "corporeal" else 0))


def full_hits(game: Game, person: Person) -> int:
    """The most that it can heal to, given the damage of a Geas."""
    return max(LOWEST_HITS, max_hits(person.sheet, game.options.plane) - person.being.geas_damage)


def permanent_dissonance(sheet: Sheet) -> int:
    linked = ORDERS[sheet.choir].linked_discord if sheet.choir else None
    return 1 if linked and sheet.discord(linked) else 0


def total_dissonance(person: Person) -> int:
    return person.being.dissonance + permanent_dissonance(person.sheet)


def resonance_of(person: Person) -> Resonance | None:
    return ORDERS[person.sheet.choir].resonance if person.sheet.choir else None


def rating(person: Person, realm: Realm, skill: AnySkill | None = None, change: int = 0, by_sight: bool = False) -> int:
    """A total before Essence: the Force with every change to it, never below 0, then doubled or tripled."""
    if by_sight and person.effect("dazzled"):
        change -= 1
    return person.force(realm, change) * person.multiplier(skill)


def haste(person: Person, realm: Realm) -> int:
    """What an Ofanite's resonance adds to its next feat of movement."""
    quickened = person.effect("quickened")
    return quickened.power if quickened and realm == "corporeal" and not person.hindrance else 0
