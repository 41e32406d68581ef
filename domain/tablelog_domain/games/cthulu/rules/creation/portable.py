"""Taking a hero or an enemy to another campaign."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple, replace

from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.model.characters import Abilities, Character, Drives, Hero, Plural, Stats
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import TRACK, Creature, Essence, Powers
from tablelog_domain.games.cthulu.model.wording import is_plural
from tablelog_domain.games.cthulu.rules.creation import characters, legality
from tablelog_domain.games.cthulu.rules.figures import charisma_cap, starting_corruption
from tablelog_domain.games.cthulu.rules.gm import npcs
from tablelog_domain.games.cthulu.rules.gm.corrections import CharacterHandedOver
from tablelog_domain.kernel import common
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.seats import Runner, Viewer
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, Value

MAX_POWER_POINTS = 999


class PortableHero(Value):
    """What only a hero has."""

    essence: Essence
    occupation: Name
    drives: Drives
    corruption: Annotated[int, Meta(ge=1, le=TRACK)]
    """At 10 only a GM can run the character."""
    stress: Annotated[int, Meta(ge=0, le=TRACK - 1)] = 0
    """The tenth point becomes corruption."""
    power_points: Annotated[int, Meta(ge=0, le=MAX_POWER_POINTS)] = 0
    """Banked toward a new power."""


class PortableSheet(common.PortableSheet):
    system: Literal["cthulu"]
    name: Name
    stats: Stats
    powers: Powers = ()
    hero: PortableHero | None = None
    """Null for an enemy."""
    creature: Creature | None = None
    """The bestiary's entry, for an enemy that came from it."""
    abilities: Abilities = ()
    plural: Plural = None


class ImportCharacter(common.ImportCharacter[Game], tag="import-character"):
    """Bring in a character from any campaign of this game. An enemy waits out of sight, unless a player gets it."""

    sheet: PortableSheet

    @classmethod
    def sheet_of(cls, game: Game, character: str, viewer: Viewer) -> PortableSheet | None:
        found = game.characters.get(character) or (game.prepared.get(character) if viewer.sees_as_gm else None)
        if found is None:
            return None
        hero = found.hero and replace(found.hero, power_points=min(found.hero.power_points, MAX_POWER_POINTS))
        portable = PortableHero(*astuple(hero)) if hero else None
        plural = None if found.plural == is_plural(found.name, None) or hero else found.plural
        return PortableSheet(
            "cthulu", 1, found.name, found.stats, found.powers, portable, found.creature, found.abilities, plural
        )

    @classmethod
    def example(cls) -> PortableSheet:
        sheet = SAMPLES[0]
        hero = PortableHero(sheet.essence, sheet.occupation, sheet.drives, starting_corruption(sheet.powers) + 1, 4, 1)
        return PortableSheet("cthulu", 1, sheet.name, sheet.stats, sheet.powers, hero)

    def _character(self, key: str, runner: Runner) -> Character:
        sheet = self.sheet
        hero = Hero(*astuple(sheet.hero)) if sheet.hero else None
        return Character(key, sheet.name, runner, sheet.stats, sheet.powers, hero, sheet.creature, sheet.abilities)

    def require_room(self, at: Situation[Game], runner: Runner) -> None:
        if self.sheet.hero:
            characters.require_room(at.game, runner)
        else:
            npcs.require_room(at.game)

    def faults(self, at: Situation[Game], runner: Runner) -> Iterator[Fault]:
        sheet, hero = self.sheet, self.sheet.hero
        yield from legality.power_faults(sheet.powers, "/sheet/powers", hero.essence if hero else None)
        yield from legality.ability_faults(sheet.abilities, "/sheet/abilities")
        if sheet.stats.charismatic > (cap := charisma_cap(self._character("", runner))):
            yield Fault("/sheet/stats/charismatic", f"Its corruption and powers allow Charismatic {cap} at most.")
        if hero:
            yield from legality.drive_faults(hero.drives, "/sheet/hero/drives")
            if sheet.creature or sheet.abilities:
                yield Fault("/sheet/hero", "A hero is not from the bestiary, and has no abilities of the GM's making.")
            if runner and hero.corruption >= TRACK:
                yield Fault("/sheet/hero/corruption", f"{sheet.name} is lost to corruption, so no player can have it.")

    def decide(self, turn: Turn[Game]) -> Events:
        runner = self.runner(turn)
        character = self._character(turn.fresh_id("c"), runner)
        if character.hero:
            yield characters.CharacterCreated(character.numbered_among(turn.game.characters.values()))
            return
        yield from npcs.prepare(turn, replace(character, seat=None), self.sheet.plural)
        if runner:
            yield npcs.revealed(turn.game, character.id)
            yield CharacterHandedOver.of(character.id, turn.seats[runner])
