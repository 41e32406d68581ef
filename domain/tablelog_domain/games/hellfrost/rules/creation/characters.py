"""Making heroes, and their allies and ships."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.model.characters import Character, Sheet
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import Side
from tablelog_domain.games.hellfrost.rules.creation.choices import sheet_choices
from tablelog_domain.games.hellfrost.rules.creation.legality import faults_of, trademarks
from tablelog_domain.games.hellfrost.rules.creation.points import starting_points
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import new_sheet
from tablelog_domain.kernel.namesakes import next_number
from tablelog_domain.kernel.prose import Names, titled
from tablelog_domain.kernel.refusals import Fault, TooMany, refuse_sheet
from tablelog_domain.kernel.seats import Runner, runner_of
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, put

MAX_HEROES = 128
MAX_HEROES_A_SEAT = 4
FLEET_FOOTED = 2


def public_character(character: str, sheet: Sheet, seat: str | None, side: Side) -> Character:
    ship = "ship" in sheet.kinds
    return Character(character, sheet.name, seat, side, sheet.wild_card and not ship, ship, sheet.size)


def in_play(game: Game, but: str | None = None) -> list[Character]:
    return [each for each in game.characters.values() if each.id != but]


class PaceBonusSet(AddressedEvent, tag="pace-bonus-set"):
    """What a character's Edges add to the Pace on its sheet. Only the GMs see an enemy's."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    bonus: int
    """In inches."""

    def apply(self, game: Game) -> Game:
        return replace(game, pace_bonuses=put(game.pace_bonuses, self.character, self.bonus))

    def describe(self, names: Names) -> str:
        return f"Edges add {self.bonus} to the Pace of {names[self.character]}."


def record_pace(game: Game, character: str) -> Events:
    """After a sheet is written, and before a move, for a sheet that the first release stored."""
    bonus = FLEET_FOOTED * ("fleet-footed" in game.sheets[character].edges)
    if bonus != game.pace_bonuses.get(character, 0):
        yield PaceBonusSet(character, bonus).shown_to(game.audience_for(character))


def require_room_among_heroes(game: Game) -> None:
    if sum(each.side == "heroes" for each in game.characters.values()) >= MAX_HEROES:
        raise TooMany(f"A campaign holds {MAX_HEROES} heroes and allies at most. A GM can retire some.")


class CharacterCreated(PublicEvent, tag="character-created"):
    """A player makes a hero, or a GM an ally or a ship for the heroes. Their sheets are public."""

    retractable = True

    character: Character
    sheet: Sheet

    def apply(self, game: Game) -> Game:
        key = self.character.id
        return replace(game, characters=put(game.characters, key, self.character)).with_sheet(key, self.sheet)

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.label),)

    def describe(self, names: Names) -> str:
        hero = self.character
        if hero.seat is None:
            return f"The heroes are joined by {hero.label}."
        return f"{names[hero.seat]} brings {hero.label} to the table, at {titled(self.sheet.rank)} Rank."


def require_room(game: Game, seat: Runner) -> None:
    require_room_among_heroes(game)
    if seat and sum(each.seat == seat and not each.is_gone for each in game.characters.values()) >= MAX_HEROES_A_SEAT:
        raise TooMany(f"A seat makes no new hero while it runs {MAX_HEROES_A_SEAT} characters.")


def create(turn: Turn[Game], character: str, sheet: Sheet, seat: Runner) -> Events:
    hero = public_character(character, sheet, seat, "heroes")
    yield CharacterCreated(replace(hero, number=next_number(hero.name, in_play(turn.game))), sheet)
    yield from record_pace(turn.game, hero.id)


class CreateCharacter(Command, tag="create-character"):
    """Make a hero, who draws stones at once if a session is under way. From a GM, it makes an ally or a ship."""

    sheet: Sheet
    """A hero is a Wild Card, and meets the requirements of each Edge. Advances are not counted."""

    def check(self, at: Situation[Game]) -> None:
        require_room(at.game, runner_of(at.seat))
        faults = list(faults_of(self.sheet, at.game.own_edges, earned=not at.is_gm))
        if not (at.is_gm or self.sheet.wild_card):
            faults.append(Fault("/sheet/wild_card", "A hero is a Wild Card."))
        if not at.is_gm and "ship" in self.sheet.kinds:
            faults.append(Fault("/sheet/kinds", "Only a GM makes a ship."))
        refuse_sheet(faults)

    def budgets(self, at: Situation[Game]) -> Budgets:
        yield from starting_points(self.sheet)
        yield trademarks(self.sheet)

    def choices(self, at: Situation[Game]) -> Choices:
        return sheet_choices(self.sheet, at.game.own_edges, hero=not at.is_gm)

    def decide(self, turn: Turn[Game]) -> Events:
        return create(turn, turn.fresh_id("c"), self.sheet, runner_of(turn.seat))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        label = "Give the heroes" if at.is_gm else "Create a hero:"
        for sort, sheet in (samples.ALLIES if at.is_gm else samples.HEROES).items():
            yield cls(sheet).offer(f"{label} {sort}", sheet=new_sheet("Sheet", "name"))
