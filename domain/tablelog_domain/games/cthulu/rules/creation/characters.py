"""Making a hero."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.cthulu.data.essences import ESSENCES
from tablelog_domain.games.cthulu.data.powers import power_name
from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.model.characters import Character, Hero, Sheet
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import holder_name
from tablelog_domain.games.cthulu.rules.creation.choices import sheet_choices
from tablelog_domain.games.cthulu.rules.creation.legality import sheet_budgets, sheet_faults
from tablelog_domain.games.cthulu.rules.figures import charisma_cap, starting_corruption
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import new_sheet
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import TooMany, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import put

MAX_HEROES = 128
MAX_HEROES_A_SEAT = 4


class CharacterCreated(PublicEvent, tag="character-created"):
    """A player makes a hero, or a GM imports one. Sheets are public in this game."""

    retractable = True

    character: Character
    charismatic_asked: int | None = None
    """The Charismatic on the sheet that was sent, if corruption or the power Faceless lowered it."""

    def apply(self, game: Game) -> Game:
        return replace(game, characters=put(game.characters, self.character.id, self.character))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.label),)

    def describe(self, names: Names) -> str:
        character, hero = self.character, self.character.hero
        assert hero is not None
        powers = listed(map(power_name, character.powers)) or "no powers"
        taint = f"tainted by the {ESSENCES[hero.essence].name}, with {powers}"
        told = f"{holder_name(names, character.hand)} brings {character.label} to the table: {hero.occupation}, {taint}"
        if self.charismatic_asked is None:
            return f"{told}."
        cause = f"corruption {hero.corruption}" if character.stats.charismatic else "having no face"
        return f"{told}; {cause} lowers Charismatic from {self.charismatic_asked} to {character.stats.charismatic}."


def require_room(game: Game, seat: str | None) -> None:
    everyone = game.characters.values()
    if seat and sum(each.seat == seat and not each.has("dead") for each in everyone) >= MAX_HEROES_A_SEAT:
        raise TooMany(f"A seat makes no new hero while it runs {MAX_HEROES_A_SEAT} characters.")
    if sum(each.hero is not None for each in everyone) >= MAX_HEROES:
        raise TooMany(f"A campaign holds {MAX_HEROES} heroes at most. A GM can retire the dead and the lost.")


class CreateCharacter(Command, tag="create-character"):
    """Make a hero. During a session the seat is dealt in at once; the GM brings the hero into a scene."""

    senders = PLAYERS_ONLY

    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        require_room(at.game, at.seat.id)
        refuse_sheet(sheet_faults(self.sheet))

    def budgets(self, at: Situation[Game]) -> Budgets:
        return sheet_budgets(self.sheet)

    def choices(self, at: Situation[Game]) -> Choices:
        return sheet_choices(self.sheet)

    def decide(self, turn: Turn[Game]) -> Events:
        sheet = self.sheet
        hero = Hero(sheet.essence, sheet.occupation, sheet.drives, starting_corruption(sheet.powers))
        character = Character(turn.fresh_id("c"), sheet.name, turn.seat.id, sheet.stats, sheet.powers, hero)
        asked, cap = sheet.stats.charismatic, charisma_cap(character)
        character = replace(character, stats=replace(sheet.stats, charismatic=min(asked, cap)))
        yield CharacterCreated(character.numbered_among(turn.game.characters.values()), asked if asked > cap else None)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        form = new_sheet("Sheet", "name", "occupation", "stats", "drives", "powers")
        for sheet in SAMPLES:
            yield cls(sheet).offer(f"Create a hero: {ESSENCES[sheet.essence].name}", sheet=form)
