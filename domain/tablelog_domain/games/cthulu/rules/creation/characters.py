"""Making a hero."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple, replace

from tablelog_domain.games.cthulu.data.catalog import ESSENCES
from tablelog_domain.games.cthulu.data.powers import POWERS, power_name
from tablelog_domain.games.cthulu.model.state import Character, Drives, Game, Hero, Stats
from tablelog_domain.games.cthulu.model.terms import DRIVES, TRACK, Essence, PowerId
from tablelog_domain.games.cthulu.rules.corruption import charisma_cap
from tablelog_domain.games.cthulu.rules.guards import owned
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import Fault, TooMany, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, Value, put

STAT_SPREAD = [1, 1, 2, 2, 3]
DRIVE_POINTS = 3
MAX_DRIVE = 2
MAX_HEROES = 128
MAX_HEROES_A_SEAT = 4

Powers = Annotated[tuple[PowerId, ...], Meta(max_length=len(POWERS), description="Powers, from the catalog.")]


class Sheet(Value):
    """A new hero."""

    name: Name
    occupation: Name
    """What they do. Claiming it in an action draws a card."""
    essence: Essence
    stats: Stats
    """The numbers 3, 2, 2, 1 and 1, in any order."""
    drives: Drives
    """Three points, at most two in any one drive."""
    powers: Powers
    """At least one, from the essence's list. Their costs, 9 at most, are the starting corruption."""


# fmt: off
SAMPLES = (
    Sheet("Obed Marsh", "Trawlerman", "deep-one", Stats(1, 2, 3, 2, 1), Drives(protectiveness=2, revenge=1),
          ("claws-and-teeth", "scales")),
    Sheet("Vera Quill", "Cat burglar", "ghast", Stats(2, 3, 1, 1, 2), Drives(adrenaline=2, curiosity=1),
          ("agile", "rough-knotty-skin", "killed-by-the-sun")),
    Sheet("Big Tom Hale", "Prizefighter", "gug", Stats(1, 1, 2, 3, 2), Drives(adrenaline=1, revenge=2),
          ("huge", "thick-black-fur", "giant")),
    Sheet("Sister Agnes", "Night nurse", "nightgaunt", Stats(2, 3, 2, 1, 1), Drives(curiosity=1, protectiveness=2),
          ("barbed-tail", "faceless", "wings")),
    Sheet("Dr. Lucius Pell", "Astronomer", "polyp", Stats(3, 2, 1, 1, 2), Drives(curiosity=2, revenge=1),
          ("invisibility",)),
)
# fmt: on


def power_faults(powers: tuple[PowerId, ...], pointer: str, essence: Essence | None) -> Iterator[Fault]:
    for index, power in enumerate(powers):
        here, needed = f"{pointer}/{index}", POWERS[power].requires
        if power in powers[:index]:
            yield Fault(here, f"{power_name(power)} is taken twice.")
        elif essence and power not in ESSENCES[essence].powers:
            yield Fault(here, f"{power_name(power)} is not a power of the {ESSENCES[essence].name} essence.")
        elif needed and needed not in powers:
            yield Fault(here, f"{power_name(power)} needs {power_name(needed)}.")


def starting_corruption(powers: Iterable[PowerId]) -> int:
    return max(1, sum(POWERS[power].cost for power in set(powers)))


def faults_of(sheet: Sheet) -> Iterator[Fault]:
    if sorted(astuple(sheet.stats)) != STAT_SPREAD:
        yield Fault("/sheet/stats", "The stats must be 3, 2, 2, 1 and 1, in any order.")
    if (points := sum(astuple(sheet.drives))) != DRIVE_POINTS:
        yield Fault("/sheet/drives", f"The drives must total {DRIVE_POINTS}, not {points}.")
    for drive in DRIVES:
        if getattr(sheet.drives, drive) > MAX_DRIVE:
            yield Fault(f"/sheet/drives/{drive}", f"{drive.capitalize()} may be {MAX_DRIVE} at most.")
    if not sheet.powers:
        yield Fault("/sheet/powers", "A hero has at least one power.")
    yield from power_faults(sheet.powers, "/sheet/powers", sheet.essence)
    if (corruption := starting_corruption(sheet.powers)) >= TRACK:
        yield Fault("/sheet/powers", f"These powers cost {corruption} corruption, and {TRACK - 1} is the most.")


class CharacterCreated(PublicEvent, tag="character-created"):
    """A player makes a hero. Sheets are public in this game."""

    retractable = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game, characters=put(game.characters, self.character.id, self.character))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.name),)

    def describe(self, names: Names) -> str:
        character, hero = self.character, self.character.hero
        assert hero is not None
        taint = f"tainted by the {ESSENCES[hero.essence].name}, with {listed(map(power_name, character.powers))}"
        return f"{names[character.hand]} brings {character.name} to the table: {hero.occupation}, {taint}."


class CreateCharacter(Command, tag="create-character"):
    """Make a hero. During a session the seat is dealt in at once; the GM brings the hero into a scene."""

    senders = PLAYERS_ONLY

    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        if sum(not character.has("dead") for character in owned(at)) >= MAX_HEROES_A_SEAT:
            raise TooMany(f"A seat makes no new hero while it runs {MAX_HEROES_A_SEAT} characters.")
        if sum(character.hero is not None for character in at.game.characters.values()) >= MAX_HEROES:
            raise TooMany(f"A campaign holds {MAX_HEROES} heroes at most. A GM can retire the dead and the lost.")
        refuse_sheet(faults_of(self.sheet))

    def decide(self, turn: Turn[Game]) -> Events:
        sheet = self.sheet
        hero = Hero(sheet.essence, sheet.occupation, sheet.drives, starting_corruption(sheet.powers))
        character = Character(turn.fresh_id("c"), sheet.name, turn.seat.id, sheet.stats, sheet.powers, hero)
        charismatic = min(sheet.stats.charismatic, charisma_cap(character))
        yield CharacterCreated(replace(character, stats=replace(sheet.stats, charismatic=charismatic)))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for sheet in SAMPLES:
            yield cls(sheet).offer(f"Create a hero: {ESSENCES[sheet.essence].name}", sheet=FormInput("Sheet"))
