"""Enemies: the GM prepares them in secret, and the table meets them in a scene."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.model.characters import Character, Group, Sheet
from tablelog_domain.games.hellfrost.model.state import Game, Muster
from tablelog_domain.games.hellfrost.rules.creation.characters import in_play, public_character, record_pace
from tablelog_domain.games.hellfrost.rules.creation.choices import sheet_choices
from tablelog_domain.games.hellfrost.rules.creation.legality import faults_of
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, new_sheet
from tablelog_domain.kernel.namesakes import Namesake, Number, next_number, numbered
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import Fault, TooMany, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Value, distinct, put

MAX_ENEMIES = 64
MAX_GROUP = 32


def prepared(game: Game) -> list[str]:
    """The enemies that only the GMs know of."""
    return [each for each in game.sheets if each not in game.characters]


def label_of(game: Game, character: str) -> str:
    """For a GM. Sentences know a prepared enemy by its first name, since its new one may be a secret."""
    met = game.characters.get(character)
    return met.label if met else numbered(game.sheets[character].name, game.musters[character].number)


def with_groups(game: Game, ids: Iterable[str], among: Iterable[str]) -> tuple[str, ...]:
    """A group's id stands for those of its members that are `among` these."""
    members: dict[str | None, list[str]] = {}
    for each in among:
        members.setdefault(game.musters[each].group if each in game.musters else None, []).append(each)
    return distinct([each for key in ids for each in members.get(key, [key])])


class PreparedEnemy(Value):
    """An enemy that the table has not met."""

    id: CharacterId
    sheet: Sheet
    number: Number = None
    group: Group = None


class NpcPrepared(AddressedEvent, tag="npc-prepared"):
    """The GM readies an enemy. Only the GMs see this, or ever see its sheet."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    sheet: Sheet
    number: Number = None
    group: Group = None

    def apply(self, game: Game) -> Game:
        musters = put(game.musters, self.character, Muster(self.number, self.group))
        return replace(game, musters=musters).with_sheet(self.character, self.sheet)

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character, numbered(self.sheet.name, self.number)),)

    def describe(self, names: Names) -> str:
        return f"{numbered(self.sheet.name, self.number)} waits out of sight."


class NpcRevealed(PublicEvent, tag="npc-revealed"):
    """The table meets a prepared enemy, and learns its name, its size and whether it is a Wild Card or a ship."""

    bookkeeping = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game, characters=put(game.characters, self.character.id, self.character))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.label),)

    def describe(self, names: Names) -> str:
        return f"{self.character.label} is revealed."


def reveal(game: Game, enemy: str) -> NpcRevealed:
    """It is numbered anew among those that the table has met, so that a gap cannot betray one who is still hidden."""
    met, group = public_character(enemy, game.sheets[enemy], None, "enemies"), game.musters[enemy].group
    return NpcRevealed(replace(met, number=next_number(met.name, in_play(game), group is not None), group=group))


class PrepareNpc(Command, tag="prepare-npc"):
    """Ready a Wild Card villain, an Extra or an enemy ship, in secret. Its Edges need meet no requirements."""

    senders = GM_ONLY

    sheet: Sheet
    count: Annotated[int, Meta(ge=1, le=MAX_GROUP)] = 1
    """More than one makes a group of Extras, numbered and on one action card. Name the sheet in the singular."""

    @staticmethod
    def _room(game: Game) -> int:
        return MAX_ENEMIES - len(game.sheets) + sum(each.side == "heroes" for each in game.characters.values())

    def require_room(self, game: Game) -> None:
        if self.count > self._room(game):
            raise TooMany(f"A campaign holds {MAX_ENEMIES} enemies at most. Retire some first.")

    def check(self, at: Situation[Game]) -> None:
        self.require_room(at.game)
        faults = list(faults_of(self.sheet, at.game.own_edges, earned=False))
        if self.count > 1 and self.sheet.wild_card:
            faults.append(Fault("/sheet/wild_card", "A group is of Extras, so it cannot be a Wild Card."))
        refuse_sheet(faults)

    def choices(self, at: Situation[Game]) -> Choices:
        return sheet_choices(self.sheet, at.game.own_edges)

    def decide(self, turn: Turn[Game]) -> Events:
        group = turn.fresh_id("g") if self.count > 1 else None
        for _ in range(self.count):
            game, key = turn.game, turn.fresh_id("c")
            hidden = [Namesake(game.sheets[each].name, game.musters[each].number) for each in prepared(game)]
            number = next_number(self.sheet.name, (*in_play(game), *hidden), group is not None)
            yield NpcPrepared(key, self.sheet, number, group).shown_to(GMS)
            yield from record_pace(turn.game, key)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for sort, sheet in samples.ENEMIES.items():
            yield cls(sheet).offer(sort, sheet=new_sheet("Sheet", "name")).under("Prepare an enemy")
        if (most := min(cls._room(at.game), MAX_GROUP)) > 1:
            band, count = cls(samples.ENEMIES["an Extra"], min(most, 4)), IntegerInput("How many", 2, most)
            action = band.offer("a group of Extras", sheet=new_sheet("Sheet", "name"), count=count)
            yield action.under("Prepare an enemy")
