"""Sample characters: one for each slip that the largest table writes."""

from tablelog_domain.games.erzulie.model.characters import Memory, Sheet
from tablelog_domain.games.erzulie.model.terms import SIDES
from tablelog_domain.kernel.chance import Chance

# fmt: off
# Women and men by turns.
GIVEN_NAMES = (
    "Celeste", "Honoré", "Odile", "Lucien", "Mirlande", "Baptiste", "Solange", "Anselme", "Yvette", "Gaspard",
    "Rosalie", "Télémaque", "Ninon", "Firmin", "Adèle", "Octave", "Josette", "Émile", "Philomène", "Casimir",
    "Violette", "Augustin", "Léonie", "Prosper", "Delphine", "Isidore", "Marguerite",
)
FAMILY_NAMES = (
    "Beauvais", "Lafleur", "Desrosiers", "Saint-Fort", "Joliette", "Belizaire", "Mondésir", "Charlot", "Valcourt",
    "Pierrelus", "Dorval",
)
TALENTS = (
    "Drumming", "Haggling", "Sailing", "Herb lore", "Lying", "Knife fighting", "Preaching", "Midwifery", "Dancing",
    "Smuggling", "Cooking", "Card play", "Tracking", "Singing", "Boxing", "Mending engines", "Reading faces",
)
JOYS = (
    "A crowded family table", "The first night of carnival", "A debt paid off", "Open water at sunrise",
    "A child's laughter", "Being asked for advice", "Rain on a tin roof", "A letter from abroad",
)
REGRETS = (
    "The smell of rum", "A friend left waiting", "Raised voices at home", "Money that was not earned",
    "A boat that never came back", "A promise made at a sickbed", "A locked door",
)
# fmt: on


def example(slot: int) -> Sheet:
    """A valid sheet, and another for each slot."""
    first = slot * 5
    picks = (first, first + 1, first if slot % 3 == 2 else first + 2)
    talents = tuple(TALENTS[pick % len(TALENTS)] for pick in picks)
    joy = Memory(JOYS[slot % len(JOYS)], slot % SIDES + 1)
    regret = Memory(REGRETS[slot % len(REGRETS)], (slot + 3) % SIDES + 1)
    return _sheet(slot, FAMILY_NAMES[slot % len(FAMILY_NAMES)], talents, joy, regret)


def by_lot(slot: int, chance: Chance) -> Sheet:
    """A sheet that nobody can work out from its slot."""
    joy, regret = map(int, chance.take("123456", 2))
    memories = Memory(chance.pick(JOYS), joy), Memory(chance.pick(REGRETS), regret)
    return _sheet(slot, chance.pick(FAMILY_NAMES), chance.take(TALENTS, 3), *memories)


def _sheet(slot: int, family: str, talents: tuple[str, ...], joy: Memory, regret: Memory) -> Sheet:
    return Sheet(f"{GIVEN_NAMES[slot]} {family}", "male" if slot % 2 else "female", talents, joy, regret)
